//! A trim takes a pattern and a material, so a first prize cannot be worn yet.

use keyfall_config::{Styled, Values};
use keyfall_host::chat;
use keyfall_host::players::Player;
use keyfall_keycrate::{Crate, PrizeRevealed};
use valence::prelude::*;

use crate::catalogue::{self, Entry, Trims};

/// What a player has none of.
#[derive(Clone, Copy)]
enum Lacking {
    Pattern,
    Material,
}

fn lacking(player: Player<'_>, of: &Crate) -> Option<Lacking> {
    let trims = of.catalogue::<Trims>()?;
    let owns_any = |entries: &[Entry]| entries.iter().any(|entry| of.owns(player, entry.prize.as_str()));
    match (owns_any(&trims.patterns), owns_any(&trims.materials)) {
        (true, false) => Some(Lacking::Material),
        (false, true) => Some(Lacking::Pattern),
        _ => None,
    }
}

/// The line under a prize on the reels.
pub(crate) fn next_step(winner: Player<'_>) -> Styled {
    let of = catalogue::live(winner.world());
    let key = match lacking(winner, &of) {
        Some(Lacking::Pattern) => "next-step-pattern",
        Some(Lacking::Material) => "next-step-material",
        None => "next-step-wear",
    };
    of.phrase(key, Values::new()).render_for(winner)
}

/// Not every opening has a place for that line, so the chat says it too.
pub(crate) fn tell_what_lacks(world: &mut World, PrizeRevealed { player, of, prize, .. }: &PrizeRevealed) {
    let winner = Player::get(world, *player).filter(|_| prize.unlocked);
    let key = match winner.and_then(|winner| lacking(winner, of)) {
        Some(Lacking::Pattern) => "needs-pattern",
        Some(Lacking::Material) => "needs-material",
        None => return,
    };
    chat::tell(world, *player, &of.phrase(key, Values::new()));
}
