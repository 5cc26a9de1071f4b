"""Prints the vanilla data pack's tags, and the entries of some registries, as JSON.

Arguments: the folder that holds the package vanilla-mcdoc, then the names of the registries.
"""

import importlib
import json
import pkgutil
import sys
import warnings

sys.path.insert(0, sys.argv[1])

from pydantic import BaseModel

# Pydantic only warns when a value does not fit its model, and may then write it wrongly.
warnings.simplefilter("error", UserWarning)


def files(folder):
    """Yields the path and the JSON of every file under a folder of the data pack."""
    module = importlib.import_module("vanilla_mcdoc.vanilla.data." + folder.replace("/", "."))
    for name, value in vars(module).items():
        # A file is a constant in capitals, with `_` before a leading digit.
        if name == name.upper():
            yield name.lower().removeprefix("_"), to_json(value)
    for child in pkgutil.iter_modules(module.__path__):
        for name, value in files(f"{folder}/{child.name}"):
            yield f"{child.name.removeprefix('_')}/{name}", value


def to_json(value):
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_unset=True, by_alias=True)
    if isinstance(value, list):
        return [to_json(member) for member in value]
    return value


def restore_colors(timeline):
    """The models take a colour that is written as an integer for a float."""
    for attribute, track in timeline.get("tracks", {}).items():
        for keyframe in track["keyframes"]:
            value = keyframe["value"]
            if attribute.endswith("_color") and isinstance(value, float) and value.is_integer():
                keyframe["value"] = int(value)


registries = {name: dict(files(name)) for name in sys.argv[2:]}
for timeline in registries.get("timeline", {}).values():
    restore_colors(timeline)
tags = {path: tag["values"] for path, tag in files("tags")}
json.dump({"registries": registries, "tags": tags}, sys.stdout)
