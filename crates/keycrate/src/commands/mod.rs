//! The commands that every crate gets, and those that take the crate as an argument.

mod blocks;
mod keys;
mod unlocks;

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::CrateId;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Refusal};
use valence::prelude::*;

use crate::plugin::Spec;
use crate::{Crate, Crates, crates, opening, question};

type Run = fn(&mut World, &Call, Arc<Crate>) -> Result<(), Refusal>;

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        let forms: [(&str, &'static str, Run); 4] = [
            ("crate <crate> [amount:integer]", "help-crate-any", open),
            ("keys give|add <player> <crate> <amount:integer>", "help-keys-give", keys::give),
            ("keys take|remove <player> <crate> <amount:integer>", "help-keys-take", keys::take),
            ("keys set <player> <crate> <amount:integer>", "help-keys-set", keys::set),
        ];
        for (syntax, about, run) in forms {
            app.add_command(for_any_crate(syntax, about, run));
        }
        app.add_command(shared("keys check <player>", "help-keys-check", |world, call| {
            keys::check(world, call, None)
        }))
        .allow_everyone("keyfall.command.crate")
        .add_hook(keys::announce_gifts);
    }
}

pub(crate) fn add_for_crate(app: &mut App, spec: &Spec) {
    let node = spec.node(&format!("command.{}", spec.namespace()));
    let syntax = format!("{} crate|crates|case [amount:integer]", spec.command);
    app.add_command(for_crate(&spec.id, &syntax, "help-crate", open).permission(&node))
        .allow_everyone(&node)
        .allow_everyone(&spec.node("crate"));

    let forms: [(&str, &'static str, Run); 11] = [
        ("keys give|add <player> [amount:integer]", "help-keys-give", keys::give),
        ("keys take|remove <player> [amount:integer]", "help-keys-take", keys::take),
        ("keys set <player> <amount:integer>", "help-keys-set", keys::set),
        ("keys check <player>", "help-keys-check", |world, call, of| keys::check(world, call, Some(of))),
        ("unlocks grant|give <player> <reward:id>", "help-unlocks-grant", unlocks::grant),
        ("unlocks revoke|take <player> <reward:id>", "help-unlocks-revoke", unlocks::revoke),
        ("unlocks clear <player>", "help-unlocks-clear", unlocks::clear),
        ("crate block add", "help-block-add", blocks::add),
        ("crate block remove", "help-block-remove", blocks::remove),
        ("crate block list", "help-block-list", blocks::list),
        ("crate block clear", "help-block-clear", blocks::clear),
    ];
    for (syntax, about, run) in forms {
        let syntax = format!("{} {syntax}", spec.admin_command);
        app.add_command(for_crate(&spec.id, &syntax, about, run).permission(&spec.node("admin")));
    }
}

/// A form that belongs to one crate.
fn for_crate(id: &CrateId, syntax: &str, about: &'static str, run: Run) -> Command {
    let [run_id, about_id, rewards_id] = [id.clone(), id.clone(), id.clone()];
    Command::new(syntax, move |world, call| run(world, call, named(world, run_id.as_str())?))
        .about(move |world| match crates::find(world, &about_id) {
            Some(of) => of.phrase(about, Values::new()),
            None => world.resource::<Crates>().messages.phrase(about, Values::new()),
        })
        .suggest("reward", move |world| {
            let of = crates::find(world, &rewards_id);
            of.iter().flat_map(|of| &of.rewards).map(|reward| reward.id.to_string()).collect()
        })
}

/// A form with a `<crate>` argument.
fn for_any_crate(syntax: &str, about: &'static str, run: Run) -> Command {
    shared(syntax, about, move |world, call| {
        run(world, call, named(world, call.get("crate").unwrap_or_default())?)
    })
    .suggest("crate", |world| world.resource::<Crates>().iter().map(|of| of.id().to_string()).collect())
}

/// A form behind the node `keyfall.command.<name>`.
fn shared(
    syntax: &str,
    about: &'static str,
    run: impl Fn(&mut World, &Call) -> Result<(), Refusal> + Send + Sync + 'static,
) -> Command {
    Command::new(syntax, run)
        .about(move |world| world.resource::<Crates>().messages.phrase(about, Values::new()))
        .permission(&format!("keyfall.command.{}", syntax.split(' ').next().unwrap_or_default()))
}

fn named(world: &World, id: &str) -> Result<Arc<Crate>, Refusal> {
    let crates = world.resource::<Crates>();
    crates.get(id).cloned().ok_or_else(|| {
        let known: Vec<&str> = crates.iter().map(|of| of.id().as_str()).collect();
        crates
            .messages
            .phrase("unknown-crate", Values::new().with("id", id).with("crates", known.join(", ")))
            .into()
    })
}

/// Asks how many, unless the command says.
fn open(world: &mut World, call: &Call, opened: Arc<Crate>) -> Result<(), Refusal> {
    let player = call.player()?;
    match call.integer("amount", 1..=opened.settings.max_at_once.into())? {
        Some(amount) => opening::begin(world, player, opened.id(), amount.into()),
        None => question::ask(world, player, opened.id()),
    };
    Ok(())
}
