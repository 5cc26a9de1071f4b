//! The commands that every crate gets, and those that take the crate as an argument.

mod batches;
mod blocks;
mod keys;
mod reset;
mod unlocks;

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::CrateId;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Refusal};
use keyfall_host::files::Phrase;
use valence::prelude::*;

use crate::plugin::Spec;
use crate::{Crate, Crates, crates, opening, question};

type Run = fn(&mut World, &Call, Arc<Crate>) -> Result<(), Refusal>;

/// A form's syntax, the key of its help text, and its handler.
type Form<R> = (&'static str, &'static str, R);

/// Under each crate's admin command.
const ADMIN: &[Form<Run>] = &[
    ("keys give|add <player> [amount:integer] [ref:<id>]", "help-keys-give", keys::give),
    ("keys giveall [amount:integer] [ref:<id>]", "help-keys-giveall", keys::give_all),
    ("keys take|remove <player> [amount:integer]", "help-keys-take", keys::take),
    ("keys set <player> <amount:integer>", "help-keys-set", keys::set),
    ("keys check <player>", "help-keys-check", |world, call, of| keys::check(world, call, Some(of))),
    ("item key|keys <player> [amount:integer] [ref:<id>]", "help-item-key", batches::give),
    ("unlocks grant|give <player> <reward:id>", "help-unlocks-grant", unlocks::grant),
    ("unlocks revoke|take <player> <reward:id>", "help-unlocks-revoke", unlocks::revoke),
    ("unlocks clear <player>", "help-unlocks-clear", unlocks::clear),
    ("crate block add", "help-block-add", blocks::add),
    ("crate block remove", "help-block-remove", blocks::remove),
    ("crate block list", "help-block-list", blocks::list),
    ("crate block clear", "help-block-clear", blocks::clear),
];

const FOR_ANY_CRATE: &[Form<Run>] = &[
    ("crate <crate> [amount:integer]", "help-crate-any", open),
    ("keys give|add <player> <crate> <amount:integer> [ref:<id>]", "help-keys-give", keys::give),
    ("keys giveall <crate> <amount:integer> [ref:<id>]", "help-keys-giveall", keys::give_all),
    ("keys take|remove <player> <crate> <amount:integer>", "help-keys-take", keys::take),
    ("keys set <player> <crate> <amount:integer>", "help-keys-set", keys::set),
    ("keys item <player> <crate> <amount:integer> [ref:<id>]", "help-item-key", batches::give),
    ("batch list <player> <crate>", "help-batch-list", batches::list),
];

const SHARED: &[Form<fn(&mut World, &Call) -> Result<(), Refusal>>] = &[
    ("keys check <player>", "help-keys-check", |world, call| keys::check(world, call, None)),
    ("revoke <ref:text>", "help-revoke", keys::revoke),
    ("batch info <batch>", "help-batch-info", batches::inspect),
    ("batch void <batch>", "help-batch-void", |world, call| batches::void(world, call, false)),
    ("batch reissue <batch>", "help-batch-reissue", |world, call| batches::void(world, call, true)),
    ("reset player <player> [crate]", "help-reset-player", |world, call| reset::preview(world, call, false)),
    ("reset season [crate]", "help-reset-season", |world, call| reset::preview(world, call, false)),
    ("reset season <crate> keep-keys", "help-reset-unlocks", |world, call| reset::preview(world, call, true)),
    ("reset confirm <code>", "help-reset-confirm", reset::confirm),
];

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        for &(syntax, about, run) in FOR_ANY_CRATE {
            app.add_command(shared(syntax, about, move |world, call| {
                run(world, call, named(world, call.get("crate").unwrap_or_default())?)
            }));
        }
        for &(syntax, about, run) in SHARED {
            app.add_command(shared(syntax, about, run));
        }
        app.init_resource::<reset::Previews>()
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

    for &(syntax, about, run) in ADMIN {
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
            None => phrase(world, about, Values::new()),
        })
        .suggest("reward", move |world| {
            let of = crates::find(world, &rewards_id);
            of.iter().flat_map(|of| &of.rewards).map(|reward| reward.id.to_string()).collect()
        })
}

/// A form behind the node `keyfall.command.<name>`.
fn shared(
    syntax: &str,
    about: &'static str,
    run: impl Fn(&mut World, &Call) -> Result<(), Refusal> + Send + Sync + 'static,
) -> Command {
    Command::new(syntax, run)
        .about(move |world| phrase(world, about, Values::new()))
        .suggest("crate", |world| world.resource::<Crates>().iter().map(|of| of.id().to_string()).collect())
        .permission(&format!("keyfall.command.{}", syntax.split(' ').next().unwrap_or_default()))
}

/// A message about no crate in particular.
fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<Crates>().messages.phrase(key, values)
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
