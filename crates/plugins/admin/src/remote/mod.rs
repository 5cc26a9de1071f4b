//! Where RCON, Votifier, stores and the prizes for other servers meet the tick.

mod lane;
mod rcon;
mod rewards;
mod sending;
pub(crate) mod stores;
mod targets;
mod votes;

use keyfall_host::HostApp;
use keyfall_host::events::Stopping;
use valence::client::SpawnClientsSet;
use valence::prelude::*;

pub(crate) use self::rcon::RconSettings;
pub(crate) use self::rewards::VoteRewards;
pub(crate) use self::votes::{VotifierSettings, test_vote};

/// How many requests of each port wait for the tick, and so the most that one tick takes.
const QUEUE_MAX: usize = 256;

pub(crate) struct RemotePlugin;

impl Plugin for RemotePlugin {
    fn build(&self, app: &mut App) {
        app.add_config(targets::load)
            .add_plugins(stores::StoresPlugin)
            .add_health(sending::health)
            .add_port(rcon::listen)
            .add_port(votes::listen)
            .add_hook(close)
            .init_resource::<sending::Lanes>()
            .add_systems(PreUpdate, (rcon::answer, votes::answer).after(SpawnClientsSet))
            .add_systems(Update, sending::look_for_work);
    }
}

/// The requests of an open port.
#[derive(Resource)]
struct Inbox<T: Send + 'static>(flume::Receiver<T>);

impl<T: Send + 'static> Inbox<T> {
    fn open(world: &mut World) -> flume::Sender<T> {
        let (sender, inbox) = flume::bounded(QUEUE_MAX);
        world.insert_resource(Self(inbox));
        sender
    }

    fn take(world: &World) -> Vec<T> {
        world.get_resource::<Self>().iter().flat_map(|inbox| inbox.0.try_iter().take(QUEUE_MAX)).collect()
    }
}

/// Takes no more requests. The votes that wait are still stored, since a v1 site never sends one again.
fn close(world: &mut World, _: &Stopping) {
    world.resource_mut::<sending::Lanes>().close();
    world.remove_resource::<Inbox<keyfall_remote::rcon::Request>>();
    votes::answer(world);
    world.remove_resource::<Inbox<keyfall_remote::votifier::Request>>();
}
