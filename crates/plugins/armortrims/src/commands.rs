//! `/armortrim`, and the admin commands that are about trims rather than the crate.

use std::sync::Arc;

use keyfall_config::{Values, closest};
use keyfall_host::commands::{Call, Command, Fate, Offer, Outcome, Refusal, Status};
use keyfall_host::inventory::looks;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat, storage};
use keyfall_keycrate::Crate;
use keyfall_store::{Account, Gift, LookUp};
use valence::prelude::*;

use crate::catalogue::{self, Trims};
use crate::settings::Settings;
use crate::tags::Tool;
use crate::trim::{Target, Trim};
use crate::{ADMIN_COMMAND, ADMIN_NODE, COMMAND, ID, PLAYER_NODE, menu, wardrobe, wearing};

type Run = fn(&mut World, &Call, Arc<Crate>) -> Outcome;

/// A form's syntax, the key of its help text, and its handler.
const ADMIN: [(&str, &str, Run); 4] = [
    ("set <player> <trim:id> [piece]", "help-trim-set", |world, call, of| {
        dress(world, call, Some(trim(call, &of)?), of)
    }),
    ("clear <player> [piece]", "help-trim-clear", |world, call, of| dress(world, call, None, of)),
    ("open <player>", "help-trim-open", open_for),
    ("refresh [player]", "help-trim-refresh", refresh),
];

/// The forms that send items, which a vote or a store may run too.
const GIVES: [(&str, &str); 2] = [
    ("give <player> <trim:id> [amount:integer]", "help-trim-give"),
    ("remover <player> [amount:integer]", "help-trim-remover"),
];

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        app.add_command(command(COMMAND, "help-trim-menu", open).permission(PLAYER_NODE));
        let admin = |syntax, about, run| {
            command(&format!("{ADMIN_COMMAND} {syntax}"), about, run).permission(ADMIN_NODE)
        };
        for (syntax, about) in GIVES {
            app.add_command(
                describe(Command::gift(&format!("{ADMIN_COMMAND} {syntax}"), give), about)
                    .permission(ADMIN_NODE),
            );
        }
        for (syntax, about, run) in ADMIN {
            app.add_command(admin(syntax, about, run));
        }
    }
}

fn command(syntax: &str, about: &'static str, run: Run) -> Command {
    let command = Command::new(syntax, move |world, call| run(world, call, catalogue::live(world)));
    let check = |world: &World, call: &Call| {
        call.get("trim").map_or(Ok(()), |_| trim(call, &catalogue::live(world)).map(drop))
    };
    describe(command.check(check), about)
}

fn describe(command: Command, about: &'static str) -> Command {
    command
        .about(move |world| catalogue::live(world).phrase(about, Values::new()))
        .suggest("piece", |_| Target::all().map(|target| target.id().to_owned()).collect())
        .suggest("trim", |world| every_trim(&catalogue::live(world)))
}

fn every_trim(of: &Crate) -> Vec<String> {
    let Some(Trims { patterns, materials, .. }) = of.catalogue() else { return Vec::new() };
    let pairs = patterns.iter().flat_map(|pattern| materials.iter().map(move |material| (pattern, material)));
    pairs.map(|(pattern, material)| format!("{}/{}", pattern.id, material.id)).collect()
}

fn trim(call: &Call, of: &Crate) -> Result<Trim, Refusal> {
    let written = call.get("trim").unwrap_or_default();
    Trim::parse(written).filter(|trim| catalogue::lists(of, trim)).ok_or_else(|| {
        let values = Values::new().with("trim", written);
        match closest(written, every_trim(of).iter().map(String::as_str)) {
            Some(near) => of.phrase("unknown-trim-near", values.with("suggestion", near)).into(),
            None => of.phrase("unknown-trim", values).into(),
        }
    })
}

fn open(world: &mut World, call: &Call, _: Arc<Crate>) -> Outcome {
    let player = call.player()?;
    let may_fit = Player::get(world, player).is_some_and(|player| player.has_permission(wardrobe::NODE));
    if may_fit && world.resource::<Settings>().spatial_menu {
        wardrobe::open(world, player);
    } else {
        menu::open(world, player);
    }
    Ok(Status::Done)
}

fn open_for(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let player = call.online(world, "player")?;
    let values = Values::new().with("player", player.name());
    if !menu::open(world, player.entity()) {
        return Err(of.phrase("menu-not-opened", values).into());
    }
    call.sender().reply(world, &of.phrase("menu-opened", values));
    Ok(Status::Done)
}

fn refresh(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let players = match call.get("player") {
        Some(_) => vec![call.online(world, "player")?.entity()],
        None => Player::all(world).map(Player::entity).collect(),
    };
    players.iter().for_each(|&player| looks::refresh(world, player));
    call.sender().reply(world, &of.phrase("refreshed", Values::new().with("amount", players.len())));
    Ok(Status::Done)
}

fn give(world: &World, call: &Call) -> Result<Offer, Refusal> {
    let of = catalogue::live(world);
    let tool = if call.get("trim").is_some() { Tool::Trim(trim(call, &of)?) } else { Tool::Remover };
    let item = tool
        .to_item(&of, world.resource::<Settings>())
        .ok_or_else(|| of.phrase("item-too-large", Values::new()))?;
    let count = call.amount("amount", 1..=64)?.unwrap_or(1);
    Ok(Offer::new(Gift::Item { item, count }, move |world, receipt| {
        let mut values = receipt.values.with("amount", count);
        let [sent, received] = match tool {
            Tool::Trim(trim) => {
                values.set("trim", catalogue::name(&of, &trim));
                ["sent", "given"]
            }
            Tool::Remover => ["sent-remover", "given-remover"],
        };
        if let Some(player) = receipt.online {
            chat::tell(world, player, &of.phrase(received, values.clone()));
        }
        of.phrase(if receipt.fate == Fate::Held { "sent-held" } else { sent }, values)
    }))
}

/// Sets or clears a choice, for a player who need not be online.
fn dress(world: &World, call: &Call, trim: Option<Trim>, of: Arc<Crate>) -> Outcome {
    let (player, piece) = (call.player_id("player")?, call.get("piece").unwrap_or(Target::Set.id()));
    let target =
        Target::parse(piece).ok_or_else(|| of.phrase("unknown-piece", Values::new().with("piece", piece)))?;
    let values = Values::new()
        .with("player", player.to_string())
        .with("piece", of.phrase(target.name_key(), Values::new()).render())
        .with("trim", trim.as_ref().map(|trim| catalogue::name(&of, trim)).unwrap_or_default());
    let call = call.clone();
    storage::submit(world, LookUp { player }, move |world, found| {
        let outcome = match found.map(|found| found.accounts.into_iter().next()) {
            Ok(Some(account)) => choose(world, &call, of, (&account, target, trim), values),
            Ok(None) => Err(of.phrase("unknown-player", values).into()),
            Err(_) => Err(of.phrase("trim-failed", values).into()),
        };
        call.sender().resume(world, outcome);
    });
    Ok(Status::Pending)
}

fn choose(
    world: &mut World,
    call: &Call,
    of: Arc<Crate>,
    (account, target, trim): (&Account, Target, Option<Trim>),
    values: Values,
) -> Outcome {
    if trim.is_none() && target.pieces().all(|piece| wearing::chosen(account, piece).is_none()) {
        call.sender().reply(world, &of.phrase("nothing-changed", values));
        return Ok(Status::Done);
    }
    let unlocked = account.crates.get(ID).map_or(&[][..], |held| &held.unlocked);
    let lent = trim.iter().flat_map(Trim::halves).any(|half| unlocked.iter().all(|id| id.as_str() != half));
    let request =
        wearing::request(&of, account.uuid, target.pieces().map(|piece| (piece, trim.clone())), lent);
    let key = if trim.is_some() { "trim-set" } else { "cleared" };
    call.submit(world, request, move |_, _| Ok(of.phrase(key, values)))
}
