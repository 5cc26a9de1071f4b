//! Finds what the owner has put into `data/world`: a world, or else one schematic.

use std::fs;
use std::path::{Path, PathBuf};

use keyfall_anvil::{Area, Chunk, OpenError, Schematic, Spawn, Summary};
use keyfall_config::Report;
use valence::prelude::{Resource, World, bevy_ecs};

use super::Terrain;
use crate::files::{Folder, Loader};

pub(super) const PATH: &str = "data/world";
/// The other two are opened so that the error can say what they are. Some `.schematic` files are really the first.
const EXTENSIONS: [&str; 3] = ["schem", "schematic", "litematic"];

/// What a start would build the lobby from. Finding it is part of the first load, so that `check` covers it.
#[derive(Resource)]
pub(super) struct Save(pub(super) Option<Source>);

pub(super) enum Source {
    World(keyfall_anvil::World),
    Schematic(Box<Schematic>),
}

impl Source {
    pub(super) fn id(&self) -> String {
        match self {
            Self::World(world) => format!("world-{:08x}", world.fingerprint()),
            Self::Schematic(schematic) => format!("schematic-{:08x}", schematic.fingerprint()),
        }
    }

    pub(super) fn spawn(&self) -> Option<Spawn> {
        match self {
            Self::World(world) => world.spawn(),
            Self::Schematic(schematic) => Some(schematic.spawn()),
        }
    }

    pub(super) fn read(
        &self,
        area: Area,
        known: &dyn Fn(&str) -> bool,
        each: &mut dyn FnMut(Chunk),
    ) -> Summary {
        match self {
            Self::World(world) => world.read(area, known, each),
            Self::Schematic(schematic) => schematic.read(area, known, each),
        }
    }
}

/// `None` if it is missing or empty.
pub(super) fn folder(world: &World) -> Option<PathBuf> {
    let folder = world.resource::<Folder>().path().join(PATH);
    let is_empty = fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none());
    (folder.exists() && !is_empty).then_some(folder)
}

pub(super) fn find(world: &World, loader: &Loader<'_>) -> Save {
    // A reload builds no lobby, and must not hold the tick up for a large schematic.
    let folder =
        folder(world).filter(|_| !world.contains_resource::<Terrain>() && !crate::files::is_trial(world));
    Save(folder.and_then(|folder| open(&folder, &loader.context().report)))
}

fn open(folder: &Path, report: &Report) -> Option<Source> {
    let shown = |name: &str| format!("{PATH}/{name}");
    match (keyfall_anvil::World::open(folder), schematics(folder).as_slice()) {
        (Ok(world), unused) => {
            if let Some(name) = unused.first() {
                report.warn(&shown(name), format!("this is not used, since {PATH} holds a world too"));
            }
            return Some(Source::World(world));
        }
        (Err(OpenError::NoRegions { .. }), [name]) => match Schematic::open(&folder.join(name)) {
            Ok(schematic) => return Some(Source::Schematic(Box::new(schematic))),
            Err(error) => report.error(&shown(name), error.to_string()),
        },
        (Err(OpenError::NoRegions { .. }), [first, second, ..]) => {
            report.error(
                PATH,
                format!("{first} and {second} are both schematics; keep only one of them there"),
            );
        }
        (Err(error @ OpenError::NoRegions { .. }), []) => {
            report.error(PATH, format!("{error}, and for a WorldEdit .schem file"));
        }
        (Err(error), _) => report.error(PATH, error.to_string()),
    }
    None
}

/// The names of the files with the best extension that any has. A download often holds one build in each format.
fn schematics(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
    // macOS puts a hidden `._` file beside each that it copies.
    let mut names: Vec<String> = files
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'))
        .collect();
    names.sort();
    let has = |name: &str, wanted: &str| {
        Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
    };
    let best = EXTENSIONS.into_iter().find(|wanted| names.iter().any(|name| has(name, wanted)));
    names.retain(|name| best.is_some_and(|best| has(name, best)));
    names
}
