//! One run of a command: who sent it, what they wrote, and the way back to them.

use std::ops::RangeInclusive;

use keyfall_config::{Rgb, Styled, Values};
use keyfall_core::PlayerName;
use keyfall_store::{Actor, Committed, Ref, Request, StoreError};
use valence::prelude::*;

use super::syntax::after_ref;
use crate::files::{Messages, Phrase, server_messages};
use crate::players::Player;
use crate::{chat, storage};

/// Scripts look for this, so it is the same in every language.
const REFUSAL_LEAD: &str = "Error: ";
const REFUSAL_COLOR: Rgb = Rgb(0xff, 0x55, 0x55);

/// Why a command did nothing. The sender reads it after `Error:`.
pub struct Refusal(pub(super) Phrase);

impl From<Phrase> for Refusal {
    fn from(reason: Phrase) -> Self {
        Self(reason)
    }
}

/// Whoever ran a command. A console command counts as finished when the last clone is dropped.
#[derive(Clone)]
pub struct Sender(Origin);

#[derive(Clone)]
enum Origin {
    Player(Entity),
    Console(flume::Sender<String>),
    /// The server itself, as when a menu runs a console command. Replies go to the log.
    Server,
}

impl From<Entity> for Sender {
    fn from(player: Entity) -> Self {
        Self(Origin::Player(player))
    }
}

impl Sender {
    pub(super) fn console(replies: flume::Sender<String>) -> Self {
        Self(Origin::Console(replies))
    }

    pub(crate) fn server() -> Self {
        Self(Origin::Server)
    }

    /// The player who typed the command, if one did.
    pub fn player(&self) -> Option<Entity> {
        match self.0 {
            Origin::Player(player) => Some(player),
            Origin::Console(_) | Origin::Server => None,
        }
    }

    /// Says what the command did.
    pub fn reply(&self, world: &mut World, phrase: &Phrase) {
        self.send(world, "", phrase);
    }

    /// Ends a command that had to wait, with its reply or its refusal.
    pub fn conclude(&self, world: &mut World, outcome: Result<Phrase, Refusal>) {
        match outcome {
            Ok(reply) => self.reply(world, &reply),
            Err(Refusal(reason)) => self.refuse(world, &reason),
        }
    }

    pub(crate) fn refuse(&self, world: &mut World, phrase: &Phrase) {
        self.send(world, REFUSAL_LEAD, phrase);
    }

    pub(super) fn has_permission(&self, world: &World, node: &str) -> bool {
        self.player()
            .is_none_or(|player| Player::get(world, player).is_some_and(|player| player.has_permission(node)))
    }

    pub(crate) fn locale<'w>(&self, world: &'w World) -> &'w str {
        self.player().and_then(|player| Player::get(world, player)).map_or("", Player::locale)
    }

    fn send(&self, world: &mut World, lead: &str, phrase: &Phrase) {
        let line = || Some(format!("{lead}{}", phrase.render().plain())).filter(|line| !line.is_empty());
        match &self.0 {
            Origin::Player(player) => {
                chat::tell_after(world, *player, Styled::literal(lead).colored(REFUSAL_COLOR), phrase)
            }
            Origin::Console(replies) => drop(line().map(|line| replies.send(line))),
            Origin::Server => drop(line().inspect(|line| tracing::info!("{line}"))),
        }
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
        let actor = match sender.0 {
            Origin::Player(player) => Player::get(world, player).map_or(Actor::Server, Player::actor),
            Origin::Console(_) => Actor::Console,
            Origin::Server => Actor::Server,
        };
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
