//! From a proved identity to a player in the lobby.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};

use keyfall_config::Values;
use keyfall_core::Inventory;
use keyfall_remote::LogLimit;
use keyfall_store::{Admit, Denied, FollowBan, LoggedIn, Login};
use valence::client::{ClientBundle, ClientBundleArgs};
use valence::client_settings::ClientSettings;
use valence::prelude::*;

use super::keep_alive::KeepAlive;
use super::{Account, Player, Roster, disconnect};
use crate::app::{now, raise};
use crate::files::{CrateList, Phrase, server_phrase};
use crate::mutex::lock;
use crate::net::{Arrival, Status};
use crate::settings::Settings;
use crate::{
    Labels, blocks, chat, clock, commands, crowd, effects, inventory, lobby, packets, scene, storage,
};

/// How long a greeting waits for the client to say which language it speaks.
const LOCALE_WAIT_TICKS: i64 = 20;

/// Sending a newcomer the world takes long, so a rush waits at the door and does not stall those inside.
const ARRIVALS_PER_TICK: usize = 10;

/// Someone who is refused can try again as fast as they like.
static REFUSALS: LogLimit = LogLimit::new();

/// Raised once for each login, when the player is in the lobby and can be spoken to in their language.
#[non_exhaustive]
pub struct Joined {
    /// Who joined.
    pub player: Entity,
    /// What the login wrote to their account.
    pub login: LoggedIn,
}

/// Where the network threads meet the tick.
#[derive(Resource, Clone, Default)]
pub(crate) struct Door {
    waiting: Arc<Mutex<VecDeque<Arrival>>>,
    status: Arc<Mutex<Status>>,
}

impl Door {
    pub(crate) fn knock(&self, arrival: Arrival) {
        lock(&self.waiting).push_back(arrival);
    }

    fn next(&self) -> Option<Arrival> {
        lock(&self.waiting).pop_front()
    }

    pub(crate) fn status(&self) -> Status {
        lock(&self.status).clone()
    }
}

/// Those who wait for the writer's answer.
#[derive(Resource, Default)]
pub(super) struct Entering(HashSet<Uuid>);

pub(crate) fn entering(world: &World) -> &HashSet<Uuid> {
    &world.resource::<Entering>().0
}

/// How many of them have been promised a place.
#[derive(Resource, Default)]
pub(super) struct Seats(usize);

#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Ungreeted {
    since: i64,
    login: LoggedIn,
}

pub(super) fn open_door(world: &mut World) {
    let door = world.resource::<Door>().clone();
    for arrival in std::iter::from_fn(|| door.next()).take(ARRIVALS_PER_TICK) {
        arrive(world, arrival);
    }
}

pub(crate) fn arrive(world: &mut World, arrival: Arrival) {
    let (uuid, name) = (arrival.profile.uuid, arrival.profile.name.clone());
    if !world.resource_mut::<Entering>().0.insert(uuid) {
        return refuse(world, arrival, "kick-entering");
    }
    storage::submit(world, Admit { uuid, name: name.clone() }, move |world, result| {
        world.resource_mut::<Entering>().0.remove(&uuid);
        match result.map(|committed| committed.outcome) {
            Ok(Ok(())) => log_in(world, arrival),
            Ok(Err(denied)) => {
                if matches!(denied, Denied::Banned { is_on_name: true, .. }) {
                    storage::insist(world, FollowBan { uuid, name }, |_| {});
                }
                turn_away(arrival, &denial(world, &denied));
            }
            Err(_) => refuse(world, arrival, "kick-storage"),
        }
    });
}

/// What a player who may not be here reads.
pub(crate) fn denial(world: &World, denied: &Denied) -> Phrase {
    let Denied::Banned { reason, until, .. } = denied else {
        return server_phrase(world, "kick-whitelist", Values::new());
    };
    let values = Values::new().with("reason", reason);
    match until {
        Some(until) => server_phrase(
            world,
            "kick-banned-until",
            values.with("until", clock::readable(until.as_millisecond())),
        ),
        None => server_phrase(world, "kick-banned", values),
    }
}

fn log_in(world: &mut World, arrival: Arrival) {
    let (uuid, name) = (arrival.profile.uuid, arrival.profile.name.clone());
    // The older connection leaves first, so all that it still has to write is ahead of this login.
    replace(world, Player::with_uuid(world, uuid).map(Player::entity));
    let inside = world.resource::<Roster>().by_uuid.len() + world.resource::<Seats>().0;
    if inside >= world.resource::<Settings>().max_players {
        return refuse(world, arrival, "kick-full");
    }

    world.resource_mut::<Entering>().0.insert(uuid);
    world.resource_mut::<Seats>().0 += 1;
    let crates = &world.resource::<CrateList>().0;
    let start_keys = crates.iter().map(|declared| (declared.id.clone(), declared.start_keys)).collect();
    let bedrock_prefix = world.resource::<Settings>().bedrock_prefix.clone();
    storage::submit(world, Login { uuid, name, bedrock_prefix, start_keys }, move |world, result| {
        world.resource_mut::<Entering>().0.remove(&uuid);
        world.resource_mut::<Seats>().0 -= 1;
        let loaded = result.ok().and_then(|committed| {
            let account = committed.accounts.into_iter().find(|account| account.uuid == uuid)?;
            Some((account, committed.inventory?, committed.outcome))
        });
        match loaded {
            Some((account, inventory, login)) => admit(world, arrival, Account(account), inventory, login),
            None => refuse(world, arrival, "kick-storage"),
        }
    });
}

fn replace(world: &mut World, older: Option<Entity>) {
    if let Some(older) = older {
        disconnect(world, older, &server_phrase(world, "kick-replaced", Values::new()));
    }
}

fn refuse(world: &World, arrival: Arrival, key: &'static str) {
    turn_away(arrival, &server_phrase(world, key, Values::new()));
}

fn turn_away(arrival: Arrival, reason: &Phrase) {
    let reason = reason.render();
    REFUSALS.warn(format_args!(
        "{} was refused: {}",
        arrival.profile.name,
        reason.plain().replace('\n', " ")
    ));
    arrival.refuse(packets::text(&reason));
}

fn admit(world: &mut World, mut arrival: Arrival, account: Account, inventory: Inventory, login: LoggedIn) {
    // In offline mode `Alex` and `alex` are two accounts, and commands could not tell them apart.
    replace(world, Player::named(world, &account.name).map(Player::entity));
    arrival.welcome();
    let Arrival { profile, connection, encoder, link } = arrival;
    tracing::info!("{} ({}) joined from {}", profile.name, profile.uuid, profile.ip);
    let mut client = ClientBundle::new(ClientBundleArgs {
        username: profile.name.to_string(),
        uuid: profile.uuid,
        ip: profile.ip,
        properties: profile.properties,
        conn: connection,
        enc: encoder,
    });
    lobby::place(world, &mut client);
    let state = (
        Labels::default(),
        blocks::Hands::default(),
        chat::Voice::default(),
        commands::Keyboard::default(),
        crowd::components(),
        effects::Lasting::default(),
        inventory::components(inventory),
        scene::Watched::default(),
        KeepAlive::new(now(world)),
    );
    let player = world.spawn((client, account, link, state, Ungreeted { since: now(world), login })).id();
    let mut roster = world.resource_mut::<Roster>();
    roster.by_uuid.insert(profile.uuid, player);
    roster.by_name.insert(profile.name.as_str().to_ascii_lowercase(), player);
}

pub(super) fn greet(
    world: &mut World,
    newcomers: &mut QueryState<(Entity, &Ungreeted, &ClientSettings), With<Client>>,
) {
    let now = now(world);
    let ready: Vec<Entity> = newcomers
        .iter(world)
        .filter(|(_, waiting, settings)| {
            !settings.locale.is_empty() || now - waiting.since >= LOCALE_WAIT_TICKS
        })
        .map(|(player, ..)| player)
        .collect();
    for player in ready {
        if let Some(Ungreeted { login, .. }) = world.entity_mut(player).take() {
            raise(world, &Joined { player, login });
        }
    }
}

pub(super) fn publish_status(door: Res<Door>, roster: Res<Roster>, settings: Res<Settings>) {
    if roster.is_changed() || settings.is_changed() {
        let (online, max) = (roster.by_uuid.len(), settings.max_players);
        *lock(&door.status) = Status { motd: packets::text(&settings.motd), online, max };
    }
}
