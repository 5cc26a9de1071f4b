//! Who may play what, and when.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Values, closest};
use keyfall_core::RewardId;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_keycrate::Crate;
use keyfall_puppet::Choreography;
use valence::prelude::*;

use crate::catalogue::{Emote, Emotes};
use crate::settings::{Settings, TICKS_PER_SECOND};
use crate::{now, show, the_crate};

pub(crate) struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Cooldowns>().add_systems(Update, forget_cooldowns);
    }
}

/// An emote that can be played, as the files had it when it was asked for.
#[derive(Clone)]
pub(crate) struct Playable {
    of: Arc<Crate>,
    pub(crate) id: RewardId,
    pub(crate) choreography: Arc<Choreography>,
    cooldown: u32,
}

/// Whether an admin's word stands in for owning an emote.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ownership {
    Needed,
    Waived,
}

impl Playable {
    pub(crate) fn find(world: &World, written: &str) -> Result<Self, Phrase> {
        let (of, emote) = (the_crate(world), find(world, written)?);
        let empty = || of.phrase("emote-empty", describe(of, emote.id.as_str()));
        let choreography = emote.choreography.clone().ok_or_else(empty)?;
        Ok(Self { of: of.clone(), id: emote.id.clone(), choreography, cooldown: emote.cooldown })
    }

    /// Its placeholders, and `%player%`.
    pub(crate) fn values(&self, player: &str) -> Values {
        describe(&self.of, self.id.as_str()).with("player", player)
    }

    /// A message about this emote and a player.
    pub(crate) fn phrase(&self, key: &'static str, player: &str) -> Phrase {
        self.of.phrase(key, self.values(player))
    }

    /// Refuses a player who cannot start it now, in words meant for them.
    pub(crate) fn check(&self, player: Player<'_>, ownership: Ownership) -> Result<(), Phrase> {
        let wait = self.wait(player);
        let key = if show::is_performing(player) {
            "already-playing"
        } else if ownership == Ownership::Needed && !self.of.owns(player, self.id.as_str()) {
            "emote-locked"
        } else if !player.world().resource::<Settings>().allowed_here {
            "wrong-world"
        } else if wait > 0 {
            "on-cooldown"
        } else {
            return Ok(());
        };
        let seconds = wait.div_ceil(TICKS_PER_SECOND.into());
        Err(self.of.phrase(key, self.values(player.name()).with("time", seconds)))
    }

    /// Starts the cooldown that all emotes share, and this one's own.
    pub(crate) fn start_cooldowns(&self, world: &mut World, player: Uuid) {
        let (now, shared) = (now(world), world.resource::<Settings>().cooldown);
        let mut cooldowns = world.resource_mut::<Cooldowns>();
        cooldowns.0.insert((player, None), now + i64::from(shared));
        cooldowns.0.insert((player, Some(self.id.clone())), now + i64::from(self.cooldown));
    }

    fn wait(&self, player: Player<'_>) -> u64 {
        let (world, uuid) = (player.world(), player.account().uuid);
        let ends = [None, Some(self.id.clone())].map(|id| world.resource::<Cooldowns>().0.get(&(uuid, id)));
        ends.into_iter().flatten().max().and_then(|end| (end - now(world)).try_into().ok()).unwrap_or(0)
    }
}

/// The entry with this id, in any letter case, whether or not it has anything to play.
pub(crate) fn find<'w>(world: &'w World, written: &str) -> Result<&'w Emote, Phrase> {
    let (of, id) = (the_crate(world), written.to_lowercase());
    Emotes::of(of).get(&id).ok_or_else(|| {
        let values = Values::new().with("id", written);
        match closest(&id, Emotes::of(of).iter().map(|emote| emote.id.as_str())) {
            Some(near) => of.phrase("unknown-emote-near", values.with("suggestion", near)),
            None => of.phrase("unknown-emote", values),
        }
    })
}

/// The placeholders of an emote, with `%id%`.
pub(crate) fn describe(of: &Crate, id: &str) -> Values {
    of.describe(id).cloned().unwrap_or_default().with("id", id)
}

/// The tick at which each ends. They are kept by UUID, so logging in again does not skip one.
#[derive(Resource, Default)]
struct Cooldowns(HashMap<(Uuid, Option<RewardId>), i64>);

fn forget_cooldowns(server: Res<Server>, mut cooldowns: ResMut<Cooldowns>) {
    let now = server.current_tick();
    if now % i64::from(60 * TICKS_PER_SECOND) == 0 {
        cooldowns.0.retain(|_, end| *end > now);
    }
}
