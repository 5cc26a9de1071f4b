//! `messages/<language>/menus.yml`: the lines of menus, each with its translation.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{ByLanguage, Document, Menu};

use super::Loader;
use crate::players::Player;

type Lines = HashMap<String, String>;

/// The translations that menus are drawn with. A plugin needs them only for words that it puts into a menu itself.
#[derive(Clone)]
pub struct MenuLines(Arc<ByLanguage<Lines>>);

impl MenuLines {
    /// The translation of a whole line in a player's language, or else the line itself.
    pub fn translate<'a>(&'a self, reader: Player<'_>, line: &'a str) -> &'a str {
        self.0.get(reader.locale()).and_then(|lines| lines.get(line)).map_or(line, String::as_str)
    }

    /// What `read` makes of some lines, in each language.
    pub(crate) fn each<T>(&self, lines: &[&str], read: impl Fn(&str) -> T) -> ByLanguage<T> {
        self.0.map(|known| {
            let translated: Vec<&str> =
                lines.iter().map(|&line| known.get(line).map_or(line, String::as_str)).collect();
            read(&translated.join("\n"))
        })
    }

    pub(super) fn load(loader: &Loader<'_>) -> Self {
        let read = |language: String| {
            let path = format!("messages/{language}/menus.yml");
            // An owner's copy from an earlier release lacks the lines of newer menus.
            let mut lines = read_lines(&loader.shipped(&path));
            if loader.folder().has(&path) {
                lines.extend(read_lines(&loader.document(&path)));
            }
            (language, lines)
        };
        let languages = loader.folder().languages().into_iter().map(read);
        Self(Arc::new(ByLanguage::new(languages, &loader.settings().language)))
    }

    pub(super) fn apply(&self, menu: Menu, file: &Document, is_action: &dyn Fn(&str) -> bool) -> Menu {
        menu.translated(file, &self.0, is_action)
    }
}

fn read_lines(file: &Document) -> Lines {
    let entries = file.root().entries().into_iter();
    entries.filter_map(|(line, translation)| Some((line, translation.line()?))).collect()
}
