//! `rank` and `perm`: a player's groups and nodes.

use jiff::Timestamp;
use keyfall_config::{Rule, Values};
use keyfall_store::{Account, ChangeGrant, Gift, GrantChange, GrantOutcome, Granted, LookUp};
use valence::prelude::*;

use super::Does::{Change, Give, Report};
use super::Form;
use crate::clock;
use crate::commands::{Call, Refusal};
use crate::files::{Phrase, server_phrase};
use crate::permissions::{self, Ruling};

pub(super) const FORMS: &[Form] = &[
    ("rank add <player> <group> [time] [ref:<id>]", "help-rank-add", Give(add_group, gift)),
    ("rank remove <player> <group>", "help-rank-remove", Change(remove_group)),
    ("perm add <player> <node:any> [time] [ref:<id>]", "help-perm-add", Change(add_node)),
    ("perm remove <player> <node:any>", "help-perm-remove", Change(remove_node)),
    ("perm check <player> <node:any>", "help-perm-check", Report(check)),
    ("perm info <player>", "help-perm-info", Report(info)),
];

fn add_group(world: &mut World, call: &Call) -> Result<(), Refusal> {
    change(world, call, group(world, call)?, GrantChange::Add { duration: call.duration("time")? })
}

fn gift(world: &World, call: &Call) -> Result<Gift, Refusal> {
    Ok(Gift::Grant { what: group(world, call)?, duration: call.duration("time")? })
}

/// Takes any name, since a player stays in a group that has left the file.
fn remove_group(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let group = Granted::Group(call.get("group").unwrap_or_default().to_lowercase());
    change(world, call, group, GrantChange::Remove)
}

fn add_node(world: &mut World, call: &Call) -> Result<(), Refusal> {
    change(world, call, Granted::Node(node(call)?), GrantChange::Add { duration: call.duration("time")? })
}

fn remove_node(world: &mut World, call: &Call) -> Result<(), Refusal> {
    change(world, call, Granted::Node(node(call)?), GrantChange::Remove)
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

fn change(world: &World, call: &Call, what: Granted, change: GrantChange) -> Result<(), Refusal> {
    let player = call.name("player")?;
    let values = Values::new().with("player", player.as_str()).with("grant", name(&what));
    let request = ChangeGrant { player, what, change, reference: call.reference()?, actor: call.actor() };
    call.submit(world, request, move |world, committed| {
        let phrase = |key| server_phrase(world, key, values.clone());
        match committed.outcome {
            GrantOutcome::Added { until, held } => {
                let values = values.clone().with("lasting", lasting(world, until).render());
                Ok(server_phrase(world, if held { "grant-held" } else { "grant-added" }, values))
            }
            GrantOutcome::Removed => Ok(phrase("grant-removed")),
            // A store takes a rank away when its subscription ends, which may be after the rank ran out.
            GrantOutcome::NotHeld => Ok(phrase("grant-missing")),
            GrantOutcome::AlreadyApplied => Ok(phrase("ref-repeated")),
            GrantOutcome::TooMany => Err(phrase("grant-too-many").into()),
            GrantOutcome::RefConflict => Err(phrase("ref-conflict").into()),
        }
    });
    Ok(())
}

fn check(world: &mut World, call: &Call) -> Result<(), Refusal> {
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

fn info(world: &mut World, call: &Call) -> Result<(), Refusal> {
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
) -> Result<(), Refusal> {
    let (player, asking) = (call.name("player")?, call.clone());
    let unknown = call.refusal("unknown-player", Values::new().with("player", player.as_str()));
    call.submit(world, LookUp { player }, move |world, committed| {
        Ok(describe(world, &asking, committed.accounts.first().ok_or(unknown)?))
    });
    Ok(())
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
