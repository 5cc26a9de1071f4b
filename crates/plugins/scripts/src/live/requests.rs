//! Does what a script has asked for.

use std::sync::Arc;

use keyfall_config::Theme;
use keyfall_host::clock::now;
use keyfall_host::players::Player;
use keyfall_host::{chat, effects};
use valence::prelude::*;

use super::running;
use crate::load::{Config, Script};
use crate::protocol::Request;
use crate::text::{self, Shown};
use crate::{commands, menus, placeholders, storage};

/// An error says why the script has to be stopped. A request about a player who has left does nothing.
pub(super) fn apply(world: &mut World, script: &Arc<Script>, request: Request) -> Result<(), String> {
    let now = now(world);
    match request {
        Request::Declare { .. } => return Err("declared something after its top level".into()),
        Request::Ask { id, what } => return storage::ask(world, script, id, what),
        Request::Tell { player, line } => {
            let Some(reader) = Player::with_uuid(world, player) else { return Ok(()) };
            let (player, line) = (reader.entity(), line.render(theme(world), Some(reader)));
            chat::tell_text(world, player, &line);
        }
        Request::Broadcast { line } => broadcast(world, &line),
        Request::Play { player, effect, values } => {
            let effect = script.declared.effects.get(effect).ok_or("played something that is no effect()")?;
            let Some(player) = Player::with_uuid(world, player) else { return Ok(()) };
            let (player, values) = (player.entity(), text::bind(&values, theme(world), Some(player)));
            effects::play(world, player, effect, &values);
        }
        Request::Open { player, menu, values, sections } => {
            let menu = script.declared.menus.get(menu).ok_or("opened something that is no menu()")?;
            menus::open(world, player, menu, &values, &sections);
        }
        Request::Close { player } => {
            if let Some(player) = Player::with_uuid(world, player).map(Player::entity) {
                keyfall_host::menus::close(world, player);
            }
        }
        Request::Set { name, player, value } => placeholders::push(world, script, &name, player, value),
        Request::Reply { call, line } => commands::reply(world, script, call, &line),
        Request::Done { call } => commands::finish(world, script, call),
        Request::Timer { id, ticks, repeats } => {
            return running(world, script).map_or(Ok(()), |it| it.timers.start(id, now, ticks, repeats));
        }
        Request::Cancel { id } => running(world, script).into_iter().for_each(|it| it.timers.cancel(id)),
        Request::Log { line, is_warning } => {
            running(world, script).into_iter().for_each(|it| it.log(now, &line, is_warning));
        }
    }
    Ok(())
}

fn theme(world: &World) -> &Theme {
    &world.resource::<Config>().theme
}

fn broadcast(world: &mut World, line: &Shown) {
    let ((template, values), players) = (line.parse(theme(world)), Player::entities(world));
    if template.is_filled_by(&values) {
        return chat::tell_each(world, &players, &template.render(&values));
    }
    let names = template.names();
    for player in players {
        let Some(reader) = Player::get(world, player) else { continue };
        let mut values = values.clone();
        keyfall_host::placeholders::complete(reader, &mut values, names.iter().copied());
        chat::tell_text(world, player, &template.render(&values));
    }
}
