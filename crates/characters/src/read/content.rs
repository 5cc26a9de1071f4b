//! Content frameworks: their effects, layouts and presets.

use std::collections::HashSet;

use keyfall_config::{Pattern, Template, Values};

use super::form::form;
use super::node::Node;
use super::scripts;
use crate::input::{Form, Record};
use crate::rules::{Ledger, Rules};
use crate::{Card, CharacterError, Effect, InputKind, Inputs, Modifier, Preset, ReadyMade};

/// The option that targets no modifier.
pub(super) const NO_EFFECT: &str = "None";
const EFFECTS_MAX: usize = 16;
const FRAMES_MAX: usize = 16;
const PRESETS_MAX: usize = 1024;
const LORE_LINES_MAX: usize = 64;

/// A content framework.
pub(super) struct Kind {
    pub(super) id: String,
    pub(super) form: Form,
    /// For each effect, the ids of the inputs that hold its target and its amount.
    effects: Vec<(String, String)>,
    layout: Option<Layout>,
    rules: Rules,
}

struct Layout {
    icon: Pattern,
    name: Template,
    lore: Template,
}

/// Reads a content framework, and adds its presets to those of the others.
pub(super) fn kind(schema: &Node, modifiers: &[Modifier], presets: &mut Vec<Preset>) -> Option<Kind> {
    schema.object(&[
        "id",
        "name",
        "elementType",
        "constructor",
        "inputs",
        "pools",
        "effects",
        "frames",
        "content",
    ])?;
    schema.get("name").text();
    let mut form = form(schema);
    let effects = schema.list("effects", EFFECTS_MAX, |node| effect(node, schema, &mut form, modifiers));
    let frames = schema.list("frames", FRAMES_MAX, frame);
    // The first of the default frames, or else the first of all.
    let layout = frames.into_iter().min_by_key(|(is_default, _)| !is_default).map(|(_, layout)| layout);
    let rules = Rules::new(scripts::constructor(schema), Vec::new());
    let kind = Kind { id: schema.get("id").id()?, form, effects, layout, rules };
    let mut rule_failed = false;
    schema.list("content", PRESETS_MAX, |node| {
        // A constructor that hangs would do so again for each preset.
        let preset = if rule_failed { None } else { preset(node, &kind, modifiers, &mut rule_failed) }?;
        if presets.iter().any(|other| other.id == preset.id) {
            return node.get("id").refuse(format!("another preset has the id \"{}\"", preset.id));
        }
        presets.push(preset);
        Some(())
    });
    Some(kind)
}

/// Gives an effect's two inputs the options and the range that the modifiers allow.
fn effect(node: &Node, schema: &Node, form: &mut Form, modifiers: &[Modifier]) -> Option<(String, String)> {
    node.object(&["target", "amount"])?;
    let labels = [NO_EFFECT].into_iter().chain(modifiers.iter().map(|it| it.label.as_str()));
    let span = modifiers
        .iter()
        .fold(0..=0, |all, it| *it.each.start().min(all.start())..=*it.each.end().max(all.end()));
    let mut derive = |key: &str, kind, default| {
        let id = node.get(key).reference("input", schema.keys("inputs"))?;
        let written = schema.get("inputs").get(&id);
        for key in ["options", "min", "max"].into_iter().filter_map(|key| written.optional(key)) {
            key.error("an effect's options and range come from the modifiers; remove this");
        }
        let input = form.inputs.iter_mut().find(|input| input.id == id)?;
        input.kind = kind;
        input.default.get_or_insert(default);
        Some(id)
    };
    let target = derive("target", InputKind::Choice(labels.map(str::to_owned).collect()), NO_EFFECT.into());
    let amount = derive("amount", InputKind::Number(span), 0.into());
    target.zip(amount)
}

fn frame(node: &Node) -> Option<(bool, Layout)> {
    node.object(&["id", "source", "default"])?;
    node.get("id").id();
    let loader = node.source.loader;
    let source = loader.open(&scripts::file(&node.get("source"), "layouts")?)?;
    let layout = source.json(|layout| {
        layout.object(&["icon", "name", "lore"])?;
        let (icon, name) = (layout.get("icon").text(), layout.get("name").text());
        let lore = layout.list("lore", LORE_LINES_MAX, Node::text).join("\n");
        let template = |text: &str| Template::parse(text, &loader.cx.theme);
        Some(Layout { icon: Pattern::parse(&icon?), name: template(&name?), lore: template(&lore) })
    })?;
    Some((node.flag("default"), layout))
}

/// Reads the `content` of the character's own schema.
pub(super) fn ready_made(schema: &Node, form: &Form) -> Vec<ReadyMade> {
    let mut ids = HashSet::new();
    schema.list("content", PRESETS_MAX, |node| {
        node.object(&["id", "name", "parameters"])?;
        let (id, name, inputs) = (node.get("id").id(), node.get("name").text(), accepted(node, form));
        let id = id?;
        if !ids.insert(id.clone()) {
            return node.get("id").refuse(format!("another preset has the id \"{id}\""));
        }
        Some(ReadyMade { id, name: name?, inputs: inputs? })
    })
}

/// A preset's `parameters` with the defaults filled in, if they suit the inputs and the pools.
fn accepted(preset: &Node, form: &Form) -> Option<Inputs> {
    let parameters = preset.get("parameters");
    match form.accept(&preset.values("parameters"), Record::Preset) {
        Ok(inputs) => Some(inputs),
        Err(CharacterError::Input { input, fault: crate::InputFault::Missing }) => {
            parameters.get(&input).refuse("Required")
        }
        Err(CharacterError::Input { input, fault }) => parameters.get(&input).refuse(fault.to_string()),
        Err(error) => parameters.refuse(error.to_string()),
    }
}

fn preset(node: &Node, kind: &Kind, modifiers: &[Modifier], rule_failed: &mut bool) -> Option<Preset> {
    node.object(&["id", "name", "parameters"])?;
    let (id, name, parameters) = (node.get("id").id(), node.get("name").text(), node.get("parameters"));
    let inputs = accepted(node, &kind.form)?;
    let effect = |(target, amount): &(String, String)| {
        let (label, number) = (inputs.get(target)?.to_string(), inputs.get(amount)?.whole());
        let modifier = modifiers.iter().find(|modifier| modifier.label == label);
        let each = modifier.map_or(0..=0, |modifier| modifier.each.clone());
        let Some(amount) = number.filter(|number| each.contains(number)) else {
            let (min, max) = each.into_inner();
            return parameters
                .get(amount)
                .refuse(format!("must be a whole number from {min} to {max} for {label}"));
        };
        Some(Effect { modifier: modifier?.id.clone(), amount })
    };
    let effects = kind.effects.iter().filter_map(effect).collect();
    let ledger =
        Ledger { inputs: inputs.into_iter().collect(), set_once: Inputs::new(), modifiers: Inputs::new() };
    let made = kind.rules.derive(ledger).map_err(|error| node.error(error.to_string()));
    *rule_failed = made.is_err();
    let fields: Inputs = made.ok()?.into_iter().map(|field| (field.id, field.value)).collect();
    let name = name?;
    let card = kind.layout.as_ref().map(|layout| layout.card(&name, &fields));
    Some(Preset { id: id?, name, kind: kind.id.clone(), fields, effects, card })
}

impl Layout {
    fn card(&self, name: &str, fields: &Inputs) -> Card {
        let mut values = Values::new().with("name", name);
        for (id, value) in fields {
            values.set(id.clone(), value.to_string());
        }
        Card {
            icon: self.icon.expand(&values),
            name: self.name.render(&values),
            lore: self.lore.render_lines(&values),
        }
    }
}
