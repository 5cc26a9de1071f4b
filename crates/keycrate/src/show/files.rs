//! Finds the menu that a crate uses: its own if it has one, or else the one that crates share.

use keyfall_config::Menu;
use keyfall_host::files::Loader;
use keyfall_host::scene::Layout;

use crate::plugin::Spec;

/// What an [`Opening`](super::Opening) is read from, for one crate.
pub struct OpeningFiles<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) loader: &'a Loader<'a>,
    /// How many rewards the crate has.
    pub(crate) rewards: usize,
}

impl<'a> OpeningFiles<'a> {
    /// The load that is running.
    pub fn loader(&self) -> &'a Loader<'a> {
        self.loader
    }

    /// `<name>.yml` among the crate's own menus, or else `menus/openings/<name>.yml`, which the plugin ships.
    pub fn menu(&self, name: &str) -> Menu {
        self.menu_over(name, &shared(name), &[])
    }

    /// As [`menu`](Self::menu), with a warning unless each of the `sections` has that many slots.
    pub fn menu_with_slots(&self, name: &str, sections: &[(&str, usize)]) -> Menu {
        self.menu_over(name, &shared(name), sections)
    }

    /// The crate's own menu of that name, or else the one at `shared`.
    pub(crate) fn menu_over(&self, name: &str, shared: &str, sections: &[(&str, usize)]) -> Menu {
        let path = self.path(name, shared);
        let (menu, file) = (self.loader.menu(&path), self.loader.document(&path));
        if self.loader.folder().shipped(&path).is_none() {
            Menu::warn_unused(&file.root(), &self.loader.shipped(shared).root(), &[]);
        }
        for &(section, cells) in sections {
            let slots = menu.section(section).map_or(0, |section| section.slots().len());
            if slots != cells && !file.is_broken() {
                file.root().get("sections").get(section).warn(format!(
                    "sections.{section} needs {cells} slots and has {slots}; delete the file to get the shipped one"
                ));
            }
        }
        menu
    }

    /// Reads a scene's style, of which the crate's own file needs only the keys that differ.
    pub(crate) fn layout<T>(&self, name: &str, read: impl FnOnce(&Layout<'_>) -> T) -> T {
        let shared = self.spec.menu_path(name);
        Layout::load_over(self.loader, &self.path(name, &shared), &shared, read)
    }

    fn path(&self, name: &str, shared: &str) -> String {
        let (own, folder) = (self.spec.own_menu_path(name), self.loader.folder());
        let is_shipped = folder.shipped(&own).is_some();
        // A shipped file in an owner's crate's folder is another's: a crate can be called `spatial`.
        let exists =
            if is_shipped { self.spec.own_file.is_none() } else { folder.path().join(&own).is_file() };
        if exists { own } else { shared.to_owned() }
    }
}

fn shared(name: &str) -> String {
    format!("menus/openings/{name}.yml")
}
