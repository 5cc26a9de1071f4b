//! `rank` and `perm`: a player's groups and nodes.

use jiff::Timestamp;
use keyfall_config::{Rule, Values};
use keyfall_host::clock;
use keyfall_host::commands::{Call, Fate, Offer, Outcome, Refusal, named};
use keyfall_host::files::{Phrase, server_phrase};
use keyfall_host::permissions::{self, Ruling};
use keyfall_store::{Account, Gift, GrantOutcome, Granted, Holding, LookUp, RemoveGrant};
use valence::prelude::*;

use super::Does::{Change, Entrust, Give, Report};
use super::Form;

pub(super) const FORMS: &[Form] = &[
    ("rank add <player> <group> [time]", "help-rank-add", Give(|world, call| add(call, group(world, call)?))),
    ("rank remove <player> <group> [ref:<id>]", "help-rank-remove", Change(remove_group)),
    (
        "perm add <player> <node:any> [time]",
        "help-perm-add",
        Entrust(|_, call| add(call, Granted::Node(node(call)?))),
    ),
    ("perm remove <player> <node:any> [ref:<id>]", "help-perm-remove", Change(remove_node)),
    ("perm check <player> <node:any>", "help-perm-check", Report(check)),
    ("perm info <player>", "help-perm-info", Report(info)),
];

fn add(call: &Call, what: Granted) -> Result<Offer, Refusal> {
    let (duration, name) = (call.duration("time")?, name(&what).to_owned());
    let time = Values::new().with("time", call.get("time").unwrap_or_default());
    Ok(Offer::new(Gift::Grant { what, duration }, move |world, receipt| {
        let until = if let Holding::Until(until) = receipt.holding { until } else { None };
        let (key, lasting) = match receipt.fate {
            Fate::Given => ("grant-added", lasting(world, until)),
            Fate::Held if until.is_some() => ("grant-held", server_phrase(world, "from-then", time)),
            Fate::Held => ("grant-held", lasting(world, None)),
            Fate::Full => ("grant-too-many", lasting(world, until)),
        };
        server_phrase(world, key, receipt.values.with("grant", name).with("lasting", lasting.render()))
    }))
}

/// Takes any name, since a player stays in a group that has left the file.
fn remove_group(world: &mut World, call: &Call) -> Outcome {
    remove(world, call, Granted::Group(call.get("group").unwrap_or_default().to_lowercase()))
}

fn remove_node(world: &mut World, call: &Call) -> Outcome {
    remove(world, call, Granted::Node(node(call)?))
}

fn group(world: &World, call: &Call) -> Result<Granted, Refusal> {
    let (name, groups) = (call.get("group").unwrap_or_default().to_lowercase(), permissions::groups(world));
    let known: Vec<&str> = groups.names().collect();
    let refuse = |key| call.refusal(key, Values::new().with("grant", &name).with("groups", known.join(", ")));
    if !known.contains(&name.as_str()) {
        return Err(refuse("unknown-group"));
    }
    if call.sender().may_only_give() && !groups.is_for_sale(&name) {
        return Err(refuse("not-for-sale"));
    }
    Ok(Granted::Group(name))
}

fn node(call: &Call) -> Result<String, Refusal> {
    let written = call.get("node").unwrap_or_default();
    let rule: Rule =
        written.parse().map_err(|_| call.refusal("bad-node", Values::new().with("value", written)))?;
    Ok(rule.as_str().to_owned())
}

fn remove(world: &World, call: &Call, what: Granted) -> Outcome {
    let (player, grant) = (call.player_id("player")?, name(&what).to_owned());
    let request =
        RemoveGrant { player: player.clone(), what, reference: call.reference()?, actor: call.actor() };
    call.commit(world, request, move |world, committed| {
        let phrase =
            |key| server_phrase(world, key, named(&player, &committed.accounts).with("grant", grant));
        match committed.outcome {
            GrantOutcome::Removed => Ok(phrase("grant-removed")),
            // A store takes a rank away when its subscription ends, which may be after the rank ran out.
            GrantOutcome::NotHeld => Ok(phrase("grant-missing")),
            GrantOutcome::AlreadyApplied => Ok(phrase("ref-repeated")),
            GrantOutcome::RefConflict => Err(phrase("ref-conflict").into()),
        }
    })
}

fn check(world: &mut World, call: &Call) -> Outcome {
    let node = node(call)?;
    look_up(world, call, move |world, call, account| {
        let ruling = permissions::decide(world, account, &node);
        let mut values = Values::new().with("player", &account.name).with("grant", &node);
        let source = match &ruling {
            Ruling::Operator => "source-operator",
            Ruling::Default(_) => "source-default",
            Ruling::Rule(verdict) => {
                values.set("rule", format!("{}{}", if verdict.allowed { "" } else { "-" }, verdict.pattern));
                values.set("group", verdict.group.unwrap_or_default());
                if verdict.group.is_some() { "source-group" } else { "source-own" }
            }
        };
        let source = server_phrase(world, source, values.clone()).render_in(call.sender().locale(world));
        server_phrase(
            world,
            if ruling.allows() { "grant-allowed" } else { "grant-denied" },
            values.with("source", source),
        )
    })
}

fn info(world: &mut World, call: &Call) -> Outcome {
    look_up(world, call, |world, call, account| {
        for grant in &account.grants {
            let lasting = lasting(world, grant.until).render_in(call.sender().locale(world));
            let key = if matches!(grant.what, Granted::Group(_)) { "grant-group" } else { "grant-node" };
            call.reply(world, key, Values::new().with("grant", name(&grant.what)).with("lasting", lasting));
        }
        let values = Values::new().with("player", &account.name).with("amount", account.grants.len());
        server_phrase(world, if account.op { "grant-total-op" } else { "grant-total" }, values)
    })
}

/// Answers with what `describe` says of the player's account, whether or not they are online.
fn look_up(
    world: &World,
    call: &Call,
    describe: impl FnOnce(&mut World, &Call, &Account) -> Phrase + Send + 'static,
) -> Outcome {
    let (player, asking) = (call.player_id("player")?, call.clone());
    let unknown = call.refusal("unknown-player", Values::new().with("player", player.to_string()));
    call.submit(world, LookUp { player }, move |world, committed| {
        Ok(describe(world, &asking, committed.accounts.first().ok_or(unknown)?))
    })
}

fn name(what: &Granted) -> &str {
    let (Granted::Group(name) | Granted::Node(name)) = what;
    name
}

/// "until" a time, or "for good".
pub(super) fn lasting(world: &World, until: Option<Timestamp>) -> Phrase {
    match until {
        Some(until) => {
            server_phrase(world, "until", Values::new().with("time", clock::readable(until.as_millisecond())))
        }
        None => server_phrase(world, "for-good", Values::new()),
    }
}
