//! Bans and the whitelist.

use keyfall_config::Values;
use keyfall_store::{Admit, Ban, ChangeWhitelist, ListBans, ListWhitelist, Pardon, SetWhitelist};
use valence::prelude::*;

use super::Does::{Change, Report};
use super::ranks::lasting;
use super::{Form, page, page_end};
use crate::commands::{Call, Refusal};
use crate::files::server_phrase;
use crate::players::{self, Player};
use crate::storage;

pub(super) const FORMS: &[Form] = &[
    ("ban <player> [reason:text]", "help-ban", Change(ban)),
    ("tempban <player> <time> [reason:text]", "help-tempban", Change(ban)),
    ("pardon|unban <player>", "help-pardon", Change(pardon)),
    ("banlist [page:integer]", "help-banlist", Report(list_bans)),
    ("whitelist on", "help-whitelist-on", Change(|world, call| enforce(world, call, true))),
    ("whitelist off", "help-whitelist-off", Change(|world, call| enforce(world, call, false))),
    ("whitelist add <player>", "help-whitelist-add", Change(|world, call| change(world, call, true))),
    ("whitelist remove <player>", "help-whitelist-remove", Change(|world, call| change(world, call, false))),
    ("whitelist list [page:integer]", "help-whitelist-list", Report(list_whitelist)),
];

fn ban(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let (player, reason) = (call.name("player")?, call.get("reason").unwrap_or_default().to_owned());
    let (name, values) = (player.clone(), Values::new().with("player", player.as_str()));
    let request = Ban { player, reason, duration: call.duration("time")?, actor: call.actor() };
    call.submit(world, request, move |world, committed| {
        // Asking the store also waits for a login that slipped in ahead of the ban.
        storage::after_commits(world, move |world| {
            let by_uuid = committed.outcome.and_then(|uuid| Player::with_uuid(world, uuid));
            let Some(banned) = by_uuid.or_else(|| Player::named(world, name.as_str())) else { return };
            let (player, uuid) = (banned.entity(), banned.account().uuid);
            storage::submit(world, Admit { uuid, name }, move |world, result| {
                if let Ok(Err(denied)) = result.map(|committed| committed.outcome) {
                    players::disconnect(world, player, &players::denial(world, &denied));
                }
            });
        });
        Ok(server_phrase(world, "banned", values))
    });
    Ok(())
}

fn pardon(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let player = call.name("player")?;
    let values = Values::new().with("player", player.as_str());
    call.submit(world, Pardon { player, actor: call.actor() }, move |world, committed| {
        Ok(server_phrase(world, if committed.outcome { "pardoned" } else { "not-banned" }, values))
    });
    Ok(())
}

fn list_bans(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let (page, lines) = (page(call)?, call.clone());
    call.submit(world, ListBans { page }, move |world, committed| {
        for ban in &committed.outcome.items {
            let lasting = lasting(world, ban.until).render_in(lines.sender().locale(world));
            let values = Values::new().with("player", &ban.name).with("reason", &ban.reason);
            lines.reply(world, "ban-entry", values.with("lasting", lasting));
        }
        Ok(page_end(world, &committed.outcome, page, "bans-none"))
    });
    Ok(())
}

fn enforce(world: &mut World, call: &Call, enforced: bool) -> Result<(), Refusal> {
    call.submit(world, SetWhitelist { enforced }, move |world, _| {
        Ok(server_phrase(world, if enforced { "whitelist-on" } else { "whitelist-off" }, Values::new()))
    });
    Ok(())
}

fn change(world: &mut World, call: &Call, listed: bool) -> Result<(), Refusal> {
    let player = call.name("player")?;
    let values = Values::new().with("player", player.as_str());
    call.submit(world, ChangeWhitelist { player, listed, actor: call.actor() }, move |world, _| {
        Ok(server_phrase(world, if listed { "whitelist-added" } else { "whitelist-removed" }, values))
    });
    Ok(())
}

fn list_whitelist(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let (page, lines) = (page(call)?, call.clone());
    call.submit(world, ListWhitelist { page }, move |world, committed| {
        if !committed.outcome.items.is_empty() {
            lines.reply(
                world,
                "whitelist-names",
                Values::new().with("players", committed.outcome.items.join(", ")),
            );
        }
        Ok(page_end(world, &committed.outcome, page, "whitelist-empty"))
    });
    Ok(())
}
