//! The `charms:` actions of menus, and what they all share.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat, inventory};
use keyfall_store::Transaction;
use valence::prelude::*;

use crate::catalogue::Game;
use crate::ruling::{Held, Ruling};
use crate::{ID, PLAYER_NODE, editing, form, sheet, start, wearing};

/// It fails with what to tell the player.
pub(crate) type Action = fn(&mut World, &Press) -> Result<(), Phrase>;

const ACTIONS: [(&str, Action); 10] = [
    ("character", sheet::open),
    ("preset", start::choose),
    ("edit", form::open),
    ("step", editing::step),
    ("set", editing::set),
    ("roll", editing::roll),
    ("save", editing::save),
    ("cancel", editing::cancel),
    ("wear", wearing::wear),
    ("take_off", wearing::take_off),
];

/// One use of an action.
#[derive(Clone)]
pub(crate) struct Press {
    pub(crate) game: Arc<Game>,
    pub(crate) player: Entity,
    pub(crate) action: Action,
    pub(crate) arguments: Vec<String>,
    /// The answer to what the action asked the rules, if it is being run again.
    pub(crate) ruling: Option<Arc<Ruling>>,
}

impl Press {
    pub(crate) fn argument(&self, index: usize) -> &str {
        self.arguments.get(index).map_or("", String::as_str)
    }
}

pub(crate) fn add(app: &mut App) {
    for (name, action) in ACTIONS {
        app.add_action(&format!("{ID}:{name}"), move |world, player, arguments| {
            run(world, player, action, arguments.to_vec())
        });
    }
}

/// Waits for the player's last press and request, so that the action decides from the character that they left.
pub(crate) fn run(world: &mut World, player: Entity, action: Action, arguments: Vec<String>) -> bool {
    run_with(world, player, action, arguments, None)
}

pub(crate) fn run_with(
    world: &mut World,
    player: Entity,
    action: Action,
    arguments: Vec<String>,
    ruling: Option<Arc<Ruling>>,
) -> bool {
    inventory::when_settled(world, player, move |world| {
        if let Some(mut held) = world.get_mut::<Held>(player) {
            return held.push(action, arguments);
        }
        let press = Press { game: Game::live(world), player, action, arguments, ruling };
        let done = if Player::get(world, player).is_some_and(|player| player.has_permission(PLAYER_NODE)) {
            action(world, &press)
        } else {
            Err(press.game.phrase("locked", Values::new()))
        };
        if let Err(refusal) = done {
            chat::tell(world, player, &refusal);
        }
    })
}

/// Submits a change to the character, and calls `then` if it was made and the player is still here.
pub(crate) fn commit(
    world: &mut World,
    press: &Press,
    request: Transaction,
    then: impl FnOnce(&mut World, &Press) + Send + 'static,
) {
    let press = press.clone();
    inventory::transact(world, press.player, request, move |world, result| {
        let (key, values) = match result.map(|committed| committed.outcome) {
            _ if Player::get(world, press.player).is_none() => return,
            Ok(Ok(_)) => return then(world, &press),
            Ok(Err(_)) => ("stale", Values::new()),
            Err(error) => ("not-saved", Values::new().with("cause", error.to_string())),
        };
        chat::tell(world, press.player, &press.game.phrase(key, values));
    });
}
