//! The files of `rules/`.

use std::collections::BTreeSet;

use keyfall_sandbox::Mistake;

use super::node::Node;
use super::source::{Loader, Source};
use crate::rules::Script;
use crate::{Modifier, RuleFault};

/// The most derived fields.
const RULES_MAX: usize = 64;

/// The path that `node` holds, however its slashes are written.
pub(super) fn path(node: &Node) -> Option<String> {
    Some(node.text()?.replace('\\', "/").trim_start_matches("./").to_owned())
}

/// That path, if it is a file of `folder`.
pub(super) fn file(node: &Node, folder: &str) -> Option<String> {
    node.declared(&path(node)?, &format!("file in {folder}/ called"), node.source.loader.files.within(folder))
}

pub(super) fn constructor(schema: &Node) -> Option<Script> {
    let path = file(&schema.optional("constructor")?, "rules")?;
    script(&schema.source.loader.open(&path)?, &[stem(&path), "default"])
}

/// Every file that is not one of the `constructors` derives the field that it is named after.
pub(super) fn derived(loader: &Loader, constructors: &[String], modifiers: &[Modifier]) -> Vec<Script> {
    let paths: Vec<_> =
        loader.files.within("rules").filter(|path| constructors.iter().all(|it| it != path)).collect();
    if paths.len() > RULES_MAX {
        loader.error(&loader.files.label("rules"), &format!("at most {RULES_MAX} rules are allowed"));
        return Vec::new();
    }
    let read = |path: &str| {
        let source = loader.open(path)?;
        if modifiers.iter().any(|modifier| modifier.id == stem(path)) {
            loader
                .error(&source.file, "a modifier has this name, and no rule can write one; rename the rule");
        }
        Some((script(&source, &[stem(path)])?, source))
    };
    let (scripts, sources): (Vec<_>, Vec<_>) = paths.into_iter().filter_map(read).unzip();
    for (script, source) in scripts.iter().zip(&sources) {
        let mut seen = BTreeSet::new();
        for (id, offset) in script.reads() {
            if let Some(mut cycle) = way(&scripts, id, &script.export, &mut seen) {
                cycle.insert(0, script.export.clone());
                source.error(offset, Vec::new(), RuleFault::Cycle(cycle).to_string());
            }
        }
    }
    scripts
}

/// The rules through which `from` comes to read `to`, both included.
fn way<'a>(scripts: &'a [Script], from: &str, to: &str, seen: &mut BTreeSet<&'a str>) -> Option<Vec<String>> {
    let script = scripts.iter().find(|script| script.export == from).filter(|it| seen.insert(&it.export))?;
    let mut rest = if from == to {
        Vec::new()
    } else {
        script.reads().find_map(|(id, _)| way(scripts, id, to, seen))?
    };
    rest.insert(0, from.to_owned());
    Some(rest)
}

fn script(source: &Source, names: &[&str]) -> Option<Script> {
    let report = |mistakes: Vec<Mistake>| {
        mistakes.into_iter().for_each(|it| source.error(it.offset, Vec::new(), it.message))
    };
    Script::compile(&source.file, &source.text, names).map_err(report).ok()
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
