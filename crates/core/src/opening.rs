//! What an opening costs and what it pays.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Keys, Pool, RewardId};

/// What one player has in one crate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CrateAccount {
    /// The keys on the account.
    pub keys: Keys,
    /// The rewards unlocked, in order of acquisition. Some may have left the catalogue.
    pub unlocked: Vec<RewardId>,
}

/// What a player asks to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// How many prizes to draw, at one key each.
    pub count: u8,
    /// The keys that each duplicate pays back.
    pub refund: Keys,
    /// What a prize is.
    pub payout: Payout,
}

/// What winning a reward gives. A reward that has no token is unlocked, whatever this says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Payout {
    /// Its unlock.
    #[default]
    Unlock,
    /// Its token, every time: there are no duplicates.
    Item,
    /// Its unlock and its token. A duplicate gets no token.
    Both,
}

/// Which keys pay for an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaidWith {
    /// The keys on the account.
    Account,
    /// Key items, which the caller takes. Refunds still go to the account.
    KeyItems {
        /// How many are in the hand.
        held: u8,
    },
}

/// The result of an order that went ahead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// One prize for each key spent, in the order the reels land.
    pub prizes: Vec<Prize>,
    /// The balance after the charge and every refund.
    pub keys_after: Keys,
}

/// What one reel lands on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredPrize")]
#[non_exhaustive]
pub struct Prize {
    /// The reward drawn.
    pub reward: RewardId,
    /// Whether it was already unlocked, perhaps by an earlier reel of the same opening.
    pub duplicate: bool,
    /// The keys paid back; none unless it is a duplicate.
    pub refund: Keys,
    /// Whether this prize wrote a new unlock.
    pub unlocked: bool,
    /// Whether this prize includes the reward's token.
    pub token: bool,
}

/// A prize stored before there were tokens lacks the last two fields, and was an unlock or a duplicate.
#[derive(Deserialize)]
struct StoredPrize {
    reward: RewardId,
    duplicate: bool,
    refund: Keys,
    unlocked: Option<bool>,
    #[serde(default)]
    token: bool,
}

impl From<StoredPrize> for Prize {
    fn from(StoredPrize { reward, duplicate, refund, unlocked, token }: StoredPrize) -> Self {
        Self { reward, duplicate, refund, unlocked: unlocked.unwrap_or(!duplicate), token }
    }
}

/// Why an order did not go ahead. A refusal costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// The account, or the hand, cannot pay for the whole order.
    #[error("the opening costs {cost} keys and the account holds {held}")]
    NoKeys {
        /// What the order costs.
        cost: Keys,
        /// What there is to pay with.
        held: Keys,
    },
    /// Nothing can drop, or the order is for no prizes.
    #[error("there is nothing to draw")]
    Empty,
    /// The refunds could take the balance over [`Keys::MAX`].
    #[error("the refunds could take the balance over {} keys", Keys::MAX)]
    TooManyKeys,
}

/// [`decide_with`], for an order paid from the account in a crate that has no tokens.
pub fn decide(
    pool: &Pool,
    order: &Order,
    account: &CrateAccount,
    rng: &mut impl Rng,
) -> Result<Opening, Refusal> {
    decide_with(pool, order, account, PaidWith::Account, |_| false, rng)
}

/// Charges an order and draws its prizes, without changing anything.
///
/// The whole cost is due first, so refunds cannot pay for the opening that earns them. Every refusal is
/// decided before the first draw, so none of them depends on luck.
pub fn decide_with(
    pool: &Pool,
    order: &Order,
    account: &CrateAccount,
    paid_with: PaidWith,
    has_token: impl Fn(&RewardId) -> bool,
    rng: &mut impl Rng,
) -> Result<Opening, Refusal> {
    let cost = Keys::from(order.count);
    let charge = |held: Keys| held.checked_sub(cost).ok_or(Refusal::NoKeys { cost, held });
    let mut keys = match paid_with {
        PaidWith::Account => charge(account.keys)?,
        PaidWith::KeyItems { held } => charge(held.into()).map(|_| account.keys)?,
    };
    if order.count == 0 || !pool.can_draw() {
        return Err(Refusal::Empty);
    }
    if (0..order.count).try_fold(keys, |keys, _| keys.checked_add(order.refund)).is_none() {
        return Err(Refusal::TooManyKeys);
    }

    let mut prizes: Vec<Prize> = Vec::with_capacity(order.count.into());
    for _ in 0..order.count {
        let reward = pool.draw(rng).and_then(|index| pool.reward(index)).ok_or(Refusal::Empty)?;
        let payout = if has_token(reward) { order.payout } else { Payout::Unlock };
        let is_owned = account.unlocked.contains(reward)
            || prizes.iter().any(|prize| prize.unlocked && prize.reward == *reward);
        let duplicate = is_owned && payout != Payout::Item;
        let refund = if duplicate { order.refund } else { Keys::ZERO };
        keys = keys.checked_add(refund).ok_or(Refusal::TooManyKeys)?;
        prizes.push(Prize {
            reward: reward.clone(),
            duplicate,
            refund,
            unlocked: !duplicate && payout != Payout::Item,
            token: !duplicate && payout != Payout::Unlock,
        });
    }
    Ok(Opening { prizes, keys_after: keys })
}
