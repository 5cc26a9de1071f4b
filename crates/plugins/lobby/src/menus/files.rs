//! The menus that need no plugin to fill them, and `keyfall:open`.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Values, suggest};
use keyfall_host::HostApp;
use keyfall_host::files::Loader;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

const OPEN: &str = "keyfall:open";
const OWNERS_MAX: usize = 256;
const SHIPPED: [(&str, &str); 3] = [
    ("menus/cosmetics.yml", include_str!("../../../../../menus/cosmetics.yml")),
    ("menus/rules.yml", include_str!("../../../../../menus/rules.yml")),
    ("menus/servers.yml", include_str!("../../../../../menus/servers.yml")),
];

pub(super) struct FilesPlugin;

impl Plugin for FilesPlugin {
    fn build(&self, app: &mut App) {
        for (path, contents) in SHIPPED {
            app.add_default_file(path, contents);
        }
        app.add_config(|_, loader| Menus::load(loader))
            .add_config_check(|world, loader| {
                super::check_calls(loader, OPEN, |name| world.resource::<Menus>().check(loader, name));
            })
            .add_action(OPEN, |world, player, arguments| {
                arguments.first().is_some_and(|name| open(world, player, name))
            });
    }
}

/// By their [`key`].
#[derive(Resource)]
pub(super) struct Menus(BTreeMap<String, Arc<Plain>>);

impl Menus {
    fn load(loader: &Loader<'_>) -> Self {
        let (owners, report) = (loader.owners_menus(), &loader.context().report);
        if let Some(extra) = owners.get(OWNERS_MAX) {
            report.error(extra, format!("you can add at most {OWNERS_MAX} menus; remove some"));
        }
        let mut menus = BTreeMap::new();
        let shipped = SHIPPED.iter().map(|(path, _)| *path);
        for path in shipped.chain(owners.iter().take(OWNERS_MAX).map(String::as_str)) {
            if menus.insert(key(path), Arc::new(Plain(loader.menu(path)))).is_some() {
                report.error(path, format!("another file is the menu {:?} too; rename one", key(path)));
            }
        }
        Self(menus)
    }

    /// Says why `name` cannot be opened, if it cannot.
    pub(super) fn check(&self, loader: &Loader<'_>, name: &str) -> Result<(), String> {
        let name = key(name);
        let path = format!("menus/{name}.yml");
        match self.0.get(&name) {
            Some(menu) if menu.0.has_sections() => Err(format!(
                "{path} has a list, which only a plugin can fill; put its buttons under \"items\""
            )),
            Some(_) => Ok(()),
            None if loader.folder().read(&path).is_ok() => Err(format!(
                "{path} is a plugin's file or in a plugin's folder, and only that plugin can fill it; \
                 use the plugin's own action or command"
            )),
            None => Err(format!("no menu {path}{}", suggest(&name, self.0.keys().map(String::as_str)))),
        }
    }
}

/// A menu's name however it is written: `menus/Rules.yml` is `rules`.
fn key(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let name = name.strip_prefix("menus/").unwrap_or(&name);
    name.strip_suffix(".yml").or(name.strip_suffix(".yaml")).unwrap_or(name).to_owned()
}

struct Plain(Menu);

impl Screen for Plain {
    fn menu(&self) -> &Menu {
        &self.0
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        Contents::new(Values::new().with("player", player.name()))
    }
}

/// Returns false if there is no such menu.
pub(crate) fn open(world: &mut World, player: Entity, name: &str) -> bool {
    let Some(menu) = world.resource::<Menus>().0.get(&key(name)).cloned() else { return false };
    menus::open(world, player, menu);
    true
}

/// Whether a player has one of these menus open.
pub(crate) fn is_open(world: &World, player: Entity) -> bool {
    menus::showing::<Plain>(world, player).is_some()
}
