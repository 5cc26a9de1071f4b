//! The table, one of its lines, and a choice of items or currencies.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_core::loot::LootType;
use keyfall_core::{Currency, Item, Stack};
use valence::prelude::*;

use super::{Clipboard, Files, Session};
use crate::loot::rows::describe;
use crate::menus::{self, Screen};
use crate::players::Player;

const SECTION: &str = "main";

fn session(player: Player<'_>) -> Option<&Session> {
    player.world().get(player.entity())
}

fn values(player: Player<'_>, session: &Session) -> Values {
    let copied = player.world().get::<Clipboard>(player.entity()).map_or(0, |it| it.0.lines.entries.len());
    let takes = |kind| session.editor.types.contains(&kind);
    Values::new()
        .with("title", session.editor.title.clone())
        .with("lines", session.draft.lines.entries.len())
        .with("changed", session.has_changes())
        .with("copied", copied)
        .with("takes_items", takes(LootType::Item))
        .with("takes_commands", takes(LootType::Command))
        .with("takes_money", takes(LootType::Economy))
}

/// The whole draft, or one line of it.
pub(super) struct Lines {
    menu: Arc<Menu>,
    pub(super) only: Option<usize>,
}

impl Screen for Lines {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let Some(session) = session(player) else { return Contents::default() };
        let (mut values, mut rows) = (values(player, session), session.draft.rows(session.editor.reading));
        if let Some(line) = self.only {
            rows = rows.into_iter().skip(line).take(1).collect();
            values.extend(&session.draft.lines.entries.get(line).map(describe).unwrap_or_default());
        }
        Contents::new(values).with_rows(SECTION, rows)
    }

    fn item(&self, player: Player<'_>, values: &Values) -> Option<Stack> {
        session(player)?.draft.pictured(values)
    }
}

pub(super) fn show_table(world: &mut World, player: Entity) {
    let menu = world.resource::<Files>().table.clone();
    menus::open(world, player, Arc::new(Lines { menu, only: None }));
}

pub(super) fn show_line(world: &mut World, player: Entity, line: usize) {
    let menu = world.resource::<Files>().line.clone();
    menus::open(world, player, Arc::new(Lines { menu, only: Some(line) }));
}

#[derive(Clone)]
pub(super) enum Choice {
    Item(Item, u32),
    Currency(Currency),
}

/// What a line could pay.
pub(super) struct Choices {
    menu: Arc<Menu>,
    /// The line that is changed; `None` for a new one.
    pub(super) line: Option<usize>,
    pub(super) choices: Vec<Choice>,
}

impl Screen for Choices {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let row = |(index, choice): (usize, &Choice)| {
            let values = Values::new().with("choice", index);
            match choice {
                Choice::Item(..) => Row::new("item", values),
                Choice::Currency(currency) => Row::new("money", values.with("currency", currency.as_str())),
            }
        };
        let kind = if matches!(self.choices.first(), Some(Choice::Currency(_))) { "money" } else { "item" };
        let values = session(player).map(|session| values(player, session)).unwrap_or_default();
        Contents::new(values.with("type", kind))
            .with_rows(SECTION, self.choices.iter().enumerate().map(row).collect())
    }

    fn item(&self, _: Player<'_>, values: &Values) -> Option<Stack> {
        match self.choices.get(values.index("choice")?)? {
            Choice::Item(item, count) => Some(Stack::shown(item, *count)),
            Choice::Currency(_) => None,
        }
    }
}

pub(super) fn show_choices(world: &mut World, player: Entity, line: Option<usize>, choices: Vec<Choice>) {
    let menu = world.resource::<Files>().choice.clone();
    menus::open(world, player, Arc::new(Choices { menu, line, choices }));
}
