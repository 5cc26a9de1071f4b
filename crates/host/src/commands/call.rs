//! One run of a command: who sent it, and what they wrote.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use keyfall_config::{Values, parse_duration};
use keyfall_core::command_line::{multiplied, unfilled, without_addresses};
use keyfall_store::{Actor, Committed, PlayerId, Ref, Request, Spooled, StoreError};
use valence::prelude::*;

use super::syntax::after_ref;
use super::{Outcome, Refusal, Reply, Sender, Status};
use crate::files::{Messages, server_messages, server_phrase};
use crate::mutex::lock;
use crate::players::Player;
use crate::storage;

/// What a command's handler is given. Its readers refuse bad arguments in words that name the cause.
#[derive(Clone)]
pub struct Call {
    sender: Sender,
    actor: Actor,
    line: String,
    arguments: Vec<(String, String)>,
    messages: Messages,
}

impl Call {
    pub(super) fn new(world: &World, sender: Sender, line: String, arguments: Vec<(String, String)>) -> Self {
        let actor = sender.actor(world);
        Self { sender, actor, line, arguments, messages: server_messages(world).clone() }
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

    /// Each argument's name and text.
    pub(super) fn arguments(&self) -> impl Iterator<Item = (&str, &str)> {
        self.arguments.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// A whole number in `range`, or `None` if it was left out.
    pub fn integer(&self, argument: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
        self.get(argument).map(|text| self.number(text, range)).transpose()
    }

    /// As [`integer`](Self::integer), for an amount that a store may multiply by its quantity, as in `5x3`.
    /// `range` is that of the part before the `x`.
    pub fn amount(&self, argument: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
        let Some((unit, times)) = self.get(argument).map(multiplied) else { return Ok(None) };
        Ok(Some(self.number(unit, range)?.saturating_mul(times)))
    }

    fn number(&self, text: &str, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let values =
                Values::new().with("value", text).with("min", *range.start()).with("max", *range.end());
            self.refusal("bad-integer", values)
        })
    }

    /// A time such as `30d` or `30dx2`, from a second to a hundred years, or `None` if it was left out.
    pub fn duration(&self, argument: &str) -> Result<Option<Duration>, Refusal> {
        let Some(text) = self.get(argument) else { return Ok(None) };
        let (unit, times) = multiplied(text);
        match parse_duration(unit).and_then(|time| time.checked_mul(times)) {
            Some(time) if (1..=36_500 * 86_400).contains(&time.as_secs()) => Ok(Some(time)),
            _ => Err(self.refusal("bad-time", Values::new().with("value", text))),
        }
    }

    /// A name or a UUID that a player could have, whether or not anyone does.
    pub fn player_id(&self, argument: &str) -> Result<PlayerId, Refusal> {
        let text = self.get(argument).unwrap_or_default();
        text.parse().map_err(|_| self.refusal("bad-name", Values::new().with("player", text)))
    }

    /// The online player whose name or UUID an argument is.
    pub fn online<'w>(&self, world: &'w World, argument: &str) -> Result<Player<'w>, Refusal> {
        let text = self.get(argument).unwrap_or_default();
        let found = match text.parse() {
            Ok(uuid) => Player::with_uuid(world, uuid),
            Err(_) => Player::named(world, text),
        };
        found.ok_or_else(|| self.refusal("not-online", Values::new().with("player", text)))
    }

    /// The online player that an optional argument names, or else the sender.
    pub fn online_or_self(&self, world: &World, argument: &str) -> Result<Entity, Refusal> {
        match self.get(argument) {
            Some(_) => self.online(world, argument).map(Player::entity),
            None => self.player(),
        }
    }

    /// The `ref:<id>` that makes a command apply once, if it has one.
    pub fn reference(&self) -> Result<Option<Ref>, Refusal> {
        let Some(id) = self.get("ref").and_then(after_ref) else { return Ok(None) };
        // Every order would have this same ref, and all but the first would pay nothing.
        if let Some(placeholder) = unfilled(id) {
            return Err(self.refusal("ref-unfilled", Values::new().with("value", placeholder)));
        }
        id.parse().map(Some).map_err(|_| self.refusal("bad-ref", Values::new()))
    }

    /// Sends a request to storage, and ends the command with what `then` makes of its outcome. If storage wrote
    /// nothing, the sender is told that instead.
    pub fn submit<R: Request, T: Into<Reply> + 'static>(
        &self,
        world: &World,
        request: R,
        then: impl FnOnce(&mut World, Committed<R::Outcome>) -> Result<T, Refusal> + Send + 'static,
    ) -> Outcome {
        storage::submit(world, request, self.answer(then));
        Ok(Status::Pending)
    }

    /// As [`submit`](Self::submit), for a command that a store may send. A store reads no reply and sends nothing
    /// twice, so while storage is failing the request is kept in the spool, and the command ends as a success.
    /// `then` still runs after the commit, and what it says goes to the log. A player is simply refused.
    pub fn commit<R: Request + Into<Spooled>, T: Into<Reply> + 'static>(
        &self,
        world: &World,
        request: R,
        then: impl FnOnce(&mut World, Committed<R::Outcome>) -> Result<T, Refusal> + Send + 'static,
    ) -> Outcome {
        if self.sender.player().is_some() || self.sender.order().is_some() {
            return self.submit(world, request, then);
        }
        let unanswered = Arc::new(Mutex::new(Some(self.sender.clone())));
        let (waiting, line) = (Arc::clone(&unanswered), without_addresses(&self.line));
        let spooled = move |world: &mut World| {
            if let Some(sender) = lock(&waiting).take() {
                sender.conclude(world, Ok(server_phrase(world, "spooled", Values::new())));
            }
        };
        storage::spool(world, request, spooled, move |world, result| {
            let has_failed = result.as_ref().is_err_and(|error| !matches!(error, StoreError::Invalid(_)));
            let outcome =
                result.map_err(|error| storage_failed(world, &error)).and_then(|it| then(world, it));
            match (lock(&unanswered).take(), outcome.map(Into::into)) {
                (Some(sender), Err(Refusal(reason))) if has_failed => sender.fail(world, &reason),
                (Some(sender), outcome) => sender.conclude(world, outcome),
                (None, Ok(Reply { lines, .. })) => {
                    let said: Vec<String> = lines.iter().map(|line| line.render().plain()).collect();
                    tracing::info!(
                        "Applied {line:?}, which waited for storage: {}",
                        without_addresses(&said.join(" "))
                    );
                }
                (None, Err(Refusal(reason))) => {
                    tracing::warn!(
                        "{line:?} waited for storage, and was refused: {}",
                        without_addresses(&reason.render().plain())
                    );
                }
            }
        });
        Ok(Status::Pending)
    }

    /// Ends the command with what `then` makes of an answer from storage.
    pub fn answer<A, T: Into<Reply>, F>(
        &self,
        then: F,
    ) -> impl FnOnce(&mut World, Result<A, StoreError>) + Send + use<A, T, F>
    where
        F: FnOnce(&mut World, A) -> Result<T, Refusal> + Send,
    {
        let sender = self.sender.clone();
        move |world, result| match result {
            Ok(answer) => {
                let outcome = then(world, answer);
                sender.conclude(world, outcome);
            }
            Err(error) => {
                let Refusal(reason) = storage_failed(world, &error);
                if sender.order().is_some() && !matches!(error, StoreError::Invalid(_)) {
                    sender.fail(world, &reason);
                } else {
                    sender.refuse(world, &reason);
                }
            }
        }
    }

    /// A refusal in the words of one of the [server's messages](crate::files::server_messages).
    pub fn refusal(&self, key: &'static str, values: Values) -> Refusal {
        Refusal(self.messages.phrase(key, values))
    }

    /// Replies with one of the server's messages.
    pub fn reply(&self, world: &mut World, key: &'static str, values: Values) {
        self.sender.reply(world, &self.messages.phrase(key, values));
    }
}

/// What a sender is told when storage wrote nothing.
pub fn storage_failed(world: &World, error: &StoreError) -> Refusal {
    server_phrase(world, "storage-failed", Values::new().with("cause", error.to_string())).into()
}
