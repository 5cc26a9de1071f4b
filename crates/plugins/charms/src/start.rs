//! The menu that a player without a character sees first: ready-made ones, and the way to the form.

use std::sync::Arc;

use keyfall_characters::{Input, ReadyMade};
use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_host::files::Phrase;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::actions::Press;
use crate::catalogue::{Game, lines};
use crate::profile::Profile;
use crate::{editing, form};

pub(crate) const PATH: &str = "menus/charms/start.yml";
/// Its rows ask for a template named after their preset.
pub(crate) const SECTION: &str = "presets";

pub(crate) struct Start(Arc<Game>);

/// A framework without ready-made characters begins at the form.
pub(crate) fn open(world: &mut World, press: &Press) -> Result<(), Phrase> {
    if press.game.framework.ready_made().is_empty() {
        return form::open(world, press);
    }
    menus::open(world, press.player, Arc::new(Start(press.game.clone())));
    Ok(())
}

/// `charms:preset <id>`
pub(crate) fn choose(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (game, Some(player)) = (&*press.game, Player::get(world, press.player)) else { return Ok(()) };
    let profile = Profile::of(game, player)?;
    let chosen = game.framework.ready_made().iter().find(|it| it.id == press.argument(0));
    // They may have made a character on another hub since this menu opened.
    let Some(chosen) = chosen.filter(|_| profile.character.is_none()) else {
        return Err(game.phrase("stale", Values::new()));
    };
    editing::store(world, press, &profile, &chosen.inputs)
}

impl Start {
    fn row(&self, player: Player<'_>, preset: &ReadyMade) -> Row {
        let (game, framework) = (&*self.0, &self.0.framework);
        let is_method =
            |input: &Input| framework.pools().iter().any(|it| it.method_input.as_ref() == Some(&input.id));
        let inputs = framework.inputs().iter().filter(|input| !is_method(input)).filter_map(|input| {
            let values = Values::new()
                .with("label", game.label(player, &input.label))
                .with("value", preset.inputs.get(&input.id)?.to_string());
            Some(game.phrase("sheet-field", values).render_for(player))
        });
        let values = Values::new()
            .with("preset", &preset.id)
            .with("name", game.label(player, &preset.name))
            .with("inputs", lines(inputs));
        Row::new(preset.id.clone(), values)
    }
}

impl Screen for Start {
    fn menu(&self) -> &Menu {
        &self.0.start
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let framework = &self.0.framework;
        let rows = framework.ready_made().iter().map(|preset| self.row(player, preset)).collect();
        let values = Values::new().with("framework", self.0.label(player, framework.name()));
        Contents::new(values).with_rows(SECTION, rows)
    }
}
