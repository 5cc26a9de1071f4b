//! Bans and the whitelist.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Rank, Status, named, storage_failed};
use keyfall_host::files::server_phrase;
use keyfall_host::players::Player;
use keyfall_host::{network, storage};
use keyfall_store::{Ban, ChangeWhitelist, ListBans, ListWhitelist, LookUp, Pardon, SetWhitelist};
use valence::prelude::*;

use super::Does::{Change, Report};
use super::ranks::lasting;
use super::{Form, page, page_end};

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

fn ban(world: &mut World, call: &Call) -> Outcome {
    let (player, reason) = (call.player_id("player")?, call.get("reason").unwrap_or_default().to_owned());
    let request =
        Ban { player: player.clone(), reason, duration: call.duration("time")?, actor: call.actor() };
    if call.sender().player().is_none() {
        return commit_ban(world, call, request);
    }
    let call = call.clone();
    storage::submit(world, LookUp { player: player.clone() }, move |world, result| {
        let outcome = result.map_err(|error| storage_failed(world, &error)).and_then(|found| {
            let values = named(&player, &found.accounts);
            if Rank::of(found.accounts.first(), found.outcome).outranks(world, call.sender().player()) {
                return Err(call.refusal("outranked", values));
            }
            commit_ban(world, &call, request)
        });
        call.sender().resume(world, outcome);
    });
    Ok(Status::Pending)
}

fn commit_ban(world: &World, call: &Call, ban: Ban) -> Outcome {
    let player = ban.player.clone();
    call.commit(world, ban, move |world, committed| {
        let values = named(&player, &committed.accounts);
        // Asking the store also waits for a login that slipped in ahead of the ban.
        storage::after_commits(world, move |world| {
            let by_uuid = committed.outcome.and_then(|uuid| Player::with_uuid(world, uuid));
            if let Some(banned) = by_uuid.or_else(|| Player::named(world, &player.to_string())) {
                network::remove_if_banned(world, banned.account().uuid);
            }
        });
        Ok(server_phrase(world, "banned", values))
    })
}

fn pardon(world: &mut World, call: &Call) -> Outcome {
    let player = call.player_id("player")?;
    let values = Values::new().with("player", player.to_string());
    call.commit(world, Pardon { player, actor: call.actor() }, move |world, committed| {
        Ok(server_phrase(world, if committed.outcome { "pardoned" } else { "not-banned" }, values))
    })
}

fn list_bans(world: &mut World, call: &Call) -> Outcome {
    let (page, lines) = (page(call)?, call.clone());
    call.submit(world, ListBans { page }, move |world, committed| {
        for ban in &committed.outcome.items {
            let lasting = lasting(world, ban.until).render_in(lines.sender().locale(world));
            let values = Values::new().with("player", &ban.name).with("reason", &ban.reason);
            lines.reply(world, "ban-entry", values.with("lasting", lasting));
        }
        Ok(page_end(world, &committed.outcome, page, "bans-none"))
    })
}

fn enforce(world: &mut World, call: &Call, enforced: bool) -> Outcome {
    call.submit(world, SetWhitelist { enforced }, move |world, _| {
        Ok(server_phrase(world, if enforced { "whitelist-on" } else { "whitelist-off" }, Values::new()))
    })
}

fn change(world: &mut World, call: &Call, listed: bool) -> Outcome {
    let player = call.player_id("player")?;
    let values = Values::new().with("player", player.to_string());
    call.commit(world, ChangeWhitelist { player, listed, actor: call.actor() }, move |world, _| {
        Ok(server_phrase(world, if listed { "whitelist-added" } else { "whitelist-removed" }, values))
    })
}

fn list_whitelist(world: &mut World, call: &Call) -> Outcome {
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
    })
}
