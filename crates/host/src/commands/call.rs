//! One run of a command: who sent it, and what they wrote.

use std::ops::RangeInclusive;
use std::time::Duration;

use keyfall_config::{Values, parse_duration};
use keyfall_core::PlayerName;
use keyfall_store::{Actor, Committed, Ref, Request, StoreError};
use valence::prelude::*;

use super::Sender;
use super::syntax::after_ref;
use crate::files::{Messages, Phrase, server_messages};
use crate::players::Player;
use crate::storage;

/// Why a command did nothing. The sender reads it after `Error:`.
pub struct Refusal(pub(super) Phrase);

impl From<Phrase> for Refusal {
    fn from(reason: Phrase) -> Self {
        Self(reason)
    }
}

/// What a command's handler is given. Its readers refuse bad arguments in words that name the cause.
#[derive(Clone)]
pub struct Call {
    sender: Sender,
    actor: Actor,
    arguments: Vec<(String, String)>,
    messages: Messages,
}

impl Call {
    pub(super) fn new(world: &World, sender: Sender, arguments: Vec<(String, String)>) -> Self {
        let actor = sender.actor(world);
        Self { sender, actor, arguments, messages: server_messages(world).clone() }
    }

    /// Who to answer.
    pub fn sender(&self) -> &Sender {
        &self.sender
    }

    /// The sender, for the ledger.
    pub fn actor(&self) -> Actor {
        self.actor.clone()
    }

    /// The player who typed the command. The console is refused.
    pub fn player(&self) -> Result<Entity, Refusal> {
        self.sender.player().ok_or_else(|| self.refusal("players-only", Values::new()))
    }

    /// An argument as it was written, or `None` for an optional one that was left out.
    pub fn get(&self, argument: &str) -> Option<&str> {
        self.arguments.iter().find(|(name, _)| name == argument).map(|(_, text)| text.as_str())
    }

    /// A whole number in `range`, or `None` if it was left out.
    pub fn integer(&self, argument: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
        let Some(text) = self.get(argument) else { return Ok(None) };
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                let values =
                    Values::new().with("value", text).with("min", *range.start()).with("max", *range.end());
                Err(self.refusal("bad-integer", values))
            }
        }
    }

    /// A time such as `30d`, from a second to a hundred years, or `None` if it was left out.
    pub(crate) fn duration(&self, argument: &str) -> Result<Option<Duration>, Refusal> {
        let Some(text) = self.get(argument) else { return Ok(None) };
        let time = parse_duration(text).filter(|time| (1..=36_500 * 86_400).contains(&time.as_secs()));
        time.map(Some).ok_or_else(|| self.refusal("bad-time", Values::new().with("value", text)))
    }

    /// A name that a player could have, whether or not anyone does.
    pub fn name(&self, argument: &str) -> Result<PlayerName, Refusal> {
        let text = self.get(argument).unwrap_or_default();
        text.parse().map_err(|_| self.refusal("bad-name", Values::new().with("player", text)))
    }

    /// The online player that an argument names.
    pub fn online<'w>(&self, world: &'w World, argument: &str) -> Result<Player<'w>, Refusal> {
        let text = self.get(argument).unwrap_or_default();
        Player::named(world, text)
            .ok_or_else(|| self.refusal("not-online", Values::new().with("player", text)))
    }

    /// The online player that an optional argument names, or else the sender.
    pub fn online_or_self(&self, world: &World, argument: &str) -> Result<Entity, Refusal> {
        match self.get(argument) {
            Some(_) => self.online(world, argument).map(Player::entity),
            None => self.player(),
        }
    }

    /// The `ref:<id>` that makes a give apply once, if the command has one.
    pub fn reference(&self) -> Result<Option<Ref>, Refusal> {
        let Some(text) = self.get("ref") else { return Ok(None) };
        let id = after_ref(text).unwrap_or(text);
        id.parse().map(Some).map_err(|_| self.refusal("bad-ref", Values::new()))
    }

    /// Sends a request to storage, and answers the sender with what `then` makes of its outcome. If
    /// storage wrote nothing, the sender is told that instead.
    pub fn submit<R: Request>(
        &self,
        world: &World,
        request: R,
        then: impl FnOnce(&mut World, Committed<R::Outcome>) -> Result<Phrase, Refusal> + Send + 'static,
    ) {
        storage::submit(world, request, self.answer(then));
    }

    pub(crate) fn answer<T, F>(
        &self,
        then: F,
    ) -> impl FnOnce(&mut World, Result<T, StoreError>) + Send + use<T, F>
    where
        F: FnOnce(&mut World, T) -> Result<Phrase, Refusal> + Send,
    {
        let call = self.clone();
        move |world, result| {
            let failed = |error: StoreError| {
                call.refusal("storage-failed", Values::new().with("cause", error.to_string()))
            };
            let outcome = result.map_err(failed).and_then(|committed| then(world, committed));
            call.sender.conclude(world, outcome);
        }
    }

    pub(crate) fn refusal(&self, key: &'static str, values: Values) -> Refusal {
        Refusal(self.messages.phrase(key, values))
    }

    pub(crate) fn reply(&self, world: &mut World, key: &'static str, values: Values) {
        self.sender.reply(world, &self.messages.phrase(key, values));
    }
}
