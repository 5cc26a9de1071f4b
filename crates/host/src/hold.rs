//! Keeps what a player has won from reaching them before it has been shown.

use std::sync::{Arc, Mutex, Weak};

use keyfall_store::DeliveryId;
use valence::prelude::*;

use crate::events::{Raised, raise};
use crate::mutex::lock;
use crate::storage::{self, Later};

/// While it lasts, no command that waits for its player runs, and the items that it [keeps](Self::keep) stay in the
/// queue. Dropping it lets everything go, so nothing can be held by mistake. A player has one at a time.
///
/// Nothing of it is stored: after a quit or a crash, the next login hands everything over.
pub struct Hold {
    player: Entity,
    kept: Arc<Mutex<Vec<DeliveryId>>>,
    later: Later,
}

#[derive(Component)]
struct Held(Weak<Mutex<Vec<DeliveryId>>>);

/// Raised when a hold has let something go.
pub(crate) struct Released {
    pub(crate) player: Entity,
}

impl Raised for Released {}

impl Hold {
    /// Take it before the request that pays, whose commit would otherwise start the commands.
    #[must_use]
    pub fn new(world: &mut World, player: Entity) -> Self {
        let kept = Arc::default();
        if let Some(mut player) = world.get_entity_mut(player) {
            player.insert(Held(Arc::downgrade(&kept)));
        }
        Self { player, kept, later: storage::later(world) }
    }

    /// Keeps these items back too.
    pub fn keep(&self, deliveries: impl IntoIterator<Item = DeliveryId>) {
        lock(&self.kept).extend(deliveries);
    }

    /// Lets some of them be handed over.
    pub fn release(&self, world: &mut World, deliveries: &[DeliveryId]) {
        lock(&self.kept).retain(|kept| !deliveries.contains(kept));
        raise(world, &Released { player: self.player });
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let player = self.player;
        self.later.run(move |world| raise(world, &Released { player }));
    }
}

/// The items that are kept from a player. `None` if they have no hold.
pub(crate) fn kept(world: &World, player: Entity) -> Option<Vec<DeliveryId>> {
    let kept = world.get::<Held>(player)?.0.upgrade()?;
    Some(lock(&kept).clone())
}
