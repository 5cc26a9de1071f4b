//! The character sheet: each derived value with where it comes from, and the charms that are worn and carried.

use std::sync::Arc;

use keyfall_characters::{Field, Origin, Sheet};
use keyfall_config::{Contents, Menu, Row, Styled, Values};
use keyfall_core::{Item, Stack};
use keyfall_host::files::Phrase;
use keyfall_host::inventory;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::actions::Press;
use crate::catalogue::{Game, carried, lines};
use crate::profile::{self, Profile};
use crate::standing::{STATS, Standing};
use crate::{WORN, start};

pub(crate) const PATH: &str = "menus/charms/sheet.yml";

struct SheetMenu(Arc<Game>);

/// `charms:character`: the sheet, or the first menu for a player who has no character yet.
pub(crate) fn open(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let Some(player) = Player::get(world, press.player) else { return Ok(()) };
    if Profile::of(&press.game, player).is_ok_and(|profile| profile.character.is_none()) {
        return start::open(world, press);
    }
    show(world, press.player);
    Ok(())
}

pub(crate) fn show(world: &mut World, player: Entity) {
    let screen = Arc::new(SheetMenu(Game::live(world)));
    menus::open(world, player, screen);
}

impl Screen for SheetMenu {
    fn menu(&self) -> &Menu {
        &self.0.sheet
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let (game, world, blank) = (&*self.0, player.world(), Sheet::default());
        let standing = world.get::<Standing>(player.entity()).map_or(Ok(&blank), |it| it.sheet.as_ref());
        let page = Page { game, player, sheet: standing.unwrap_or(&blank) };
        let (inputs, derived): (Vec<_>, Vec<_>) =
            page.sheet.fields.iter().partition(|it| it.origin == Origin::Input);
        let fields = match standing {
            Ok(_) => derived.into_iter().map(|field| page.field_row(field)).collect(),
            Err(problem) => {
                vec![Row::new("problem", Values::new().with("problem", problem.render_for(player)))]
            }
        };

        let (worn, room) = (profile::worn(player), game.framework.list(WORN).map_or(0, |list| list.max));
        let place = |index| match worn.get(index) {
            Some(item) => page.charm_row(item, Values::new().with("place", index)),
            None => Row::new("empty", Values::new()),
        };
        let carried = inventory::of(world, player.entity()).into_iter().flat_map(carried);
        let carried = carried.map(|(slot, item)| page.charm_row(item, Values::new().with("slot", slot)));

        let is_method =
            |id: &String| game.framework.pools().iter().any(|it| it.method_input.as_ref() == Some(id));
        let inputs =
            inputs.into_iter().filter(|field| !is_method(&field.id)).flat_map(|it| page.source(&it.id));
        let values = Values::new()
            .with("framework", game.label(player, game.framework.name()))
            .with("player", player.name())
            .with("inputs", lines(inputs))
            .with("worn", worn.len())
            .with("worn_max", room);
        Contents::new(values)
            .with_rows("fields", fields)
            .with_rows("worn", (0..room.max(worn.len())).map(place).collect())
            .with_rows("carried", carried.collect())
    }

    fn item(&self, player: Player<'_>, values: &Values) -> Option<Stack> {
        match values.index("place") {
            Some(place) => Some(Stack::shown(profile::worn(player).get(place)?, 1)),
            None => inventory::of(player.world(), player.entity())?.slot(values.index("slot")?).cloned(),
        }
    }
}

/// The sheet of one player at one moment.
struct Page<'a> {
    game: &'a Game,
    player: Player<'a>,
    sheet: &'a Sheet,
}

impl Page<'_> {
    /// A field that is a stat shows the value that counts, which may be at a limit.
    fn field_row(&self, field: &Field) -> Row {
        let mut sources = match &field.origin {
            Origin::Rule { reads } => reads.iter().flat_map(|id| self.source(id)).collect(),
            Origin::Start | Origin::Input => vec![self.word("sheet-start", Values::new())],
        };
        let mut value = field.value.to_string();
        if let Some(((_, stat), number)) =
            STATS.iter().find(|(id, _)| *id == field.id).zip(field.value.number())
        {
            value = stat.nearest(number).to_string();
            if f64::from(stat.nearest(number)) != number.round() {
                sources.push(self.word("sheet-limit", Values::new().with("value", field.value.to_string())));
            }
        }
        let values = Values::new().with("label", self.label(&field.id)).with("value", value);
        Row::new(field.id.clone(), values.with("sources", lines(sources)))
    }

    /// A line for a field or a modifier, and one for each charm that feeds it.
    fn source(&self, id: &str) -> Vec<Styled> {
        let line = |key, label: &str, value: String| {
            self.word(key, Values::new().with("label", label).with("value", value))
        };
        let Some(stacked) = self.sheet.modifier(id) else {
            return Vec::from_iter(
                self.sheet.value(id).map(|it| line("sheet-field", &self.label(id), it.to_string())),
            );
        };
        let charms = stacked.contributions.iter().filter_map(|it| {
            Some(line(
                "sheet-charm",
                &self.game.framework.preset(&it.preset)?.name,
                format!("{:+}", it.amount),
            ))
        });
        [line("sheet-field", &self.label(id), format!("{:+}", stacked.value))]
            .into_iter()
            .chain(charms)
            .collect()
    }

    /// A schema has no label for a derived field, so its id has to do.
    fn label(&self, id: &str) -> String {
        let framework = &self.game.framework;
        let label = framework.input(id).map(|it| &it.label).or(framework.modifier(id).map(|it| &it.label));
        label.map_or_else(|| id.replace('_', " "), |label| self.game.label(self.player, label).to_owned())
    }

    fn charm_row(&self, item: &Item, values: Values) -> Row {
        Row::new(if self.game.preset(item).is_some() { "item" } else { "retired" }, values)
    }

    fn word(&self, key: &'static str, values: Values) -> Styled {
        self.game.phrase(key, values).render_for(self.player)
    }
}
