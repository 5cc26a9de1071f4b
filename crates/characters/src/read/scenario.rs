//! The files of `scenarios/`.

use super::node::{ANY_NUMBER, Node};
use crate::list::{Action, Op};
use crate::scenario::{Scenario, Step, Write};
use crate::{Framework, Refusal, Rolled};

/// The most steps of a scenario, and the most items of any other list in it.
const ITEMS_MAX: usize = 256;

pub(super) fn scenario(node: &Node, framework: &Framework, actions: &[Action]) -> Option<Scenario> {
    node.object(&[
        "id",
        "name",
        "framework",
        "parameters",
        "expectedValues",
        "poolRolls",
        "actions",
        "expectedLists",
        "expectedModifiers",
    ])?;
    node.get("framework").reference("character framework", [framework.id()].into_iter());
    let rolls = node.map("poolRolls", ITEMS_MAX, |id, slots| {
        let id = slots.declared(id, "pool", framework.pools().iter().map(|pool| pool.id.as_str()))?;
        Some((id, slots.items(ITEMS_MAX, "rolls")?.iter().filter_map(rolled).collect()))
    });
    let lists = node.map("expectedLists", ITEMS_MAX, |id, entries| {
        let id = entries.declared(id, "list", framework.lists.iter().map(|list| list.id.as_str()))?;
        Some((id, entries.items(ITEMS_MAX, "entries")?.iter().filter_map(Node::id).collect()))
    });
    Some(Scenario {
        file: node.source.file.clone(),
        parameters: node.values("parameters"),
        rolls: rolls.into_iter().collect(),
        values: node.values("expectedValues"),
        steps: node.list("actions", ITEMS_MAX, |node| step(node, framework, actions)),
        lists,
        modifiers: node.values("expectedModifiers"),
        id: node.get("id").text()?,
    })
}

/// `dice` and `dropped` are only for whoever reads the file.
fn rolled(node: &Node) -> Option<Rolled> {
    node.object(&["total", "dice", "dropped"])?;
    Some(Rolled { total: node.get("total").whole(ANY_NUMBER)?, dice: Vec::new(), dropped: Vec::new() })
}

fn step(node: &Node, framework: &Framework, actions: &[Action]) -> Option<Step> {
    node.object(&[
        "action",
        "parameters",
        "choose",
        "expectedWrites",
        "expectedRefusal",
        "expectedValuesAfter",
    ])?;
    node.optional("parameters").and_then(|it| it.object(&[]));
    let id = node.get("action").reference("action", actions.iter().map(|action| action.id.as_str()))?;
    let action = actions.iter().find(|action| action.id == id)?.clone();
    let choose = node.get("choose");
    choose.object(&[&action.choose])?;
    let chosen =
        choose.get(&action.choose).reference("preset", framework.presets.iter().map(|it| it.id.as_str()));
    Some(Step {
        action,
        writes: node.optional("expectedWrites").map(|_| node.list("expectedWrites", ITEMS_MAX, write)),
        refusal: node
            .optional("expectedRefusal")
            .and_then(|it| it.choice(&Refusal::CODES.map(|it| (it, it)))),
        values: node.values("expectedValuesAfter"),
        chosen: chosen?,
    })
}

fn write(node: &Node) -> Option<Write> {
    node.object(&["op", "key", "value"])?;
    let (op, list, preset) = (node.get("op").choice(&Op::ALL), node.get("key").id(), node.get("value").id());
    Some(Write { op: op?, list: list?, preset: preset? })
}
