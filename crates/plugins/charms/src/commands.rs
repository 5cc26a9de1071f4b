//! `/character`, and the admin command that is about charms rather than the crate.

use keyfall_config::{Values, closest};
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Fate, Offer, Refusal, Status};
use keyfall_keycrate::Reward;
use keyfall_store::Gift;
use valence::prelude::*;

use crate::actions::{self, Action};
use crate::catalogue::Game;
use crate::{ADMIN_NODE, PLAYER_NODE, editing, form, sheet};

/// A form's syntax, the key of its help text, and the action that it runs.
const CHARACTER: [(&str, &str, Action); 3] = [
    ("character", "help-character", sheet::open),
    ("character edit", "help-character-edit", form::open),
    ("character set <input> <value:text>", "help-character-set", |world, press| {
        editing::set(world, press).and_then(|()| form::open(world, press))
    }),
];

pub(crate) fn add(app: &mut App) {
    let about = |key| move |world: &World| Game::live(world).phrase(key, Values::new());
    for (syntax, help, action) in CHARACTER {
        let command = Command::new(syntax, move |world, call| {
            let arguments = ["input", "value"].iter().filter_map(|name| call.get(name)).map(str::to_owned);
            actions::run(world, call.player()?, action, arguments.collect());
            Ok(Status::Done)
        });
        let inputs =
            |world: &World| Game::live(world).framework.inputs().iter().map(|it| it.id.clone()).collect();
        app.add_command(command.about(about(help)).suggest("input", inputs).permission(PLAYER_NODE));
    }
    app.add_command(
        Command::gift("charmsadmin give <player> <charm:id> [amount:integer]", give)
            .about(about("help-charm-give"))
            .suggest("charm", |world| Game::live(world).rewards.iter().map(|it| it.id.to_string()).collect())
            .permission(ADMIN_NODE),
    );
}

fn give(world: &World, call: &Call) -> Result<Offer, Refusal> {
    let game = Game::live(world);
    let written = call.get("charm").unwrap_or_default();
    let is_meant = |reward: &&Reward| reward.id.as_str() == written.to_lowercase();
    let item = game.rewards.iter().find(is_meant).and_then(|reward| game.item(reward)).ok_or_else(|| {
        let values = Values::new().with("charm", written);
        match closest(written, game.rewards.iter().map(|reward| reward.id.as_str())) {
            Some(near) => game.phrase("unknown-charm-near", values.with("suggestion", near)),
            None => game.phrase("unknown-charm", values),
        }
    })?;
    let (count, name) = (call.amount("amount", 1..=64)?.unwrap_or(1), game.name(&item));
    Ok(Offer::new(Gift::Item { item, count }, move |_, receipt| {
        let key = if receipt.fate == Fate::Held { "sent-held" } else { "sent" };
        game.phrase(key, receipt.values.with("amount", count).with("charm", name))
    }))
}
