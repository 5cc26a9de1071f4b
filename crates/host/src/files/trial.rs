//! Loading with drafts in place of some files, on any thread, to see what they would do.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use keyfall_config::Report;
use valence::prelude::*;

use super::{Folder, Loader};

/// Reads the server folder as `keyfall check` does, away from the tick. Nothing that it reads goes live.
///
/// Drafts are the contents of files by their paths, such as `config/crates/vote.yml`. They need not be on disk.
pub struct Trial {
    /// Nothing but the resources that were [lent](crate::HostApp::lend_to_trials).
    world: World,
}

#[derive(Resource, Default)]
struct Lent(Vec<fn(&World, &mut World)>);

#[derive(Resource)]
struct IsTrial;

pub(crate) fn lend<R: Resource + Clone>(app: &mut App) {
    let copy = |live: &World, trial: &mut World| trial.insert_resource(live.resource::<R>().clone());
    app.world.get_resource_or_insert_with(Lent::default).0.push(copy);
}

pub(crate) fn is_trial(world: &World) -> bool {
    world.contains_resource::<IsTrial>()
}

impl Trial {
    /// Call it once every plugin is built. It reads the disk anew at each use, so it can be kept.
    pub fn new(live: &World) -> Self {
        let mut world = World::new();
        world.insert_resource(IsTrial);
        live.resource::<Lent>().0.iter().for_each(|copy| copy(live, &mut world));
        Self { world }
    }

    /// The server folder, without any draft.
    pub fn folder(&self) -> &Folder {
        self.world.resource()
    }

    /// Runs one reader, and returns what it made and what it reported.
    pub fn read<T>(
        &self,
        drafts: BTreeMap<String, Vec<u8>>,
        read: impl FnOnce(&World, &Loader<'_>) -> T,
    ) -> (T, Report) {
        let folder = self.folder().with_drafts(drafts);
        let loader = Loader::of_folder(&self.world, &folder);
        (read(&self.world, &loader), loader.finish().0)
    }

    /// Runs every plugin's readers and checks.
    pub fn check(&self, drafts: BTreeMap<String, Vec<u8>>) -> Report {
        let check = |world: &World, loader: &Loader<'_>| {
            // A plugin may expect a resource that it has not lent, and a reload will still check its files.
            if catch_unwind(AssertUnwindSafe(|| super::read_everything(world, loader))).is_err() {
                let why = "a plugin cannot be checked beforehand, so some errors may show only at the reload";
                loader.context().report.warn("config", why);
            }
        };
        self.read(drafts, check).1
    }
}
