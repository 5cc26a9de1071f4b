//! The second half of a load. Every plugin's new config is put into a world of its own, where the checks that
//! need more than one file run. Only if they pass too does any of it reach the server.

use std::sync::Arc;

use keyfall_config::Location;
use valence::prelude::*;

use super::{Loader, RewardCommand};

/// How much it matters that a reward can be paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    /// Players can win it, so a fault is an error.
    Open,
    /// Nobody can for now, so a fault is a warning.
    Closed,
}

/// A reward's command that has yet to be planned, and where it is written.
pub(crate) struct Unplanned {
    pub(crate) command: RewardCommand,
    pub(crate) place: Location,
    pub(crate) stakes: Stakes,
}

#[derive(Clone)]
struct Config {
    load: Arc<dyn Fn(&World, &Loader<'_>, &mut World) + Send + Sync>,
    install: fn(&mut World, &mut World),
}

#[derive(Resource, Clone, Default)]
pub(super) struct Loaders {
    configs: Vec<Config>,
    checks: Vec<fn(&World, &Loader<'_>)>,
}

impl Loaders {
    pub(super) fn add<R: Resource>(&mut self, load: fn(&World, &Loader<'_>) -> R) {
        self.configs.push(Config {
            load: Arc::new(move |world, loader, staged| staged.insert_resource(load(world, loader))),
            install: |staged, world| {
                staged.remove_resource::<R>().into_iter().for_each(|it| world.insert_resource(it))
            },
        });
    }

    pub(super) fn add_check(&mut self, check: fn(&World, &Loader<'_>)) {
        self.checks.push(check);
    }
}

/// Reads and checks every config.
pub(super) fn stage(world: &World, loader: &Loader<'_>) -> World {
    let (loaders, mut staged) = (world.resource::<Loaders>(), World::new());
    loaders.configs.iter().for_each(|config| (config.load)(world, loader, &mut staged));
    // What a broken file seems to lack would only add to the confusion.
    if loader.context().report.has_errors() {
        return staged;
    }
    loaders.checks.iter().for_each(|check| check(&staged, loader));
    staged
}

pub(super) fn install(mut staged: World, world: &mut World) {
    let installs: Vec<_> = world.resource::<Loaders>().configs.iter().map(|config| config.install).collect();
    installs.into_iter().for_each(|install| install(&mut staged, world));
}
