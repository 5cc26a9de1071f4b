//! Whoever ran a command, and the way back to them.

use std::sync::Arc;

use keyfall_config::{Rgb, Styled};
use keyfall_store::{Actor, Ref};
use valence::prelude::*;

use super::{Answer, Exchange, Outcome, Refusal, Reply, Status};
use crate::chat;
use crate::files::Phrase;
use crate::players::Player;

/// Scripts look for this, so it is the same in every language.
const REFUSAL_LEAD: &str = "Error: ";
const REFUSAL_COLOR: Rgb = Rgb(0xff, 0x55, 0x55);

/// Whoever ran a command. A console command counts as finished when the last clone is dropped.
#[derive(Clone)]
pub struct Sender(Origin);

#[derive(Clone)]
enum Origin {
    Player(Entity),
    Console(flume::Sender<String>),
    /// A program that wants one answer when the command has finished.
    Program(Arc<Exchange>),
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

    pub(super) fn program(exchange: Arc<Exchange>) -> Self {
        Self(Origin::Program(exchange))
    }

    pub(crate) fn server() -> Self {
        Self(Origin::Server)
    }

    /// The player who typed the command, if one did.
    pub fn player(&self) -> Option<Entity> {
        match self.0 {
            Origin::Player(player) => Some(player),
            Origin::Console(_) | Origin::Program(_) | Origin::Server => None,
        }
    }

    /// Says what the command did.
    pub fn reply(&self, world: &mut World, phrase: &Phrase) {
        if let Origin::Player(player) = self.0 {
            return chat::tell(world, player, phrase);
        }
        match (&self.0, phrase.render().plain()) {
            (_, line) if line.is_empty() => {}
            (Origin::Console(replies), line) => drop(replies.send(line)),
            (Origin::Program(exchange), line) => exchange.hear(line),
            (_, line) => tracing::info!("{line}"),
        }
    }

    /// Ends a command that returned [`Status::Pending`], with its reply or its refusal.
    pub fn conclude(&self, world: &mut World, outcome: Result<impl Into<Reply>, Refusal>) {
        match outcome.map(Into::into) {
            Ok(Reply { lines, summary }) => {
                lines.iter().for_each(|line| self.reply(world, line));
                self.succeed(summary);
            }
            Err(Refusal(reason)) => self.refuse(world, &reason),
        }
    }

    /// Goes on with a pending command after a step that ends as a handler does.
    pub fn resume(&self, world: &mut World, outcome: Outcome) {
        match outcome {
            Ok(Status::Done) => self.succeed(None),
            Ok(Status::Pending) => {}
            Err(Refusal(reason)) => self.refuse(world, &reason),
        }
    }

    /// Ends a command that did nothing.
    pub(crate) fn refuse(&self, world: &mut World, reason: &Phrase) {
        self.end_badly(world, reason, Answer::Refused);
    }

    /// Ends a command that did nothing, but might if it were sent again.
    pub(super) fn fail(&self, world: &mut World, reason: &Phrase) {
        self.end_badly(world, reason, Answer::Failed);
    }

    pub(super) fn succeed(&self, summary: Option<String>) {
        if let Origin::Program(exchange) = &self.0 {
            exchange.succeed(summary);
        }
    }

    /// Whether it is the console itself, whose replies reach neither the log, nor chat, nor a socket.
    pub fn is_console(&self) -> bool {
        matches!(self.0, Origin::Console(_))
    }

    /// Whether it is a store, which may only give.
    pub fn may_only_give(&self) -> bool {
        matches!(&self.0, Origin::Program(exchange) if exchange.program.may_only_give)
    }

    /// Whether it is a program, such as a store or a panel, and not a person.
    pub fn is_program(&self) -> bool {
        matches!(self.0, Origin::Program(_))
    }

    /// The id of the store's command that is running, if it was fetched from a store.
    pub fn order(&self) -> Option<&Ref> {
        let Origin::Program(exchange) = &self.0 else { return None };
        exchange.program.order.as_ref()
    }

    pub(super) fn expect_report(&self) {
        if let Origin::Program(exchange) = &self.0 {
            exchange.expect_report();
        }
    }

    pub(super) fn actor(&self, world: &World) -> Actor {
        match &self.0 {
            Origin::Player(player) => Player::get(world, *player).map_or(Actor::Server, Player::actor),
            Origin::Console(_) => Actor::Console,
            Origin::Program(exchange) => exchange.program.actor.clone(),
            Origin::Server => Actor::Server,
        }
    }

    pub(super) fn has_permission(&self, world: &World, node: &str) -> bool {
        self.player()
            .is_none_or(|player| Player::get(world, player).is_some_and(|player| player.has_permission(node)))
    }

    /// The language of a player's client. It is empty for anyone else, who reads the server's own.
    pub fn locale<'w>(&self, world: &'w World) -> &'w str {
        self.player().and_then(|player| Player::get(world, player)).map_or("", Player::locale)
    }

    fn end_badly(&self, world: &mut World, reason: &Phrase, answer: fn(String) -> Answer) {
        let line = || format!("{REFUSAL_LEAD}{}", reason.render().plain());
        match &self.0 {
            Origin::Player(player) => {
                chat::tell_after(world, *player, Styled::literal(REFUSAL_LEAD).colored(REFUSAL_COLOR), reason)
            }
            Origin::Console(replies) => drop(replies.send(line())),
            Origin::Program(exchange) => exchange.end(answer(line())),
            Origin::Server => tracing::info!("{}", line()),
        }
    }
}
