//! Random requests go to the store and to a model kept in maps, and the two must agree.

use std::collections::{HashMap, HashSet};

use keyfall_core::{CrateAccount, Keys, RewardId, SeededRng, decide, seeded};
use keyfall_store::{KeyChange, Open, Request, RequestId};
use rand::RngExt;
use rand::seq::IndexedRandom;
use uuid::Uuid;

use crate::books::*;

const NAMES: [&str; 6] = ["Alex", "ALEX", "Steve", "Sam", ".Sam", "Kai"];
const REWARDS: [&str; 5] = ["wave", "bow", "salute", "clap", "shrug"];
const START_KEYS: u8 = 2;

#[derive(Default)]
struct Model {
    accounts: HashMap<Uuid, CrateAccount>,
    owners: HashMap<String, Uuid>,
    held: HashMap<String, CrateAccount>,
    ops: HashSet<Uuid>,
    held_ops: HashSet<String>,
}

impl Model {
    fn login(&mut self, uuid: Uuid, name: &str) {
        let name = name.to_lowercase();
        let account = self
            .accounts
            .entry(uuid)
            .or_insert(CrateAccount { keys: START_KEYS.into(), unlocked: Vec::new() });
        let held = self.held.remove(&name).unwrap_or_default();
        account.keys = account.keys.checked_add(held.keys).unwrap();
        held.unlocked.into_iter().for_each(|reward| unlock(account, reward));
        if self.held_ops.remove(&name) {
            self.ops.insert(uuid);
        }
        self.owners.retain(|_, owner| *owner != uuid);
        self.owners.insert(name, uuid);
    }

    /// What a name leads to, and whether that is anything at all.
    fn holder(&mut self, name: &str) -> (&mut CrateAccount, bool) {
        match self.owners.get(&name.to_lowercase()) {
            Some(uuid) => (self.accounts.get_mut(uuid).unwrap(), true),
            None => {
                let held = self.held.entry(name.to_lowercase()).or_default();
                let is_known = *held != CrateAccount::default();
                (held, is_known)
            }
        }
    }

    fn change_keys(&mut self, name: &str, change: KeyChange) {
        let (holder, is_known) = self.holder(name);
        let after = match change {
            KeyChange::Take(keys) => holder.keys.checked_sub(keys),
            KeyChange::Set(keys) => is_known.then_some(keys),
        };
        holder.keys = after.unwrap_or(holder.keys);
    }

    fn set_op(&mut self, name: &str, op: bool) {
        let name = name.to_lowercase();
        match (self.owners.get(&name), op) {
            (Some(&uuid), true) => self.ops.insert(uuid),
            (Some(uuid), false) => self.ops.remove(uuid),
            (None, true) => self.held_ops.insert(name),
            (None, false) => self.held_ops.remove(&name),
        };
    }

    fn open(&mut self, open: &Open) {
        if let Some(account) = self.accounts.get_mut(&open.uuid)
            && let Ok(opening) = decide(&open.pool, &open.order, account, &mut seeded(open.seed))
        {
            account.keys = opening.keys_after;
            opening.prizes.into_iter().for_each(|prize| unlock(account, prize.reward));
        }
    }
}

fn unlock(account: &mut CrateAccount, reward: RewardId) {
    if !account.unlocked.contains(&reward) {
        account.unlocked.push(reward);
    }
}

/// Submits a request, now and then twice under one id.
fn send<R: Request + Clone>(books: &Books, rng: &mut SeededRng, request: R) {
    let id = RequestId::repeatable();
    for _ in 0..if rng.random_bool(0.2) { 2 } else { 1 } {
        books.store.submit(id, request.clone(), drop).unwrap();
    }
}

fn step(books: &Books, model: &mut Model, rng: &mut SeededRng) {
    let uuid = Uuid::from_u128(rng.random_range(1..=4));
    let name = *NAMES.choose(rng).unwrap();
    let amount = Keys::from(rng.random_range(0..6u8));
    let reward: RewardId = REWARDS.choose(rng).unwrap().parse().unwrap();
    match rng.random_range(0..10) {
        0..=1 => {
            model.login(uuid, name);
            send(books, rng, login(uuid, name, START_KEYS));
        }
        2..=4 if rng.random() => {
            let (holder, _) = model.holder(name);
            holder.keys = holder.keys.checked_add(amount).unwrap();
            send(books, rng, give_keys(name, amount));
        }
        2..=4 => {
            let change = [KeyChange::Take, KeyChange::Set].choose(rng).unwrap()(amount);
            model.change_keys(name, change);
            send(books, rng, keys(name, change));
        }
        5..=6 if rng.random_ratio(1, 3) => {
            unlock(model.holder(name).0, reward.clone());
            send(books, rng, grant(name, reward.as_str()));
        }
        5..=6 => {
            let only = Some(reward.as_str()).filter(|_| rng.random());
            model.holder(name).0.unlocked.retain(|owned| only.is_some_and(|only| owned.as_str() != only));
            send(books, rng, lock(name, only));
        }
        7 => {
            let op = rng.random();
            model.set_op(name, op);
            send(books, rng, set_op(name, op));
        }
        _ => {
            let request = open(uuid, &REWARDS, rng.random_range(0..5), rng.random_range(0..3));
            let request = Open { seed: rng.random(), ..request };
            model.open(&request);
            send(books, rng, request);
        }
    }
}

fn compare(books: &Books, model: &Model, seed: u64) {
    let reader = books.reader();
    for (uuid, expected) in &model.accounts {
        let mut account = reader.account(&uuid.to_string()).unwrap().unwrap();
        assert_eq!(account.crates.remove("emotes").unwrap_or_default(), *expected, "seed {seed}");
        assert_eq!(account.op, model.ops.contains(uuid), "seed {seed}");
    }
    for name in NAMES.map(str::to_lowercase) {
        let owner = reader.account(&name).unwrap().map(|account| account.uuid);
        assert_eq!(owner.as_ref(), model.owners.get(&name), "seed {seed}");
        let held = reader.held(&name).unwrap().remove("emotes").unwrap_or_default();
        assert_eq!(held, model.held.get(&name).cloned().unwrap_or_default(), "seed {seed}");
    }
    assert_eq!(reader.audit().unwrap().problems, [], "seed {seed}");
}

#[test]
fn random_requests_with_repeats_and_restarts_match_the_model() {
    for seed in 0..4 {
        let (mut books, mut model, mut rng) = (Books::new(), Model::default(), seeded(seed));
        for _ in 0..20 {
            (0..25).for_each(|_| step(&books, &mut model, &mut rng));
            if rng.random_bool(0.2) {
                books.restart();
            }
            books.store.flush();
            compare(&books, &model, seed);
        }
    }
}
