//! `account transfer` and `account erase`: a preview, a confirmation, and only then the change.

mod erase;
mod transfer;
mod wipe;

use keyfall_config::Values;
use keyfall_host::commands::{Call, Command, Outcome, Refusal};
use keyfall_host::files::{Messages, Phrase};
use keyfall_host::network::EverythingChanged;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, previews, sessions, storage};
use keyfall_store::support::{Belongings, Erase, ListDeparted, Obstacle, TransferAccount};
use valence::prelude::*;

const NODE: &str = "keyfall.command.account";

/// A form's syntax, the key of its help text, and its handler.
const FORMS: [(&str, &str, fn(&mut World, &Call) -> Outcome); 5] = [
    ("account transfer <player> <target>", "help-transfer", |world, call| {
        transfer::preview(world, call, false)
    }),
    ("account transfer <player> <target> replace-records", "help-transfer-replace", |world, call| {
        transfer::preview(world, call, true)
    }),
    ("account erase <player>", "help-erase", |world, call| erase::preview(world, call, false)),
    ("account erase <player> keep-mentions", "help-erase-keep", |world, call| {
        erase::preview(world, call, true)
    }),
    ("account confirm <code>", "help-confirm", confirm),
];

pub(crate) struct AccountsPlugin;

impl Plugin for AccountsPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(
            "messages/en/accounts.yml",
            include_str!("../../../../../messages/en/accounts.yml"),
        )
        .add_default_file("messages/es/accounts.yml", include_str!("../../../../../messages/es/accounts.yml"))
        .add_config(|_, loader| AccountMessages(loader.messages(&["accounts"], &[])))
        .add_hook(|world, _: &EverythingChanged| disconnect_departed(world))
        .init_resource::<wipe::NextCheck>()
        .add_systems(Update, wipe::wipe_when_due);
        for (syntax, about, run) in FORMS {
            let command = Command::new(syntax, run).reports().permission(NODE);
            app.add_command(command.about(move |world| phrase(world, about, Values::new())));
        }
    }
}

#[derive(Resource)]
struct AccountMessages(Messages);

fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<AccountMessages>().0.phrase(key, values)
}

/// What a preview offers. It names accounts by UUID, since a name could change hands before the confirmation.
enum Action {
    Transfer(TransferAccount),
    Erase(Erase),
}

/// The last line of a preview.
fn offer(world: &mut World, call: &Call, action: Action) -> Phrase {
    let code = previews::offer(world, call, action);
    phrase(world, "confirm", Values::new().with("code", code))
}

fn confirm(world: &mut World, call: &Call) -> Outcome {
    match previews::confirm(world, call) {
        Some(Action::Transfer(transfer)) => transfer::carry_out(world, call, transfer),
        Some(Action::Erase(erase)) => erase::carry_out(world, call, erase),
        None => Err(phrase(world, "unconfirmed", Values::new()).into()),
    }
}

/// Otherwise the node alone would let a player make themselves an operator.
fn check_rank(world: &World, call: &Call, held: &Belongings) -> Result<(), Refusal> {
    let is_op = |player| Player::get(world, player).is_some_and(|player| player.account().op);
    if held.op && !call.sender().player().is_none_or(is_op) {
        return Err(phrase(world, "operators-only", Values::new()).into());
    }
    Ok(())
}

fn counts(held: &Belongings) -> Values {
    Values::new()
        .with("keys", held.keys)
        .with("unlocks", held.unlocks)
        .with("wallets", held.wallets)
        .with("grants", held.grants)
        .with("deliveries", held.deliveries)
}

fn refusal(world: &World, obstacle: Obstacle) -> Refusal {
    let with = |name, value: String| Values::new().with(name, value);
    let (key, values) = match obstacle {
        Obstacle::UnknownPlayer(player) => ("refused-unknown", with("player", player)),
        Obstacle::AmbiguousName(player) => ("refused-ambiguous", with("player", player)),
        Obstacle::UnknownDestination(player) => ("refused-never-joined", with("player", player)),
        Obstacle::UnreachableDestination => ("refused-unreachable", Values::new()),
        Obstacle::SameAccount => ("refused-same", Values::new()),
        Obstacle::CommandRunning(id) => ("refused-running", with("id", id.to_string())),
        Obstacle::TooMuch(what) => ("refused-too-much", with("what", what)),
        Obstacle::TooManyGrants => ("refused-too-many-grants", Values::new()),
        Obstacle::OppositeNodes(node) => ("refused-opposite", with("what", node.to_string())),
        Obstacle::BothHaveRecord { plugin, name } => {
            ("refused-record", with("plugin", plugin).with("name", name))
        }
    };
    phrase(world, key, values).into()
}

fn disconnect(world: &mut World, uuid: Uuid) {
    if let Some(player) = Player::with_uuid(world, uuid).map(Player::entity) {
        sessions::disconnect(world, player, &phrase(world, "kick", Values::new()));
    }
}

/// Sends off whoever still plays on a copy of an account that has gone. The store refuses that copy's inventory, but
/// its ranks would go on working.
fn disconnect_departed(world: &mut World) {
    // A login that was committed just before the change has to be in the lobby first.
    storage::after_commits(world, |world| {
        let players = Player::all(world).map(|player| player.account().uuid).collect();
        storage::submit(world, ListDeparted { players }, |world, result| match result {
            Ok(departed) => departed.outcome.into_iter().for_each(|uuid| disconnect(world, uuid)),
            Err(_) => storage::postpone(world, disconnect_departed),
        });
    });
}
