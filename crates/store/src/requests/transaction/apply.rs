//! Runs a transaction. A refusal is not rolled back, so every requirement is checked before the first write.

use std::collections::HashMap;

use keyfall_core::{Inventory, Item, Stack, cooldown_left};

use super::edits::{Edits, no_player};
use super::{Applied, Refused, Step, Transaction};
use crate::cooldowns::Cooldown;
use crate::deliveries::{Parcel, State};
use crate::error::{Result, check_text, within};
use crate::gift::Giver;
use crate::holder::Holder;
use crate::inventories::StoredInventory;
use crate::ledger::{Asset, Ledger, Reason};
use crate::refs::{self, Once};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, Gift, Request, StoreError, commands};

const WORD_CHARS_MAX: usize = 64;
const DETAIL_CHARS_MAX: usize = 128;
const STEPS_MAX: usize = 4096;

type Outcome = Result<Applied, Refused>;

impl Request for Transaction {
    type Outcome = Outcome;
}

impl Apply<Outcome> for Transaction {
    const KIND: &'static str = "transaction";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Outcome> {
        self.check()?;
        let once = Once::new(self.reference.as_ref(), &self.ref_arguments()?);
        let is_ref_used = once.earlier(tx)?.is_some();
        let account = self.player.as_ref().map(|player| tx.player(player)).transpose()?;
        if let Some(account) = &account
            && !account.has_account(tx.sql)?
        {
            return Ok(Err(Refused::UnknownPlayer));
        }
        let mut stored = None;
        if let Some((snapshot, uuid)) = self.inventory.as_ref().zip(account.as_ref().and_then(Holder::uuid)) {
            stored = StoredInventory::matching(tx, uuid, snapshot, &[])?;
            if stored.is_none() {
                return Ok(Err(Refused::StaleInventory));
            }
        }
        if is_ref_used {
            return Ok(Err(Refused::RefUsed));
        }

        let mut run = Run {
            tx,
            transaction: self,
            account: account.as_ref(),
            records: Edits::new(tx, self, account.as_ref()),
            inventory: self.inventory.as_deref().cloned().unwrap_or_default(),
        };
        if let Some(refusal) = run.first_refusal()? {
            return Ok(Err(refusal));
        }
        run.write()?;
        if let Some(stored) = stored {
            stored.save(tx, &run.inventory)?;
        }
        once.remember(tx, None)?;
        Ok(Ok(Applied { at_ms: tx.now }))
    }
}

impl Transaction {
    /// Refuses one that could never go ahead.
    fn check(&self) -> Result<()> {
        let invalid = |why: &str| Err(StoreError::Invalid(why.into()));
        check_word("the id of a plugin", &self.plugin)?;
        check_text("the note of a transaction", &self.detail, 0..=DETAIL_CHARS_MAX)?;
        within("steps in one transaction", self.steps.len(), 0..=STEPS_MAX)?;
        if self.player.is_none() {
            return if self.reference.is_some() { Err(no_player()) } else { Ok(()) };
        }
        check_word("the cause of a transaction", &self.cause)?;
        if Reason::is_reserved(&self.cause) {
            return invalid(&format!("the cause {} is one of Keyfall's own; choose another", self.cause));
        }
        if self.cooldowns().count() > 1 {
            return invalid("a transaction can start only one cooldown");
        }
        for step in &self.steps {
            match step {
                Step::Take(funds) if funds.asset().columns().2 == 0 => {
                    return invalid("the amount to take must be more than 0");
                }
                Step::Stow(..) | Step::Unstow(..) if self.reference.is_some() => {
                    return invalid(
                        "a transaction with a ref cannot stow or unstow, which nothing could revoke",
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn has_price(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Take(_)))
    }

    fn cooldowns(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match step {
            Step::Cooldown(name, _) => Some(name.as_str()),
            _ => None,
        })
    }

    fn ref_arguments(&self) -> Result<String> {
        let items = self.steps.iter().filter_map(|step| match step {
            Step::Give(Gift::Item { item, .. }) if self.reference.is_some() => Some(item),
            _ => None,
        });
        // A revoke undoes none of these, and cannot take back the time that a grant has run.
        let lasts = |step: &Step| match step {
            Step::Give(Gift::Grant { duration, .. }) => duration.is_some(),
            _ => matches!(step, Step::Run(_) | Step::Put(..) | Step::Add(..) | Step::EndCooldown(_)),
        };
        refs::transaction_arguments(items, self.steps.iter().any(lasts))
    }

    /// Whether the history shows it even if nothing moves. Records alone leave no trace unless it is asked for.
    fn is_noted(&self) -> bool {
        let shows = |step: &Step| {
            matches!(step, Step::Cooldown(..) | Step::EndCooldown(_) | Step::Give(_) | Step::Run(_))
        };
        self.is_always_noted || self.reference.is_some() || self.steps.iter().any(shows)
    }
}

fn check_word(what: &str, word: &str) -> Result<()> {
    check_text(what, word, 1..=WORD_CHARS_MAX)?;
    match word.chars().find(|c| !matches!(c, 'a'..='z' | '0'..='9' | '-' | '_')) {
        Some(bad) => Err(StoreError::Invalid(format!("{what} cannot contain {bad:?}"))),
        None => Ok(()),
    }
}

/// A transaction whose player is locked.
struct Run<'a> {
    tx: &'a Tx<'a>,
    transaction: &'a Transaction,
    account: Option<&'a Holder>,
    records: Edits<'a>,
    /// The snapshot, less what has been stowed.
    inventory: Inventory,
}

impl<'a> Run<'a> {
    fn account(&self) -> Result<&'a Holder> {
        self.account.ok_or_else(no_player)
    }

    fn cooldown(&self, name: &'a str) -> Result<Cooldown<'a>> {
        Cooldown::load(self.tx.sql, self.account()?, &self.transaction.plugin, name)
    }

    fn first_refusal(&mut self) -> Result<Option<Refused>> {
        let mut taken = HashMap::<_, i64>::new();
        for step in &self.transaction.steps {
            let refusal = match step {
                Step::Require(funds) | Step::Take(funds) => {
                    let (kind, scope, mut needed) = funds.asset().columns();
                    if matches!(step, Step::Take(_)) {
                        let total = taken.entry((kind, scope)).or_default();
                        *total = total.saturating_add(needed);
                        needed = *total;
                    }
                    let held = funds.held(self.tx.sql, self.account()?)?;
                    (held < needed).then(|| Refused::NotEnough(funds.clone()))
                }
                Step::RequireVersion(key, version) => {
                    (self.records.get(key)?.version != *version).then(|| Refused::StaleRecord(key.clone()))
                }
                Step::RequireCount(key, at_least) => {
                    (self.records.count(key)? < *at_least).then(|| Refused::CountTooLow(key.clone()))
                }
                Step::Cooldown(name, length) => match (self.cooldown(name)?.since, length) {
                    (None, _) => None,
                    (Some(since_ms), None) => Some(Refused::AlreadyDone { since_ms }),
                    (Some(since_ms), Some(length)) => {
                        let left = cooldown_left(*length, since_ms, self.tx.now);
                        (!left.is_zero()).then_some(Refused::Waiting { since_ms, left })
                    }
                },
                Step::EndCooldown(name) => {
                    self.cooldown(name)?.since.is_none().then_some(Refused::NotWaiting)
                }
                Step::Give(Gift::Unlock { crate_id, reward }) if self.transaction.has_price() => {
                    let is_owned = self.account()?.has_unlocked(self.tx.sql, crate_id, reward)?;
                    is_owned.then(|| Refused::AlreadyOwned(reward.clone()))
                }
                Step::Give(_)
                | Step::Run(_)
                | Step::Put(..)
                | Step::Add(..)
                | Step::Stow(..)
                | Step::Unstow(..) => None,
            };
            if refusal.is_some() {
                return Ok(refusal);
            }
        }
        Ok(None)
    }

    fn write(&mut self) -> Result<()> {
        let (tx, transaction) = (self.tx, self.transaction);
        let Transaction { plugin, cause, .. } = transaction;
        let actor = match (&transaction.actor, self.account.and_then(Holder::uuid)) {
            (Some(actor), _) => actor.clone(),
            (None, Some(uuid)) => Actor::player(tx.sql, uuid)?,
            (None, None) => Actor::Server,
        };
        let ledger =
            Ledger::new(tx, &actor).about(&transaction.detail).citing(transaction.reference.as_ref());
        let (reason, mut entries) = (Reason::Plugin { plugin, cause }, 0);
        for step in &transaction.steps {
            entries += u32::from(self.write_step(step, &ledger, reason)?);
        }
        self.records.save()?;

        if entries == 0 && self.account.is_some() && transaction.is_noted() {
            ledger.credit(self.account()?, Asset::Note, reason)?;
            entries = 1;
        }
        if entries > 0 {
            let (account, cooldown) = (self.account()?.as_str(), transaction.cooldowns().next());
            tx.sql.execute(
                "INSERT INTO transactions (request_id, uuid, plugin, entries, cooldown) VALUES (?1, ?2, ?3, ?4, ?5)",
                params![tx.request_id, account, plugin.as_str(), entries, cooldown],
            )?;
        }
        Ok(())
    }

    /// Says whether the step wrote a ledger entry.
    fn write_step(&mut self, step: &'a Step, ledger: &Ledger<'_>, reason: Reason<'_>) -> Result<bool> {
        let tx = self.tx;
        match step {
            Step::Require(_) | Step::RequireVersion(..) | Step::RequireCount(..) => {}
            Step::Cooldown(name, length) => {
                self.cooldown(name)?.start(tx, *length, self.transaction.resets_with.as_ref())?;
            }
            Step::EndCooldown(name) => self.cooldown(name)?.end(tx.sql)?,
            Step::Take(funds) => return ledger.debit(self.account()?, funds.asset(), reason).map(|()| true),
            Step::Give(gift) => return Giver { tx, ledger, holder: self.account()?, reason }.give(gift),
            Step::Run(message) if self.account.is_none() => {
                commands::queue_message(tx, &self.transaction.plugin, message)?;
            }
            Step::Run(command) => commands::queue(tx, self.account()?, command)?,
            Step::Put(key, value) => self.records.change(key)?.value.clone_from(value),
            Step::Add(key, change) => {
                let count = self.records.count(key)?.saturating_add(*change);
                self.records.change(key)?.value = count.to_string();
            }
            Step::Stow(key, slot) => {
                let (account, item) = (self.account()?, self.take_counted(*slot)?);
                ledger.transfer(account, &account.stowed(), Asset::items(&item, 1), reason)?;
                self.records.change(key)?.items.push(item);
                return Ok(true);
            }
            Step::Unstow(key, index) => {
                let (account, items) = (self.account()?, &mut self.records.change(key)?.items);
                if *index >= items.len() {
                    return Err(StoreError::Invalid(format!("the record {} has no item {index}", key.name)));
                }
                let item = items.remove(*index);
                Parcel::queue(tx, account, State::Waiting, &item, 1)?;
                ledger.transfer(&account.stowed(), account, Asset::items(&item, 1), reason)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn take_counted(&mut self, slot: usize) -> Result<Item> {
        let stack = self.inventory.slot(slot).filter(|stack| stack.item.counted().is_some());
        let Some(Stack { item, count }) = stack.cloned() else {
            return Err(StoreError::Invalid(format!("slot {slot} holds no counted item to stow")));
        };
        self.inventory.set(slot, Some(Stack { item: item.clone(), count: count.saturating_sub(1) }));
        Ok(item)
    }
}
