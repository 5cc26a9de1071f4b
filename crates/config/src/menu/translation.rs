//! A menu in each language. Its file is read again with translated lines, so its layout is written only once.

use std::collections::HashMap;

use super::Menu;
use crate::{ByLanguage, Document};

/// The keys of a menu's file whose values players read.
const WORDED: [&str; 3] = ["title", "name", "lore"];

#[derive(Debug, Default)]
pub(super) struct Translations {
    menus: Vec<Menu>,
    /// Each language's form: 0 is the menu as it is written, and the others count `menus` from 1.
    forms: ByLanguage<usize>,
}

impl Menu {
    /// Adds a form for each language that translates any line of `file`, which this menu was read from.
    #[doc(hidden)]
    #[must_use]
    pub fn translated(
        self,
        file: &Document,
        lines: &ByLanguage<HashMap<String, String>>,
        is_action: &dyn Fn(&str) -> bool,
    ) -> Self {
        let mut menus = Vec::new();
        let forms = lines.map(|lines| {
            let Some(reworded) = file.reworded(&WORDED, lines) else { return 0 };
            menus.push(Self::read_with_actions(&reworded.root(), &is_action));
            menus.len()
        });
        Self { translations: Translations { menus, forms }, ..self }
    }

    /// This menu in the words for a locale such as `es_mx`. Its slots and actions are the same.
    pub fn for_locale(&self, locale: &str) -> &Self {
        let translation = self.form_for(locale).checked_sub(1);
        translation.and_then(|index| self.translations.menus.get(index)).unwrap_or(self)
    }

    /// How many differently worded forms it has, the one in its file included.
    pub fn form_count(&self) -> usize {
        self.translations.menus.len() + 1
    }

    /// Which of them a locale gets, counted from 0. Players of one form can share what is drawn from it.
    pub fn form_for(&self, locale: &str) -> usize {
        self.translations.forms.get(locale).copied().unwrap_or(0)
    }
}
