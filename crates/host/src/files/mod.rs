//! The server folder: shipped defaults, and loading that is all or nothing.

mod folder;
mod generators;
mod list;
mod loader;
mod messages;
mod reload;
mod staging;
mod unread;

use std::path::PathBuf;

use keyfall_config::{Menu, Picture, Report, Values};
use keyfall_core::{CrateId, Keys};
use valence::prelude::*;

pub use self::folder::Folder;
pub(crate) use self::folder::read_bounded;
pub use self::generators::Texts;
pub use self::loader::Loader;
pub use self::messages::{Messages, Phrase};
pub use self::reload::Reloaded;
#[doc(hidden)]
pub use self::reload::reload;
pub(crate) use self::staging::Loaders;
pub use self::staging::Stakes;
use crate::HostApp;
use crate::settings::{self, Settings};

pub(crate) struct FilesPlugin;

impl Plugin for FilesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Loaders>()
            .add_default_file(settings::PATH, include_str!("../../../../config/server.yml"))
            .add_default_file("messages/en/server.yml", include_str!("../../../../messages/en/server.yml"))
            .add_default_file("messages/es/server.yml", include_str!("../../../../messages/es/server.yml"))
            .add_config(|_, loader| loader.settings().clone())
            .add_config(|_, loader| ServerMessages(loader.messages(&["server"], &[])));
        for (path, contents) in generators::SHIPPED {
            app.add_default_file(path, contents);
        }
    }
}

#[derive(Resource)]
struct ServerMessages(Messages);

pub(crate) fn server_messages(world: &World) -> &Messages {
    &world.resource::<ServerMessages>().0
}

/// One of the host's own messages.
pub(crate) fn server_phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    server_messages(world).phrase(key, values)
}

/// A crate, as far as logins and the database need to know it.
pub(crate) struct DeclaredCrate {
    pub(crate) id: CrateId,
    pub(crate) plugin: String,
    pub(crate) start_keys: Keys,
    pub(crate) key: Picture,
}

#[derive(Resource)]
pub(crate) struct CrateList(pub(crate) Vec<DeclaredCrate>);

pub(crate) fn load(world: &mut World) -> Report {
    let loader = Loader::new(world);
    // Those that no text uses are checked too.
    loader.generators();
    let staged = staging::stage(world, &loader);
    loader.warn_of_unread_files();
    let (report, crates) = loader.finish();
    if !report.has_errors() {
        world.insert_resource(CrateList(crates));
        staging::install(staged, world);
    }
    report
}

pub(crate) fn read_settings(world: &World) -> Result<Settings, Report> {
    let loader = Loader::new(world);
    let settings = loader.settings().clone();
    let (report, _) = loader.finish();
    if report.has_errors() { Err(report) } else { Ok(settings) }
}

pub(crate) fn check_menus(world: &World, paths: &[PathBuf]) -> Report {
    let loader = Loader::new(world);
    for path in paths {
        let _: Menu = loader.outside_menu(path);
    }
    loader.finish().0
}
