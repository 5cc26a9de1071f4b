//! The screen on which an admin edits a loot table.
//!
//! Edits go to a draft, which is a component of the admin. It outlasts a closed window, and nothing is live
//! before it is saved.

mod actions;
mod file;
mod questions;
mod screens;

use std::sync::Arc;

use keyfall_config::{Menu, Styled, Values};
use keyfall_core::loot::LootType;
use valence::prelude::*;

use self::file::Place;
use super::{Reading, Table};
use crate::app::HostApp;
use crate::files::{Loader, Messages};
use crate::players::Player;
use crate::{chat, prompts};

const TABLE_MENU: &str = "menus/editor/table.yml";
const LINE_MENU: &str = "menus/editor/line.yml";
const CHOICE_MENU: &str = "menus/editor/choice.yml";

pub(crate) struct EditorPlugin;

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(TABLE_MENU, include_str!("../../../../../menus/editor/table.yml"))
            .add_default_file(LINE_MENU, include_str!("../../../../../menus/editor/line.yml"))
            .add_default_file(CHOICE_MENU, include_str!("../../../../../menus/editor/choice.yml"))
            .add_default_file("messages/en/editor.yml", include_str!("../../../../../messages/en/editor.yml"))
            .add_default_file("messages/es/editor.yml", include_str!("../../../../../messages/es/editor.yml"))
            .add_config(Files::load);
        actions::add(app);
    }
}

#[derive(Resource)]
struct Files {
    table: Arc<Menu>,
    line: Arc<Menu>,
    choice: Arc<Menu>,
    messages: Messages,
}

impl Files {
    fn load(_: &World, loader: &Loader<'_>) -> Self {
        let [table, line, choice] =
            [TABLE_MENU, LINE_MENU, CHOICE_MENU].map(|path| Arc::new(loader.menu(path)));
        Self { table, line, choice, messages: loader.messages(&["editor"], &[]) }
    }
}

/// An editor for one table, ready to [`open`](Self::open). Whoever may use it can add console commands.
#[derive(Clone)]
pub struct Editor {
    table: Table,
    title: Styled,
    types: Vec<LootType>,
    reading: Reading,
    place: Option<Place>,
    permission: Option<String>,
    on_save: Arc<dyn Fn(&mut World, Table) + Send + Sync>,
}

impl Editor {
    /// An editor that adds items and commands. `on_save` is given the edited table, to put it into use.
    pub fn new(table: Table, on_save: impl Fn(&mut World, Table) + Send + Sync + 'static) -> Self {
        Self {
            table,
            title: Styled::default(),
            types: vec![LootType::Item, LootType::Command],
            reading: Reading::default(),
            place: None,
            permission: None,
            on_save: Arc::new(on_save),
        }
    }

    /// What the screen calls the table.
    #[must_use]
    pub fn title(self, title: Styled) -> Self {
        Self { title, ..self }
    }

    /// The kinds of line that can be added or pasted.
    #[must_use]
    pub fn types(self, types: &[LootType]) -> Self {
        Self { types: types.to_vec(), ..self }
    }

    /// How the plugin draws from the table, so that the screen shows the true chances.
    #[must_use]
    pub fn reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// Makes a save write the list under `keys` in this file first. The file keeps its comments and the lines
    /// that cannot be read. A save is refused if the list no longer holds the table that was opened.
    #[must_use]
    pub fn saving_to(self, path: &str, keys: &[&str]) -> Self {
        let place = Place { path: path.to_owned(), keys: keys.iter().map(ToString::to_string).collect() };
        Self { place: Some(place), ..self }
    }

    /// Refuses a save by a player who has lost this node since they opened the editor.
    #[must_use]
    pub fn permission(self, node: &str) -> Self {
        Self { permission: Some(node.to_owned()), ..self }
    }

    /// Shows the editor. A player who left unsaved changes to the same table in the same file gets them back.
    pub fn open(self, world: &mut World, player: Entity) {
        if Player::get(world, player).is_none() {
            return;
        }
        prompts::withdraw(world, player);
        let earlier = world.entity_mut(player).take::<Session>().filter(Session::has_changes);
        let is_same = |earlier: &Editor| {
            self.place.is_some()
                && earlier.place == self.place
                && earlier.table.written() == self.table.written()
        };
        let draft = match earlier {
            Some(earlier) if is_same(&earlier.editor) => {
                tell(world, player, "resumed", Values::new());
                earlier.draft
            }
            Some(earlier) => {
                tell(world, player, "set-aside", Values::new().with("title", earlier.editor.title));
                world.entity_mut(player).insert(Clipboard(earlier.draft));
                self.table.clone()
            }
            None => self.table.clone(),
        };
        world.entity_mut(player).insert(Session { editor: self, draft });
        screens::show_table(world, player);
    }
}

#[derive(Component)]
struct Session {
    editor: Editor,
    draft: Table,
}

impl Session {
    fn has_changes(&self) -> bool {
        self.draft.lines != self.editor.table.lines
    }
}

/// The table that a player last copied.
#[derive(Component)]
struct Clipboard(Table);

fn tell(world: &mut World, player: Entity, key: &'static str, values: Values) {
    let phrase = world.resource::<Files>().messages.phrase(key, values);
    chat::tell(world, player, &phrase);
}
