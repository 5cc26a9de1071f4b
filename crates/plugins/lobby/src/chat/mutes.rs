//! `mute` and `unmute`. A mute is a record of the account, so every hub on the database follows it.

use std::time::Duration;

use jiff::Timestamp;
use keyfall_config::Values;
use keyfall_host::chat::{self, Speaking};
use keyfall_host::commands::{Call, Outcome, Rank, Refusal, Status, named, storage_failed};
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, storage};
use keyfall_store::{Account, LookUp, Transaction};
use valence::prelude::*;

use super::command;
use crate::config::phrase;

const PLUGIN: &str = "lobby";
const RECORD: &str = "mute";
/// With its time in front, a reason has to fit a note in the history.
const REASON_CHARS_MAX: usize = 100;

pub(super) struct MutesPlugin;

impl Plugin for MutesPlugin {
    fn build(&self, app: &mut App) {
        app.add_command(command("mute <player> [time:any] [reason:text]", "chat-help-mute", mute))
            .add_command(command("unmute <player>", "chat-help-unmute", unmute))
            .add_hook(|world, speaking: &Speaking| {
                if let Some(mute) = Player::get(world, speaking.player).and_then(|it| Mute::of(it.account()))
                {
                    speaking.refuse(mute.notice(world));
                }
            });
    }
}

struct Mute {
    /// In milliseconds since 1970. Without it, the mute never ends.
    until_ms: Option<i64>,
    reason: String,
}

impl Mute {
    /// The one that holds now.
    fn of(account: &Account) -> Option<Self> {
        let (until, reason) = account.record(PLUGIN, RECORD).value.split_once(' ')?;
        let mute = Self { until_ms: until.parse().ok(), reason: reason.to_owned() };
        mute.until_ms.is_none_or(|until| until > now_ms()).then_some(mute)
    }

    /// Its end or `-`, a space, and its reason.
    fn to_record(&self) -> String {
        format!("{} {}", self.until_ms.map_or("-".to_owned(), |until| until.to_string()), self.reason)
    }

    /// What the muted player reads.
    fn notice(&self, world: &World) -> Phrase {
        let values = Values::new().with("reason", &self.reason);
        let Some(until) = self.until_ms else { return phrase(world, "chat-you-are-muted", values) };
        let left = until.saturating_sub(now_ms()).max(1).unsigned_abs().div_ceil(1000);
        phrase(world, "chat-you-are-muted-for", values.with("time", left))
    }
}

fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}

fn mute(world: &mut World, call: &Call) -> Outcome {
    let (length, reason) = length_and_reason(call)?;
    if reason.chars().count() > REASON_CHARS_MAX {
        return Err(phrase(world, "chat-long-reason", Values::new().with("max", REASON_CHARS_MAX)).into());
    }
    let time = length.and(call.get("time")).unwrap_or_default();
    let note = format!("{time:.27} {reason}").trim().to_owned();
    with_account(world, call, move |world, call, account| {
        let mute = Mute { until_ms: length.map(|length| now_ms() + length.as_millis() as i64), reason };
        let values = Values::new().with("player", &account.name);
        let reply = match length {
            Some(length) => phrase(world, "chat-muted-for", values.with("time", length.as_secs())),
            None => phrase(world, "chat-muted", values),
        };
        let change =
            Transaction::new(PLUGIN, "mute", account.uuid).put(RECORD, mute.to_record()).about(&note);
        commit(world, call, change, mute.notice(world), reply)
    })
}

/// A first word that starts with a digit is meant as a time, so that a slip in it does not mute for good.
fn length_and_reason(call: &Call) -> Result<(Option<Duration>, String), Refusal> {
    let (first, rest) = (call.get("time").unwrap_or_default(), call.get("reason").unwrap_or_default());
    if first.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((call.duration("time")?, rest.to_owned()));
    }
    Ok((None, format!("{first} {rest}").trim().to_owned()))
}

fn unmute(world: &mut World, call: &Call) -> Outcome {
    with_account(world, call, |world, call, account| {
        let values = Values::new().with("player", &account.name);
        if Mute::of(account).is_none() {
            call.sender().reply(world, &phrase(world, "chat-not-muted", values));
            return Ok(Status::Done);
        }
        let change = Transaction::new(PLUGIN, "unmute", account.uuid).put(RECORD, "");
        let notice = phrase(world, "chat-you-are-unmuted", Values::new());
        commit(world, call, change, notice, phrase(world, "chat-unmuted", values))
    })
}

/// Goes on with the account of the command's player, if its sender may act on them.
fn with_account(
    world: &World,
    call: &Call,
    then: impl FnOnce(&mut World, &Call, &Account) -> Outcome + Send + 'static,
) -> Outcome {
    let (player, call) = (call.player_id("player")?, call.clone());
    storage::submit(world, LookUp { player: player.clone() }, move |world, result| {
        let outcome = result.map_err(|error| storage_failed(world, &error)).and_then(|found| {
            let (values, sender) = (named(&player, &found.accounts), call.sender().player());
            let Some(account) = found.accounts.first() else {
                return Err(call.refusal("unknown-player", values));
            };
            if Rank::of(Some(account), found.outcome).outranks(world, sender) {
                return Err(call.refusal("outranked", values));
            }
            // Or else a muted moderator could lift their mute, or replace it with a shorter one.
            let is_own = Player::with_uuid(world, account.uuid).is_some_and(|it| Some(it.entity()) == sender);
            if is_own && !account.op {
                return Err(phrase(world, "chat-own-mute", values).into());
            }
            then(world, &call, account)
        });
        call.sender().resume(world, outcome);
    });
    Ok(Status::Pending)
}

fn commit(world: &World, call: &Call, change: Transaction, notice: Phrase, reply: Phrase) -> Outcome {
    let erased =
        call.refusal("unknown-player", Values::new().with("player", call.get("player").unwrap_or_default()));
    call.submit(world, change.by(call.actor()).noted(), move |world, committed| {
        let (Ok(_), Some(account)) = (committed.outcome, committed.accounts.first()) else {
            return Err(erased);
        };
        if let Some(player) = Player::with_uuid(world, account.uuid).map(Player::entity) {
            chat::tell(world, player, &notice);
        }
        Ok(reply)
    })
}
