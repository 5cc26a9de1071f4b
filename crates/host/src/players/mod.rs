//! Who is online, and their coming and going.

mod admission;
mod clicks;
mod departure;
mod gliding;
mod keep_alive;
mod movement;

use std::collections::HashMap;
use std::ops::Deref;

use jiff::Timestamp;
use keyfall_store::{Actor, Grant, Granted};
use valence::client::{FlushPacketsSet, SpawnClientsSet};
use valence::client_settings::ClientSettings;
use valence::prelude::*;

pub use self::admission::Joined;
pub(crate) use self::admission::{Entrance, arrive, denial, entering};
pub use self::clicks::PlayerClick;
pub(crate) use self::clicks::interacted;
pub use self::departure::Quitting;
pub(crate) use self::departure::disconnect;
pub(crate) use self::departure::disconnect_all;
pub(crate) use self::gliding::start_gliding;
pub(crate) use self::keep_alive::answered;
pub(crate) use self::movement::teleport;
use crate::permissions;
use crate::settings::Settings;

pub(crate) struct PlayersPlugin;

impl Plugin for PlayersPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Roster>()
            .init_resource::<Entrance>()
            .init_resource::<admission::Entering>()
            .init_resource::<admission::Seats>()
            .add_systems(PreUpdate, (departure::kick_faulty, admission::open_door).after(SpawnClientsSet))
            .add_systems(EventLoopPostUpdate, movement::refuse_leaps)
            .add_systems(Update, (departure::notice_hangups, admission::greet))
            .add_systems(Update, (movement::apply_teleports, movement::cap_view_distance))
            .add_systems(Update, (keep_alive::ask, gliding::end_glides))
            .add_systems(PostUpdate, admission::publish_status.after(FlushPacketsSet));
    }
}

/// An online player's account as of the last commit that touched it. Bevy's change detection tells
/// when their keys or unlocks changed.
#[derive(Component)]
pub struct Account(keyfall_store::Account);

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

    /// Whether they hold a permission node.
    pub fn has_permission(self, node: &str) -> bool {
        permissions::decide(self.world, self.account, node).allows()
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
    pub(crate) fn locale(self) -> &'w str {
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
struct Roster {
    by_uuid: HashMap<Uuid, Entity>,
    by_name: HashMap<String, Entity>,
}

pub(crate) fn update_accounts(world: &mut World, accounts: &[keyfall_store::Account]) {
    for fresh in accounts {
        let Some(player) = Player::with_uuid(world, fresh.uuid).map(Player::entity) else { continue };
        if let Some(mut account) = world.get_mut::<Account>(player) {
            account.0.clone_from(fresh);
        }
        crate::inventory::expect_deliveries(world, player);
        crate::commands::run_delivered(world, player);
    }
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
