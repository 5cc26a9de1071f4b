//! Follows what the other servers on the database commit.
//!
//! A notice only says what to read again. Menus, labels, ranks and deliveries then follow the fresh accounts, as
//! they do after this server's own commits.

use std::collections::{BTreeSet, HashSet};

use keyfall_store::{Admit, Changes, Denied, Refresh};
use valence::prelude::*;

use crate::events::{Raised, raise};
use crate::players::Player;
use crate::sessions;
use crate::storage::{self, ApplyAnswers, LimitsChanged};

/// A reading locks its accounts, so one of a whole server would keep the other hubs waiting.
const READ_AT_ONCE: usize = 32;

/// Raised when another server may have changed any account: it has reset, moved or erased some, or its notices were missed.
#[non_exhaustive]
#[doc(hidden)]
pub struct EverythingChanged;

impl Raised for EverythingChanged {}

pub(crate) struct NetworkPlugin;

impl Plugin for NetworkPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PreUpdate, catch_up.after(ApplyAnswers).in_set(valence::client::SpawnClientsSet));
    }
}

#[derive(Resource)]
struct News {
    notices: flume::Receiver<Changes>,
    /// Players whose accounts have to be read again.
    stale: HashSet<Uuid>,
    /// One reading at a time, so that a busy network cannot fill the writer's queue.
    is_reading: bool,
}

pub(crate) fn follow(world: &mut World) {
    let (heard, notices) = flume::unbounded();
    storage::store(world).on_change(move |changes| drop(heard.send(changes.clone())));
    world.insert_resource(News { notices, stale: HashSet::new(), is_reading: false });
}

fn catch_up(world: &mut World) {
    take_notices(world);
    let news = world.resource::<News>();
    if news.is_reading || news.stale.is_empty() {
        return;
    }
    let stale = std::mem::take(&mut world.resource_mut::<News>().stale);
    let (mut online, mut others): (Vec<_>, Vec<_>) =
        stale.into_iter().partition(|&uuid| Player::with_uuid(world, uuid).is_some());
    // A login that is under way may have read the account before the change.
    others.retain(|uuid| sessions::entering(world).contains(uuid));
    others.extend(online.drain(online.len().min(READ_AT_ONCE)..));
    world.resource_mut::<News>().stale.extend(others);
    if !online.is_empty() {
        read_again(world, online);
    }
}

/// Notes whose accounts have changed, and raises each event once.
fn take_notices(world: &mut World) {
    let (mut stale, mut crates, mut is_everything) = (Vec::new(), BTreeSet::new(), false);
    for notice in world.resource::<News>().notices.drain() {
        match notice {
            Changes::Only { accounts, limits } => {
                stale.extend(accounts);
                crates.extend(limits.into_iter().map(Some));
            }
            Changes::Everything => {
                stale.extend(Player::all(world).map(|player| player.account().uuid));
                stale.extend(sessions::entering(world));
                crates.insert(None);
                is_everything = true;
            }
        }
    }
    world.resource_mut::<News>().stale.extend(stale);
    for crate_id in crates {
        raise(world, &LimitsChanged { crate_id });
    }
    if is_everything {
        raise(world, &EverythingChanged);
    }
}

fn read_again(world: &mut World, online: Vec<Uuid>) {
    world.resource_mut::<News>().is_reading = true;
    online.iter().for_each(|&uuid| remove_if_banned(world, uuid));
    storage::insist(world, Refresh { players: online }, |world| {
        world.resource_mut::<News>().is_reading = false;
    });
}

/// Disconnects an online player if the database says that they are banned.
pub fn remove_if_banned(world: &World, uuid: Uuid) {
    let Some(name) = Player::with_uuid(world, uuid).and_then(|player| player.name().parse().ok()) else {
        return;
    };
    storage::submit(world, Admit { uuid, name }, move |world, result| {
        let Some(player) = Player::with_uuid(world, uuid).map(Player::entity) else { return };
        match result.map(|committed| committed.outcome) {
            Ok(Err(ban @ Denied::Banned { .. })) => {
                sessions::disconnect(world, player, &sessions::denial(world, &ban))
            }
            // The whitelist only guards the door.
            Ok(_) => {}
            Err(_) => drop(world.resource_mut::<News>().stale.insert(uuid)),
        }
    });
}
