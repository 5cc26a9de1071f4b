//! The server folder: shipped defaults, and loading that is all or nothing.

mod folder;
mod generators;
mod list;
mod loader;
mod messages;
mod reload;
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
use crate::settings::{self, Settings};
use crate::{HostApp, remote};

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

type Install = Box<dyn FnOnce(&mut World)>;

#[derive(Resource, Default)]
pub(crate) struct Loaders(Vec<Box<dyn Fn(&World, &Loader<'_>) -> Install + Send + Sync>>);

impl Loaders {
    pub(crate) fn add<R: Resource>(&mut self, load: fn(&World, &Loader<'_>) -> R) {
        self.0.push(Box::new(move |world, loader| {
            let resource = load(world, loader);
            Box::new(|world| world.insert_resource(resource))
        }));
    }
}

pub(crate) fn load(world: &mut World) -> Report {
    let loader = Loader::new(world);
    // Those that no text uses are checked too.
    loader.generators();
    let installs: Vec<Install> =
        world.resource::<Loaders>().0.iter().map(|load| load(world, &loader)).collect();
    loader.warn_of_unread_files();
    let server = loader.document(settings::PATH);
    let (report, crates) = loader.finish();
    if !report.has_errors() {
        world.insert_resource(CrateList(crates));
        installs.into_iter().for_each(|install| install(world));
        // These are commands, which mean something only once the crates that they name are live.
        remote::check_vote_rewards(world, &server.root().get("votifier"));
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
