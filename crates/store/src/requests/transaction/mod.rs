//! The one request that a plugin puts together for itself.

mod apply;
mod edits;
mod outcome;

use std::time::Duration;

use keyfall_core::{CrateId, Inventory, Keys, Price};
use serde::{Deserialize, Serialize};

pub use self::outcome::{Applied, Funds, Refused};
use crate::{Actor, Gift, PlayerId, RecordKey, Ref};

/// Checks, takes, gives and writes a plugin's own [records](crate::Record): all of it or none.
///
/// Every requirement is checked against what was stored before the transaction, whatever the order of the calls.
/// One that is not met is a [`Refused`]. Whatever would pass a limit is [`StoreError::Invalid`](crate::StoreError).
///
/// ```
/// # use keyfall_store::Transaction;
/// # let (player, crate_id) = (uuid::Uuid::nil(), "vote".parse()?);
/// let count = Transaction::new("quests", "quest", player).add("opened", 1);
/// let pay = Transaction::new("quests", "quest", player)
///     .require_count("opened", 5)
///     .once("five-crates")
///     .give_keys(crate_id, 1);
/// # Ok::<(), keyfall_core::IdError>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[must_use = "a transaction does nothing until it is submitted"]
pub struct Transaction {
    pub(crate) plugin: String,
    pub(crate) cause: String,
    pub(crate) player: Option<PlayerId>,
    pub(crate) steps: Vec<Step>,
    pub(crate) inventory: Option<Box<Inventory>>,
    detail: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_always_noted: bool,
    actor: Option<Actor>,
    reference: Option<Ref>,
    resets_with: Option<CrateId>,
}

/// One call of the builder.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Step {
    Require(Funds),
    RequireVersion(RecordKey, i64),
    RequireCount(RecordKey, i64),
    /// Without a length, it is never over.
    Cooldown(String, Option<Duration>),
    EndCooldown(String),
    Take(Funds),
    Give(Gift),
    Run(String),
    Put(RecordKey, String),
    Add(RecordKey, i64),
    Stow(RecordKey, usize),
    Unstow(RecordKey, usize),
}

impl Transaction {
    /// A transaction for a player who has an account, and who need not be online.
    ///
    /// Records and cooldowns are kept apart by `plugin`. `cause` is the reason that the ledger and the history show,
    /// and cannot be one of Keyfall's own, such as `give`. Both are up to 64 lower-case letters, digits, `-` and `_`.
    pub fn new(plugin: &str, cause: &str, player: impl Into<PlayerId>) -> Self {
        Self { cause: cause.to_owned(), player: Some(player.into()), ..Self::for_server(plugin) }
    }

    /// A transaction without a player, which can only use [shared](RecordKey::shared) records, and [send](Self::run)
    /// messages to a target.
    pub fn for_server(plugin: &str) -> Self {
        Self { plugin: plugin.to_owned(), ..Self::default() }
    }

    /// Adds a note of up to 128 characters to the player's history, such as the id of a quest.
    pub fn about(self, detail: &str) -> Self {
        Self { detail: detail.to_owned(), ..self }
    }

    /// Has the player's history show it even if it only writes records.
    pub fn noted(self) -> Self {
        Self { is_always_noted: true, ..self }
    }

    /// Says who asked for it, if that was not the player.
    pub fn by(self, actor: Actor) -> Self {
        Self { actor: Some(actor), ..self }
    }

    /// Uses up a ref, by which `revoke` can undo what it gave and took. It then cannot stow or unstow.
    pub fn reference(self, reference: Ref) -> Self {
        Self { reference: Some(reference), ..self }
    }

    /// Has a reset of this crate, or of all crates, end the cooldown that it starts and empty the values that it
    /// writes. Otherwise they outlast every reset, as stowed items always do.
    pub fn resets_with(self, crate_id: CrateId) -> Self {
        Self { resets_with: Some(crate_id), ..self }
    }

    /// Requires that the player has not done `name` before, and remembers that they have.
    ///
    /// It is a [`cooldown`](Self::cooldown) that is never over, and a transaction can start only one.
    pub fn once(self, name: &str) -> Self {
        self.step(Step::Cooldown(name.to_owned(), None))
    }

    /// Requires that `length` has passed since the player last did `name`, and remembers that they have now.
    pub fn cooldown(self, name: &str, length: Duration) -> Self {
        self.step(Step::Cooldown(name.to_owned(), Some(length)))
    }

    /// Requires that the player has done `name`, and lets them do it again at once.
    pub fn end_cooldown(self, name: &str) -> Self {
        self.step(Step::EndCooldown(name.to_owned()))
    }

    /// Requires this many account keys, and leaves them.
    pub fn require_keys(self, crate_id: CrateId, amount: impl Into<Keys>) -> Self {
        self.step(Step::Require(Funds::Keys(crate_id, amount.into())))
    }

    /// Requires this much money, and leaves it.
    pub fn require_money(self, price: Price) -> Self {
        self.step(Step::Require(Funds::Money(price)))
    }

    /// Requires that a record is still at the version that this was decided from. Another server may have changed it.
    pub fn require_version(self, record: impl Into<RecordKey>, version: i64) -> Self {
        self.step(Step::RequireVersion(record.into(), version))
    }

    /// Requires that a counter has reached a number.
    pub fn require_count(self, record: impl Into<RecordKey>, at_least: i64) -> Self {
        self.step(Step::RequireCount(record.into(), at_least))
    }

    /// Requires this many account keys, at least 1, and takes them.
    pub fn take_keys(self, crate_id: CrateId, amount: impl Into<Keys>) -> Self {
        self.step(Step::Take(Funds::Keys(crate_id, amount.into())))
    }

    /// Requires this much money, more than none, and takes it.
    pub fn take_money(self, price: Price) -> Self {
        self.step(Step::Take(Funds::Money(price)))
    }

    /// Gives the player something.
    pub fn give(self, gift: Gift) -> Self {
        self.step(Step::Give(gift))
    }

    /// Gives the player account keys.
    pub fn give_keys(self, crate_id: CrateId, amount: impl Into<Keys>) -> Self {
        self.give(Gift::Keys { crate_id, amount: amount.into() })
    }

    /// Gives the player each of these.
    pub fn give_all(self, gifts: impl IntoIterator<Item = Gift>) -> Self {
        gifts.into_iter().fold(self, Self::give)
    }

    /// Queues commands for the player, with `%player%` still in them. They run after the commit.
    pub fn run(self, commands: impl IntoIterator<Item = impl Into<String>>) -> Self {
        commands.into_iter().map(|command| Step::Run(command.into())).fold(self, Self::step)
    }

    /// Replaces a record's value with up to 64 KiB of text.
    pub fn put(self, record: impl Into<RecordKey>, value: impl Into<String>) -> Self {
        self.step(Step::Put(record.into(), value.into()))
    }

    /// Adds to a record that is a [counter](crate::Record::count). It needs no version, since no change is lost.
    pub fn add(self, record: impl Into<RecordKey>, change: i64) -> Self {
        self.step(Step::Add(record.into(), change))
    }

    /// Moves one counted item from a slot of the player's inventory into one of their records, which holds up to 64.
    ///
    /// `inventory` is a snapshot, so submit the transaction with `inventory::transact`.
    pub fn stow(self, record: &str, inventory: Inventory, slot: usize) -> Self {
        Self { inventory: Some(Box::new(inventory)), ..self }.step(Step::Stow(record.into(), slot))
    }

    /// Moves one of a record's [items](crate::Record::items) to the player's deliveries, where it waits for room.
    pub fn unstow(self, record: &str, index: usize) -> Self {
        self.step(Step::Unstow(record.into(), index))
    }

    fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}
