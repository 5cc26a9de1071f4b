//! From a folder's files to a [`Framework`].

mod content;
mod form;
mod holdings;
mod node;
mod scenario;
mod scripts;
mod source;

use keyfall_config::Context;

use self::node::Node;
use self::source::{Loader, Source};
use crate::list::Action;
use crate::rules::Rules;
use crate::{Files, Framework, Problems};

/// The `elementType` of a character. Any other is a kind of content.
const CHARACTER: &str = "character";

impl Framework {
    /// Checks every file and compiles the rules. Each problem also goes to `cx.report`, as do warnings.
    pub fn load(files: &Files, cx: &Context) -> Result<Self, Problems> {
        let loader = Loader::new(files, cx);
        folder(&loader).filter(|_| loader.is_clean()).ok_or_else(|| loader.into_problems())
    }
}

fn folder(loader: &Loader) -> Option<Framework> {
    let (mut characters, mut contents, mut constructors) = (Vec::new(), Vec::new(), Vec::new());
    for source in loader.files.within("schemas").filter_map(|path| loader.open(path)) {
        let is_character = source.json(|schema| {
            constructors.extend(schema.optional("constructor").and_then(|it| scripts::path(&it)));
            Some(schema.get("elementType").text()?.eq_ignore_ascii_case(CHARACTER))
        });
        match is_character {
            Some(true) => characters.push(source),
            Some(false) => contents.push(source),
            None => {}
        }
    }
    // Without one of the schemas, the others would seem full of mistakes.
    if !loader.is_clean() {
        return None;
    }
    let [schema] = characters.as_slice() else {
        let message =
            format!("one schema must have the elementType \"{CHARACTER}\", but {} do", characters.len());
        loader.error(&loader.files.label("schemas"), &message);
        return None;
    };
    let (mut framework, actions) = schema.json(|schema| character(&schema, &contents, &constructors))?;
    if loader.is_clean() {
        let read = |path| loader.open(path)?.json(|node| scenario::scenario(&node, &framework, &actions));
        framework.scenarios = loader.files.within("scenarios").filter_map(read).collect();
    }
    Some(framework)
}

fn character(
    schema: &Node,
    contents: &[Source],
    constructors: &[String],
) -> Option<(Framework, Vec<Action>)> {
    schema.object(&[
        "id",
        "name",
        "elementType",
        "constructor",
        "inputs",
        "pools",
        "modifiers",
        "lists",
        "actions",
        "content",
    ])?;
    let (id, name) = (schema.get("id").id(), schema.get("name").text());
    let (form, modifiers) = (form::form(schema), holdings::modifiers(schema));
    let (mut kinds, mut presets) = (Vec::<content::Kind>::new(), Vec::new());
    for source in contents {
        let kind = source.json(|schema| {
            let kind = content::kind(&schema, &modifiers, &mut presets)?;
            if id.as_ref() == Some(&kind.id) || kinds.iter().any(|other| other.id == kind.id) {
                schema.get("id").error(format!("another schema has the id \"{}\"", kind.id));
            }
            Some(kind)
        });
        kinds.extend(kind);
    }
    let (lists, actions) = (holdings::lists(schema, &kinds), holdings::actions(schema));
    let derived = scripts::derived(schema.source.loader, constructors, &modifiers);
    let rules = Rules::new(scripts::constructor(schema), derived);
    let preset_index = presets.iter().enumerate().map(|(at, preset)| (preset.id.clone(), at)).collect();
    let ready_made = content::ready_made(schema, &form);
    let (id, name, scenarios) = (id?, name?, Vec::new());
    Some((
        Framework { id, name, form, modifiers, lists, presets, preset_index, ready_made, rules, scenarios },
        actions,
    ))
}
