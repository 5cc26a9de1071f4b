//! Who is online.

mod events;
mod skin;

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;

use jiff::Timestamp;
use keyfall_core::{CrateId, Keys};
use keyfall_store::{Actor, Grant, Granted};
use valence::client_settings::ClientSettings;
use valence::prelude::*;

pub(crate) use self::events::{AccountRead, Entered};
pub use self::events::{Joined, KeysChanged, PlayerClick, Quitting};
pub use self::skin::Skin;
use crate::events::raise;
use crate::settings::Settings;

/// An online player's account as of the last commit that touched it. Bevy's change detection tells
/// when their keys or unlocks changed.
#[derive(Component)]
pub struct Account(pub(crate) keyfall_store::Account);

impl Deref for Account {
    type Target = keyfall_store::Account;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A read-only view of an online player.
#[derive(Clone, Copy)]
pub struct Player<'w> {
    world: &'w World,
    entity: Entity,
    account: &'w Account,
}

impl<'w> Player<'w> {
    /// `None` once the player has left.
    pub fn get(world: &'w World, entity: Entity) -> Option<Self> {
        Some(Self { world, entity, account: world.get(entity)? })
    }

    /// The online player with this whole name, in any letter case.
    pub fn named(world: &'w World, name: &str) -> Option<Self> {
        Self::get(world, *world.resource::<Roster>().by_name.get(&name.to_ascii_lowercase())?)
    }

    /// The online player with this UUID.
    pub fn with_uuid(world: &'w World, uuid: Uuid) -> Option<Self> {
        Self::get(world, *world.resource::<Roster>().by_uuid.get(&uuid)?)
    }

    /// Everyone online, in no particular order.
    pub fn all(world: &'w World) -> impl Iterator<Item = Self> {
        world.resource::<Roster>().by_uuid.values().filter_map(|&entity| Self::get(world, entity))
    }

    /// How many are online.
    pub fn count(world: &World) -> usize {
        world.resource::<Roster>().len()
    }

    /// The entities of [`all`](Self::all), for a loop that changes the world.
    pub fn entities(world: &World) -> Vec<Entity> {
        world.resource::<Roster>().by_uuid.values().copied().collect()
    }

    /// The world they are in, for reading their other components.
    pub fn world(self) -> &'w World {
        self.world
    }

    /// Their Bevy entity, which lasts for this connection.
    pub fn entity(self) -> Entity {
        self.entity
    }

    /// Their name.
    pub fn name(self) -> &'w str {
        &self.account.name
    }

    /// Their keys and unlocks.
    pub fn account(self) -> &'w Account {
        self.account
    }

    /// All that decides their permissions.
    #[doc(hidden)]
    pub fn rights(self) -> Rights {
        Rights {
            op: self.account.op,
            granted: self.account.grants.iter().map(|it| it.what.clone()).collect(),
        }
    }

    /// Them, as the ledger names whoever caused a change.
    pub fn actor(self) -> Actor {
        Actor::Player { uuid: self.account.uuid, name: self.account.name.clone() }
    }

    /// Whether they play Bedrock Edition through Geyser, which cannot show displays.
    pub fn is_bedrock(self) -> bool {
        // Floodgate leaves the upper half of a UUID empty, unless the player has linked a Java account.
        let (upper_half, _) = self.account.uuid.as_u64_pair();
        let prefix = self.world.resource::<Settings>().bedrock_prefix.as_str();
        upper_half == 0
            || (!prefix.is_empty() && self.name().starts_with(prefix))
            || self.world.get::<Geyser>(self.entity).is_some()
    }

    /// The language of their client, such as `es_mx`. Empty until the client has told us.
    pub fn locale(self) -> &'w str {
        self.world.get::<ClientSettings>(self.entity).map_or("", |settings| &settings.locale)
    }
}

/// Until the next reload, players with equal rights hold the same nodes.
#[derive(PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Rights {
    op: bool,
    granted: Vec<Granted>,
}

/// Marks a player whose client calls itself Geyser.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Geyser;

pub(crate) fn mark_bedrock(world: &mut World, player: Entity) {
    world.entity_mut(player).insert(Geyser);
}

/// One connection for each UUID and each name.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    by_uuid: HashMap<Uuid, Entity>,
    by_name: HashMap<String, Entity>,
}

impl Roster {
    pub(crate) fn len(&self) -> usize {
        self.by_uuid.len()
    }

    pub(crate) fn add(&mut self, uuid: Uuid, name: &str, player: Entity) {
        self.by_uuid.insert(uuid, player);
        self.by_name.insert(name.to_ascii_lowercase(), player);
    }

    pub(crate) fn remove(&mut self, uuid: Uuid, name: &str) {
        self.by_uuid.remove(&uuid);
        self.by_name.remove(&name.to_ascii_lowercase());
    }
}

pub(crate) fn update_accounts(world: &mut World, accounts: &[keyfall_store::Account]) {
    for fresh in accounts {
        let Some(player) = Player::with_uuid(world, fresh.uuid).map(Player::entity) else { continue };
        let Some(mut account) = world.get_mut::<Account>(player) else { continue };
        let changes = key_changes(player, &account, fresh);
        account.0.clone_from(fresh);
        raise(world, &AccountRead { player });
        changes.iter().for_each(|change| raise(world, change));
    }
}

fn key_changes(
    player: Entity,
    old: &keyfall_store::Account,
    new: &keyfall_store::Account,
) -> Vec<KeysChanged> {
    let keys = |account: &keyfall_store::Account, id: &CrateId| {
        account.crates.get(id).map_or(Keys::ZERO, |held| held.keys)
    };
    let changed: BTreeSet<_> =
        old.crates.keys().chain(new.crates.keys()).filter(|id| keys(old, id) != keys(new, id)).collect();
    let change = |id: &CrateId| KeysChanged {
        player,
        crate_id: id.clone(),
        before: keys(old, id),
        after: keys(new, id),
    };
    changed.into_iter().map(change).collect()
}

/// The store leaves out what has run out, but an idle player's account is not read again.
pub(crate) fn forget_expired_grants(mut accounts: Query<&mut Account>) {
    let now = Timestamp::now();
    let lasts = |grant: &Grant| grant.until.is_none_or(|until| until > now);
    for mut account in &mut accounts {
        if !account.grants.iter().all(lasts) {
            account.0.grants.retain(lasts);
        }
    }
}
