//! What an opening costs and what it pays.

use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Keys, Pool, RewardId, Rules, Standing};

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
    /// How many openings.
    pub count: u8,
    /// The keys that each duplicate pays back.
    pub refund: Keys,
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
    /// The [prizes](Rules::prizes) of each opening, in the order the reels land.
    pub prizes: Vec<Prize>,
    /// The extra prizes of the milestones that it reached.
    pub milestones: Vec<Prize>,
    /// The balance after the charge and every refund.
    pub keys_after: Keys,
}

/// What one reel lands on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The account lacks the money that the order costs.
    #[error("the account lacks the money")]
    NoMoney,
    /// Nothing can drop, or the order is for no prizes.
    #[error("there is nothing to draw")]
    Empty,
    /// The refunds could take the balance over [`Keys::MAX`].
    #[error("the refunds could take the balance over {} keys", Keys::MAX)]
    TooManyKeys,
    /// The player's cooldown is not over.
    #[error("the cooldown has {0:?} to run")]
    Cooldown(Duration),
    /// A cooldown, or what is left to win, allows only this many openings.
    #[error("only {0} can be opened")]
    AtMost(u8),
}

/// [`Standing::decide`], for an order paid from the account in a crate that has no tokens and no rules.
///
/// ```
/// use keyfall_core::{CrateAccount, Keys, Order, Pool, TierWeight, decide, seeded};
///
/// let common = TierWeight { id: "common".parse()?, weight: 60.0, priority: 1 };
/// let pool = Pool::new([common], [("wave".parse()?, "common".parse()?)]);
/// let account = CrateAccount { keys: Keys::from(2), unlocked: Vec::new() };
///
/// let order = Order { count: 2, refund: Keys::from(1) };
/// let opening = decide(&pool, &order, &account, &mut seeded(7))?;
///
/// assert!(!opening.prizes[0].duplicate && opening.prizes[1].duplicate);
/// assert_eq!(opening.keys_after, Keys::from(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decide(
    pool: &Pool,
    order: &Order,
    account: &CrateAccount,
    rng: &mut impl Rng,
) -> Result<Opening, Refusal> {
    let rules = Rules::default();
    let mut standing = Standing::new(pool, &rules, |_| Payout::Unlock);
    standing.owned.extend(&account.unlocked);
    standing.decide(order, account.keys, PaidWith::Account, 0, rng)
}
