//! What could come next on a line, among the commands that the sender may run.

use keyfall_wire::messages::Completions;
use valence::prelude::*;

use super::syntax::Part;
use super::{Command, Keyboard, Sender, open_to};
use crate::clock::now;
use crate::outgoing;
use crate::players::Player;

const COMPLETIONS_MAX: usize = 200;

pub(crate) fn suggest(world: &mut World, player: Entity, id: i32, line: &str) {
    let now = now(world);
    if !world.get_mut::<Keyboard>(player).is_some_and(|mut keyboard| keyboard.completions.allows(now)) {
        return;
    }
    let (start, words) = complete(world, &player.into(), line);
    let (before, typed) = line.split_at(start);
    outgoing::send(world, player, &Completions { id, before, typed, words: &words });
}

/// Where the last word of `line` starts, and the words that could replace it.
pub(super) fn complete(world: &World, sender: &Sender, line: &str) -> (usize, Vec<String>) {
    let bare = line.trim_start_matches('/');
    let (done, typed) = bare.rsplit_once(' ').unwrap_or(("", bare));
    let done: Vec<&str> = done.split_whitespace().collect();
    let prefix = typed.to_lowercase();

    let offers = open_to(world, sender).flat_map(|command| offers(world, command, &done));
    let mut words: Vec<String> = offers.filter(|word| word.to_lowercase().starts_with(&prefix)).collect();
    words.sort();
    words.dedup();
    words.truncate(COMPLETIONS_MAX);
    (line.len() - typed.len(), words)
}

fn offers(world: &World, command: &Command, done: &[&str]) -> Vec<String> {
    match command.syntax.next_after(done) {
        None => Vec::new(),
        Some(Part::Literal(names)) => names[..1].to_vec(),
        Some(Part::Argument { name, .. }) => {
            match command.suggestions.iter().find(|(argument, _)| argument == name) {
                Some((_, words)) => words(world),
                None if matches!(name.as_str(), "player" | "target") => {
                    Player::all(world).map(|player| player.name().to_owned()).collect()
                }
                None => Vec::new(),
            }
        }
    }
}
