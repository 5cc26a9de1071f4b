//! Turns a catalogue into a crate on the server.

use std::marker::PhantomData;
use std::sync::Arc;

use keyfall_core::CrateId;
use keyfall_host::HostApp;
use valence::prelude::*;

use crate::catalogue::{Catalogue, Source};
use crate::crates::{self, Registered};
use crate::{
    bound, commands, key_item, opening, own, placeholders, playback, preview, question, reports, shop, show,
};

/// The files of a crate whose plugin ships none of its own. `CRATE_ID` is filled in.
pub(crate) const DEFAULT_CONFIG: &str = include_str!("../defaults/config.yml");
const DEFAULT_QUESTION: &str = include_str!("../defaults/crate.yml");
const DEFAULT_REELS: &str = include_str!("../defaults/crate_open.yml");
const DEFAULT_SCENE: &str = include_str!("../defaults/spatial.yml");
const MENUS: [&str; 2] = ["crate", "crate_open"];

/// Adds one crate, whose rewards come from `C`.
///
/// With nothing but the id `hats`, it reads `config/hats/` and `menus/hats/`, answers to `/hats crate` and
/// `/hatsadmin`, offers menus `hats:crate` and `hats:crate_open`, and checks nodes under `hats.`.
pub struct CratePlugin<C> {
    spec: Spec,
    files: Vec<(&'static str, &'static str)>,
    catalogue: PhantomData<fn() -> C>,
}

/// What a crate is called in each place.
#[derive(Clone)]
pub(crate) struct Spec {
    pub(crate) id: CrateId,
    pub(crate) plugin_name: String,
    pub(crate) command: String,
    pub(crate) admin_command: String,
    /// The ids of the question and of the reel screen.
    pub(crate) menus: [&'static str; 2],
    pub(crate) alias: Option<&'static str>,
    pub(crate) read: fn(&Source<'_>) -> Arc<dyn Catalogue>,
    /// The one file of a crate that an owner defines. Such crates share their commands and menus.
    pub(crate) own_file: Option<String>,
    /// Where its blocks are kept, if its settings are in no file that could be edited.
    pub(crate) blocks_file: Option<String>,
}

impl Spec {
    pub(crate) fn own(id: CrateId, file: String, read: fn(&Source<'_>) -> Arc<dyn Catalogue>) -> Self {
        let (plugin_name, command, admin_command) =
            (format!("keyfall-{id}"), "crate".into(), "crateadmin".into());
        Self {
            id,
            plugin_name,
            command,
            admin_command,
            menus: MENUS,
            alias: None,
            read,
            own_file: Some(file),
            blocks_file: None,
        }
    }

    /// The player command without its aliases, which is also the namespace of the menu actions.
    pub(crate) fn namespace(&self) -> &str {
        self.command.split('|').next().unwrap_or_default()
    }

    pub(crate) fn node(&self, name: &str) -> String {
        match self.own_file {
            Some(_) => format!("keyfall.{name}.{}", self.id),
            None => format!("{}.{name}", self.plugin_name.to_lowercase()),
        }
    }

    pub(crate) fn config_path(&self) -> String {
        self.own_file.clone().unwrap_or_else(|| format!("config/{}/config.yml", self.id))
    }

    pub(crate) fn menu_path(&self, menu: &str) -> String {
        format!("menus/{}/{menu}.yml", if self.own_file.is_some() { "crates" } else { self.id.as_str() })
    }

    /// Where a menu lies that is for this crate alone.
    pub(crate) fn own_menu_path(&self, menu: &str) -> String {
        format!("menus/{}{}/{menu}.yml", if self.own_file.is_some() { "crates/" } else { "" }, self.id)
    }

    /// Its own file in each folder of messages, without `.yml`.
    pub(crate) fn messages_name(&self) -> String {
        format!("{}{}", if self.own_file.is_some() { "crates/" } else { "" }, self.id)
    }

    pub(crate) fn fill_in(&self, default: &str) -> String {
        default.replace("CRATE_ID", self.id.as_str())
    }
}

impl<C: Catalogue> CratePlugin<C> {
    /// A crate with this id, under which its keys and unlocks are stored.
    ///
    /// # Panics
    /// If the id is empty, longer than 64 characters, or holds a space, a comma or a colon.
    pub fn new(id: &'static str) -> Self {
        let id: CrateId = id.parse().unwrap_or_else(|error| panic!("{id:?} cannot be a crate's id: {error}"));
        let spec = Spec {
            plugin_name: id.to_string(),
            command: id.to_string(),
            admin_command: format!("{id}admin"),
            menus: MENUS,
            alias: None,
            read: |source| Arc::new(C::read(source)),
            own_file: None,
            blocks_file: None,
            id,
        };
        Self { spec, files: Vec::new(), catalogue: PhantomData }
    }

    /// Ships a file, by its path in the server folder. It may replace the crate's `config.yml` or a menu.
    #[must_use]
    pub fn file(mut self, path: &'static str, contents: &'static str) -> Self {
        self.files.push((path, contents));
        self
    }

    /// The name in the `exylia_crate_players` view and, in lower case, the start of every permission node.
    #[must_use]
    pub fn plugin_name(mut self, name: &str) -> Self {
        self.spec.plugin_name = name.to_owned();
        self
    }

    /// The commands for players and for admins, each with its aliases after `|`. The first name of the
    /// players' one is also the namespace of the menu actions.
    #[must_use]
    pub fn commands(mut self, players: &str, admins: &str) -> Self {
        (self.spec.command, self.spec.admin_command) = (players.to_owned(), admins.to_owned());
        self
    }

    /// The names of its two menus in `menus/<id>/`, without `.yml`: the one that asks how many to open, and the reels.
    /// They are `crate` and `crate_open` unless this is called.
    #[must_use]
    pub fn menus(mut self, question: &'static str, reels: &'static str) -> Self {
        self.spec.menus = [question, reels];
        self
    }

    /// Another word for `reward` in placeholders: with `hat`, `%hat%` and `%hat_name%` work too.
    #[must_use]
    pub fn placeholder_alias(mut self, alias: &'static str) -> Self {
        self.spec.alias = Some(alias);
        self
    }
}

impl<C: Catalogue> Plugin for CratePlugin<C> {
    fn build(&self, app: &mut App) {
        add_library(app);
        let spec = Arc::new(self.spec.clone());
        app.add_default_file(&spec.config_path(), spec.fill_in(DEFAULT_CONFIG));
        add_default_menus(app, &spec);
        for (path, contents) in &self.files {
            app.add_default_file(path, *contents);
        }
        add_actions(app, &spec);
        commands::add_for_crate(app, &spec);
        shop::add_for_crate(app, &spec);
        app.world.resource_mut::<Registered>().plugins.push(spec);
    }

    /// One catalogue type may serve several crates.
    fn is_unique(&self) -> bool {
        false
    }
}

pub(crate) fn add_library(app: &mut App) {
    if !app.is_plugin_added::<LibraryPlugin>() {
        app.add_plugins(LibraryPlugin);
    }
}

/// The menus of all crates that have no plugin of their own.
pub(crate) fn add_shared_menus(app: &mut App) {
    add_default_menus(app, &Spec::own("vote".parse().expect("a crate's id"), String::new(), own::read));
}

fn add_default_menus(app: &mut App, spec: &Spec) {
    for (menu, contents) in
        [(spec.menus[0], DEFAULT_QUESTION), (spec.menus[1], DEFAULT_REELS), ("spatial/crate", DEFAULT_SCENE)]
    {
        app.add_default_file(&spec.menu_path(menu), contents);
    }
}

/// `crates:ask`, `crates:open` and `crates:preview` take the crate as their first argument.
fn add_shared_actions(app: &mut App) {
    type Run = fn(&mut World, Entity, &CrateId, &[String]) -> bool;
    let actions: [(&str, Run); 3] = [
        ("crates:ask", |world, player, id, _| question::ask(world, player, id)),
        ("crates:open", open),
        ("crates:preview", |world, player, id, _| preview::show(world, player, id)),
    ];
    for (name, run) in actions {
        app.add_action(name, move |world, player, arguments| {
            let Some((id, rest)) = arguments.split_first() else { return false };
            id.parse().is_ok_and(|id| run(world, player, &id, rest))
        });
    }
}

fn open(world: &mut World, player: Entity, id: &CrateId, arguments: &[String]) -> bool {
    let amount = arguments.first().map_or(Ok(1), |amount| amount.parse());
    amount.is_ok_and(|amount| opening::begin(world, player, id, amount))
}

fn add_actions(app: &mut App, spec: &Spec) {
    let id = spec.id.clone();
    app.add_action(&format!("{}:crate", spec.namespace()), move |world, player, _| {
        question::ask(world, player, &id)
    });
    let id = spec.id.clone();
    app.add_action(&format!("{}:crate_open", spec.namespace()), move |world, player, arguments| {
        open(world, player, &id, arguments)
    });
}

/// What all crates share. The first [`CratePlugin`] adds it.
struct LibraryPlugin;

impl Plugin for LibraryPlugin {
    fn build(&self, app: &mut App) {
        add_shared_actions(app);
        placeholders::add(app);
        keyfall_host::inventory::guard_from_creative(app, key_item::is_legacy_key);
        app.init_resource::<Registered>()
            .init_resource::<preview::ServerWins>()
            .add_hook(preview::follow_limits)
            .add_default_file(preview::MENU, include_str!("../../../menus/preview.yml"))
            .add_default_file("messages/en/crates.yml", include_str!("../../../messages/en/crates.yml"))
            .add_default_file("messages/es/crates.yml", include_str!("../../../messages/es/crates.yml"))
            .lend_to_trials::<Registered>()
            .lend_to_trials::<show::Openings>()
            .add_config(crates::load)
            .add_config_check(crates::check)
            .add_hook(key_item::announce)
            .add_hook(playback::reveal_on_quit)
            .add_plugins((
                opening::OpeningPlugin,
                show::ShowPlugin,
                bound::BoundBlocksPlugin,
                commands::CommandsPlugin,
                reports::ReportsPlugin,
                shop::ShopPlugin,
            ));
    }
}
