//! What could come next on a line, among the commands that the sender may run.

use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::command_suggestions_s2c::CommandSuggestionsMatch;
use valence::protocol::packets::play::{CommandSuggestionsS2c, RequestCommandCompletionsC2s};

use super::syntax::Part;
use super::{Command, Keyboard, Sender, open_to};
use crate::app::now;
use crate::packets;
use crate::players::Player;

const COMPLETIONS_MAX: usize = 200;

pub(crate) fn suggest(world: &mut World, player: Entity, request: &RequestCommandCompletionsC2s<'_>) {
    let now = now(world);
    if !world.get_mut::<Keyboard>(player).is_some_and(|mut keyboard| keyboard.completions.allows(now)) {
        return;
    }
    let (start, words) = complete(world, &player.into(), request.text);
    // The client counts in UTF-16 units.
    let units = |text: &str| VarInt(text.encode_utf16().count() as i32);
    let (before, typed) = request.text.split_at(start);
    let matches =
        words.iter().map(|word| CommandSuggestionsMatch { suggested_match: word, tooltip: None }).collect();
    let reply = CommandSuggestionsS2c {
        id: request.transaction_id,
        start: units(before),
        length: units(typed),
        matches,
    };
    packets::send(world, player, &reply);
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
