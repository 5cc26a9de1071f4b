//! `modifiers`, `lists` and `actions`.

use std::ops::RangeInclusive;

use keyfall_config::quoted;

use super::content::{Kind, NO_EFFECT};
use super::node::Node;
use crate::list::{Action, Op};
use crate::{Cap, List, Modifier, Stack};

const MODIFIERS_MAX: usize = 64;
const APPLIES_TO_MAX: usize = 8;
const LISTS_MAX: usize = 16;
const ENTRIES_MAX: i64 = 256;
const CAPS_MAX: usize = 32;
const ACTIONS_MAX: usize = 64;

pub(super) fn modifiers(schema: &Node) -> Vec<Modifier> {
    let mut labels = vec![NO_EFFECT.to_owned()];
    schema.map("modifiers", MODIFIERS_MAX, |id, node| {
        node.object(&["label", "stack", "each", "total", "appliesTo", "appliesWhen"])?;
        if schema.keys("inputs").any(|input| input == id) {
            node.error(format!("\"{id}\" is an input as well; rename one of them"));
        }
        let label = node.get("label").text();
        if let Some(label) = label.as_ref().filter(|label| labels.contains(label)) {
            node.get("label").error(format!("the label {} is taken; choose another", quoted(label)));
        }
        labels.extend(label.clone());
        let stack = node.get("stack").choice(&[("sum", Stack::Sum), ("max", Stack::Max)]);
        let (each, total) = (around_zero(&node.get("each")), around_zero(&node.get("total")));
        Some(Modifier {
            id: id.to_owned(),
            applies_to: node.list("appliesTo", APPLIES_TO_MAX, Node::text),
            applies_when: node.optional("appliesWhen").and_then(|it| it.text()),
            label: label?,
            stack: stack?,
            each: each?,
            total: total?,
        })
    })
}

fn around_zero(node: &Node) -> Option<RangeInclusive<i64>> {
    node.object(&["min", "max"])?;
    let range = node.range()?;
    if range.contains(&0) { Some(range) } else { node.refuse("the range must include 0, which is no effect") }
}

pub(super) fn lists(schema: &Node, kinds: &[Kind]) -> Vec<List> {
    schema.map("lists", LISTS_MAX, |id, node| {
        node.object(&["label", "of", "max", "effects", "distinctBy", "caps"])?;
        let (label, max) = (node.get("label").text(), node.get("max").whole(1..=ENTRIES_MAX));
        let of = node.get("of").reference("content framework", kinds.iter().map(|kind| kind.id.as_str()))?;
        let kind = kinds.iter().find(|kind| kind.id == of)?;
        Some(List {
            id: id.to_owned(),
            effects: node.flag("effects"),
            distinct_by: node.optional("distinctBy").and_then(|it| it.reference("input", kind.form.ids())),
            caps: node.list("caps", CAPS_MAX, |node| cap(node, kind)),
            label: label?,
            max: max? as usize,
            of,
        })
    })
}

fn cap(node: &Node, kind: &Kind) -> Option<Cap> {
    node.object(&["label", "where", "max"])?;
    let (label, max) = (node.get("label").text(), node.get("max").whole(0..=ENTRIES_MAX));
    let condition = |(id, test): &(&str, Node)| {
        let input = kind.form.input(&test.declared(id, "input", kind.form.ids())?)?;
        test.object(&["eq"])?;
        let value = input.accept(&test.get("eq").value()?);
        Some((input.id.clone(), value.map_err(|fault| test.get("eq").error(fault.to_string())).ok()?))
    };
    let matching = node.get("where").entries(CAPS_MAX, "conditions")?.iter().filter_map(condition).collect();
    Some(Cap { label: label?, matching, max: max? as usize })
}

pub(super) fn actions(schema: &Node) -> Vec<Action> {
    schema.map("actions", ACTIONS_MAX, |id, node| {
        node.object(&["op", "list", "choose"])?;
        let (op, choose) = (node.get("op").choice(&Op::ALL), node.get("choose").id());
        let list = node.get("list").reference("list", schema.keys("lists"));
        Some(Action { id: id.to_owned(), op: op?, list: list?, choose: choose? })
    })
}
