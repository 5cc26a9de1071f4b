//! The prizes of a committed opening that a player has yet to see, and the one way to reveal them.
//!
//! An animation only chooses the moment. Closing, quitting and crashing change nothing that was won.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::{CrateId, Prize, Progress};
use keyfall_host::commands::Targets;
use keyfall_host::events::raise;
use keyfall_host::money::Currencies;
use keyfall_host::players::{Player, Quitting};
use keyfall_host::{Hold, chat, effects, menus};
use keyfall_store::Paid;
use valence::prelude::*;

use crate::{Crate, PrizeRevealed, bound, show, standing};

/// A committed opening, with the crate as it was then.
pub(crate) struct Won {
    pub(crate) opened: Arc<Crate>,
    pub(crate) prizes: Vec<Prize>,
    pub(crate) milestones: Vec<Prize>,
    /// What came with each prize, and then with each milestone.
    pub(crate) paid: Vec<Paid>,
    /// The player's counts before the opening, which would otherwise give its result away.
    pub(crate) before: Progress,
}

impl Won {
    /// A prize's index in the crate's pool.
    pub(crate) fn reward(&self, prize: &Prize) -> usize {
        self.opened.pool.index_of(prize.reward.as_str()).unwrap_or_default()
    }

    /// The placeholders that describe a prize to its winner.
    pub(crate) fn values(&self, player: Player<'_>, prize: &Prize) -> Values {
        prize_values(player, &self.opened, prize)
    }
}

/// The placeholders that describe a prize to its winner.
pub(crate) fn prize_values(player: Player<'_>, of: &Crate, prize: &Prize) -> Values {
    let mut values = standing::values(player, of);
    values.extend(&standing::refund_values(player, of, prize));
    if let Some(reward) = of.describe(prize.reward.as_str()) {
        values.extend(reward);
    }
    values
}

/// On a player from the request of an opening until its last prize is revealed. Removing it lets go of all that came
/// with the prizes.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Playback {
    hold: Arc<Hold>,
    /// `None` while the opening is with the writer.
    won: Option<Arc<Won>>,
    revealed: usize,
}

/// The opening of this crate that the player is watching, and how many of its prizes they have seen.
fn watched<'w>(player: Player<'w>, id: &CrateId) -> Option<(&'w Won, usize)> {
    let playback = player.world().get::<Playback>(player.entity())?;
    Some((playback.won.as_deref().filter(|won| won.opened.id() == id)?, playback.revealed))
}

/// The prizes of this crate that are in the player's account, but that they have not seen yet.
pub(crate) fn unrevealed<'w>(player: Player<'w>, id: &CrateId) -> &'w [Prize] {
    watched(player, id).map_or(&[], |(won, revealed)| &won.prizes[revealed..])
}

/// What the crate's rules have counted for the player, without the opening that they are watching.
pub(crate) fn progress(player: Player<'_>, id: &CrateId) -> Progress {
    let progress =
        watched(player, id).map(|(won, _)| &won.before).or_else(|| player.account().progress.get(id));
    progress.cloned().unwrap_or_default()
}

/// Call it as an opening is submitted: a command that announces the prize must not run before its reel lands.
pub(crate) fn expect(world: &mut World, player: Entity) {
    let hold = Arc::new(Hold::new(world, player));
    world.entity_mut(player).insert(Playback { hold, won: None, revealed: 0 });
}

pub(crate) fn begin(world: &mut World, player: Entity, won: &Arc<Won>) {
    if let Some(mut playback) = world.get_mut::<Playback>(player) {
        playback.hold.keep(won.paid.iter().flat_map(|paid| &paid.deliveries).copied());
        playback.won = Some(won.clone());
    }
}

/// How many prizes of `won` the player has seen.
pub(crate) fn revealed(world: &World, player: Entity, won: &Arc<Won>) -> usize {
    let playback = world.get::<Playback>(player);
    let playback = playback.filter(|playback| playback.won.as_ref().is_some_and(|it| Arc::ptr_eq(it, won)));
    playback.map_or(won.prizes.len(), |playback| playback.revealed)
}

/// Reveals those of the first `count` prizes of `won` that the player has not seen, each with its effect.
pub(crate) fn reveal(world: &mut World, player: Entity, won: &Arc<Won>, count: usize) {
    while revealed(world, player, won) < count.min(won.prizes.len()) {
        let Some((prize, values)) = reveal_next(world, player) else { return };
        show::play_effects(world, player, &won.opened, &prize, &values);
        menus::refresh(world, player);
        bound::show_labels(world, player);
    }
}

/// Someone who is kicked, or sent off by a stop, still reads every prize before the connection closes.
pub(crate) fn reveal_on_quit(world: &mut World, quitting: &Quitting) {
    while reveal_next(world, quitting.player).is_some() {}
}

/// Every prize passes through here exactly once. The playback ends with the last.
fn reveal_next(world: &mut World, player: Entity) -> Option<(Prize, Values)> {
    let mut playback = world.get_mut::<Playback>(player)?;
    let (won, hold) = (playback.won.clone()?, playback.hold.clone());
    let (index, prize) = (playback.revealed, won.prizes.get(playback.revealed)?.clone());
    playback.revealed += 1;
    let is_last = playback.revealed == won.prizes.len();
    if is_last {
        world.entity_mut(player).remove::<Playback>();
        effects::stop(world, player);
    }
    let message = if prize.duplicate { standing::duplicate_message(&won.opened) } else { "crate-won" };
    let values = hand_over(world, player, (&won, &hold), &prize, index, message)?;
    show::announce(world, &won.opened, &prize, &values);
    if is_last {
        for (bonus, index) in won.milestones.iter().zip(index + 1..) {
            let message =
                if bonus.duplicate { standing::duplicate_message(&won.opened) } else { "crate-milestone" };
            hand_over(world, player, (&won, &hold), bonus, index, message);
        }
    }
    if let Some(hold) = Arc::into_inner(hold) {
        hold.end(world);
    }
    Some((prize, values))
}

/// Lets go of the items that came with a prize, and tells the player of it. `index` is its place in `won.paid`.
fn hand_over(
    world: &mut World,
    player: Entity,
    (won, hold): (&Won, &Hold),
    prize: &Prize,
    index: usize,
    message: &'static str,
) -> Option<Values> {
    let (of, paid) = (&won.opened, won.paid.get(index).cloned().unwrap_or_default());
    hold.release(world, &paid.deliveries);
    let values = won.values(Player::get(world, player)?, prize);
    chat::tell(world, player, &of.phrase(message, values.clone()));
    if !paid.money.is_empty() {
        let money = world.resource::<Currencies>().show(&paid.money);
        chat::tell(world, player, &of.phrase("crate-money", values.clone().with("money", money)));
    }
    Targets::tell_of(world, player, &paid.targets);
    let own_words = of.reward(prize.reward.as_str()).and_then(|reward| reward.terms.message(&values));
    if let Some(words) = own_words.filter(|_| !prize.duplicate) {
        chat::tell(world, player, &of.phrase("crate-message", Values::new().with("message", words)));
    }
    raise(world, &PrizeRevealed { player, of: of.clone(), prize: prize.clone() });
    Some(values)
}
