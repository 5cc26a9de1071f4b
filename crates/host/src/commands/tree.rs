//! The tree by which a client colours and completes what its player types.

use keyfall_wire::messages::{CommandNode, CommandTree, Parser};
use valence::prelude::*;

use super::syntax::{Kind, Part};
use super::{CommandList, Keyboard, Sender};
use crate::players::{Account, Player};
use crate::{outgoing, permissions};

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
        let mut nodes = vec![node("", None)];
        for (command, _) in all.iter().zip(&open).filter(|(_, open)| **open) {
            grow(&mut nodes, 0, command.syntax.parts());
        }
        keyboard.tree = open;
        outgoing::send(world, player, &CommandTree(&nodes));
    }
}

/// Hangs `parts` under a node. An alias gets a branch of its own: the client would not let a redirect
/// run without further words.
fn grow<'a>(nodes: &mut Vec<CommandNode<'a>>, parent: usize, parts: &'a [Part]) {
    nodes[parent].is_executable |= parts.first().is_none_or(Part::is_optional);
    let Some((part, rest)) = parts.split_first() else { return };
    if part.is_optional() && matches!(rest, [Part::Argument { kind: Kind::Ref, .. }]) {
        grow(nodes, parent, rest);
    }
    // The client takes the rest of the line for such a word, so nothing can hang below it.
    let rest = if matches!(part, Part::Argument { kind: Kind::Any, .. }) { &[] } else { rest };
    let branches = match part {
        Part::Literal(names) => names.iter().map(|name| node(name, None)).collect(),
        Part::Argument { name, kind, .. } => vec![node(name, Some(parser(*kind)))],
    };
    for branch in branches {
        let existing = nodes[parent].children.iter().copied().find(|&child| nodes[child].name == branch.name);
        let child = existing.unwrap_or_else(|| {
            let index = nodes.len();
            nodes.push(branch);
            nodes[parent].children.push(index);
            index
        });
        grow(nodes, child, rest);
    }
}

fn parser(kind: Kind) -> Parser {
    match kind {
        Kind::Word => Parser::Word,
        Kind::Id => Parser::Id,
        Kind::Integer => Parser::Integer,
        Kind::Number => Parser::Number,
        Kind::Item => Parser::Item,
        Kind::Any | Kind::Text | Kind::Ref => Parser::Text,
    }
}

fn node(name: &str, parser: Option<Parser>) -> CommandNode<'_> {
    CommandNode { name, parser, is_executable: false, children: Vec::new() }
}
