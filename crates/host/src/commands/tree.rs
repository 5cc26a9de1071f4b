//! The tree by which a client colours and completes what its player types.

use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::CommandTreeS2c;
use valence::protocol::packets::play::command_tree_s2c::{Node, NodeData, Parser, StringArg, Suggestion};

use super::syntax::{Kind, Part};
use super::{CommandList, Keyboard, Sender};
use crate::players::{Account, Player};
use crate::{packets, permissions};

/// Sends a new tree whenever the set of commands that a player may run has changed.
pub(super) fn send_trees(world: &mut World, changed: &mut QueryState<Entity, Changed<Account>>) {
    let is_reloaded = permissions::have_changed(world);
    for player in changed.iter(world).collect::<Vec<_>>() {
        let rights = Player::get(world, player).map(Player::rights);
        if !is_reloaded && world.get::<Keyboard>(player).is_some_and(|keyboard| keyboard.rights == rights) {
            continue;
        }
        let (all, sender) = (world.resource::<CommandList>().0.clone(), Sender::from(player));
        let open: Vec<bool> = all.iter().map(|command| command.is_open_to(world, &sender)).collect();
        let Some(mut keyboard) = world.get_mut::<Keyboard>(player) else { continue };
        keyboard.rights = rights;
        if keyboard.tree == open {
            continue;
        }
        let mut nodes = vec![node(NodeData::Root)];
        for (command, _) in all.iter().zip(&open).filter(|(_, open)| **open) {
            grow(&mut nodes, 0, command.syntax.parts());
        }
        keyboard.tree = open;
        packets::send(world, player, &CommandTreeS2c { commands: nodes, root_index: VarInt(0) });
    }
}

/// Hangs `parts` under a node. An alias gets a branch of its own: the client would not let a redirect
/// run without further words.
fn grow<'a>(nodes: &mut Vec<Node<'a>>, parent: usize, parts: &'a [Part]) {
    nodes[parent].executable |= parts.first().is_none_or(Part::is_optional);
    let Some((part, rest)) = parts.split_first() else { return };
    if part.is_optional() && matches!(rest, [Part::Argument { kind: Kind::Ref, .. }]) {
        grow(nodes, parent, rest);
    }
    // The client takes the rest of the line for such a word, so nothing can hang below it.
    let rest = if matches!(part, Part::Argument { kind: Kind::Any, .. }) { &[] } else { rest };
    let branches = match part {
        Part::Literal(names) => names.iter().map(|name| NodeData::Literal { name }).collect(),
        Part::Argument { name, kind, .. } => vec![argument(name, *kind)],
    };
    for data in branches {
        let children = nodes[parent].children.iter().map(|child| child.0 as usize);
        let existing = children.into_iter().find(|&child| name(&nodes[child].data) == name(&data));
        let child = existing.unwrap_or_else(|| {
            let index = nodes.len();
            nodes.push(node(data));
            nodes[parent].children.push(VarInt(index as i32));
            index
        });
        grow(nodes, child, rest);
    }
}

fn argument(name: &str, kind: Kind) -> NodeData<'_> {
    let (parser, suggestion) = match kind {
        Kind::Word => (Parser::String(StringArg::SingleWord), Some(Suggestion::AskServer)),
        Kind::Id => (Parser::ResourceLocation, Some(Suggestion::AskServer)),
        Kind::Integer => (Parser::Integer { min: None, max: None }, None),
        Kind::Number => (Parser::Double { min: None, max: None }, None),
        Kind::Item => (Parser::ItemStack, None),
        Kind::Any | Kind::Text | Kind::Ref => (Parser::String(StringArg::GreedyPhrase), None),
    };
    NodeData::Argument { name, parser, suggestion }
}

fn node(data: NodeData<'_>) -> Node<'_> {
    Node { children: Vec::new(), data, executable: false, redirect_node: None }
}

fn name<'a>(data: &NodeData<'a>) -> &'a str {
    match data {
        NodeData::Root => "",
        NodeData::Literal { name } | NodeData::Argument { name, .. } => name,
    }
}
