//! Reads synchronized registries from the login packet in the npm package, where they are NBT.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::game::bare;
use crate::npm_data::NpmData;
use crate::registries::Registries;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LoginPacket {
    dimension_codec: BTreeMap<String, Registry>,
}

#[derive(Deserialize)]
struct Registry {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    key: String,
    value: Value,
}

/// The entries, as the data pack would have them.
pub(crate) fn registries(npm: &NpmData) -> Result<Registries> {
    let packet: LoginPacket = npm.read("loginPacket")?;
    let mut registries = Registries::new();
    for (name, registry) in packet.dimension_codec {
        let entries = registries.entry(bare(&name).to_owned()).or_default();
        for Entry { key, value } in registry.entries {
            let json = to_json(&value["type"], &value["value"]).with_context(|| format!("{name} {key}"))?;
            entries.insert(bare(&key).to_owned(), json);
        }
    }
    Ok(registries)
}

fn to_json(kind: &Value, value: &Value) -> Result<Value> {
    Ok(match kind.as_str() {
        Some("compound") => {
            let mut fields = Map::new();
            for (key, field) in value.as_object().context("a compound has no fields")? {
                fields.insert(key.clone(), to_json(&field["type"], &field["value"])?);
            }
            fields.into()
        }
        Some("list") => {
            let members = value["value"].as_array().context("a list has no members")?;
            members.iter().map(|member| to_json(&value["type"], member)).collect::<Result<_>>()?
        }
        // No entry has a byte that is not a boolean.
        Some("byte") if value == 0 || value == 1 => (value == 1).into(),
        // Through its shortest text, 0.800000011920929 is 0.8 again.
        Some("float") => {
            let float = value.as_f64().context("a float is no number")? as f32;
            float.to_string().parse::<f64>()?.into()
        }
        Some("double") => value.as_f64().context("a double is no number")?.into(),
        Some("short" | "int" | "intArray" | "string") => value.clone(),
        _ => bail!("unexpected NBT: {kind} {value}"),
    })
}
