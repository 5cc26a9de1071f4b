//! Scripts' menus, and `script:run`, with which any menu calls a script.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, suggest};
use keyfall_host::chat;
use keyfall_host::files::Loader;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use serde_json::json;
use valence::prelude::*;

use crate::load::Config;
use crate::protocol::ShownValues;
use crate::{commands, events, live, text};

pub(crate) const ACTION: &str = "script:run";

/// The tick cannot ask a script, so it shows what the script gave when it opened the menu.
struct Filled(Arc<Menu>, Contents);

impl Screen for Filled {
    fn menu(&self) -> &Menu {
        &self.0
    }

    fn contents(&self, _: Player<'_>) -> Contents {
        self.1.clone()
    }
}

pub(crate) fn open(
    world: &mut World,
    player: Uuid,
    menu: &Arc<Menu>,
    values: &ShownValues,
    sections: &[(String, Vec<ShownValues>)],
) {
    let Some(reader) = Player::with_uuid(world, player) else { return };
    let bind = |values| text::bind(values, &world.resource::<Config>().theme, Some(reader));
    let mut contents = Contents::new(bind(values));
    for (section, rows) in sections {
        let rows = rows.iter().map(bind).map(|values| {
            Row::new(values.get("template").map_or("item".to_owned(), ToString::to_string), values)
        });
        contents = contents.with_rows(section, rows.collect());
    }
    menus::open(world, reader.entity(), Arc::new(Filled(menu.clone(), contents)));
}

pub(crate) fn run_action(world: &mut World, player: Entity, words: &[String]) -> bool {
    let Some((name, args)) = words.split_first() else { return false };
    let name = name.to_lowercase();
    let mut scripts = live::all(world).iter().map(|running| &running.script);
    let found = scripts.find_map(|script| Some((script.clone(), *script.declared.actions.get(&name)?)));
    let Some(((script, handler), clicker)) = found.zip(events::who(world, player)) else { return false };
    let Some(running) = live::running(world, &script) else {
        chat::tell(world, player, &commands::stopped(world, &script));
        return false;
    };
    running.post(&json!(["call", handler, { "player": clicker, "args": args }]));
    true
}

pub(crate) fn check_calls(world: &World, loader: &Loader<'_>) {
    let scripts = &world.resource::<Config>().scripts;
    let known = || scripts.iter().flat_map(|script| script.declared.actions.keys()).map(String::as_str);
    for call in loader.calls_of(ACTION) {
        let name = call.arguments.first().map_or(String::new(), |name| name.to_lowercase());
        if !name.contains('%') && !known().any(|known| known == name) {
            call.place.warn(format!("no script has an action {name:?}{}", suggest(&name, known())));
        }
    }
}
