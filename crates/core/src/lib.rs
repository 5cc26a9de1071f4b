//! The rules of a crate: tiers, draws, odds, what an opening costs and pays, and how its reels fall;
//! the rules of the inventory that keys and prizes lie in; and [`loot`] tables.
//!
//! This crate must not know about files, databases, sockets, clocks or packets. Randomness is passed in,
//! so the same seed gives the same prizes in the server, in a simulation and in a test.
//!
//! ```
//! use keyfall_core::{CrateAccount, Keys, Order, Payout, Pool, TierWeight, decide, seeded};
//!
//! let common = TierWeight { id: "common".parse()?, weight: 60.0, priority: 1 };
//! let pool = Pool::new([common], [("wave".parse()?, "common".parse()?)]);
//! let account = CrateAccount { keys: Keys::from(2), unlocked: Vec::new() };
//!
//! let order = Order { count: 2, refund: Keys::from(1), payout: Payout::Unlock };
//! let opening = decide(&pool, &order, &account, &mut seeded(7))?;
//!
//! assert!(!opening.prizes[0].duplicate && opening.prizes[1].duplicate);
//! assert_eq!(opening.keys_after, Keys::from(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod loot;

mod dice;
mod id;
mod inventory;
mod item;
mod keys;
mod money;
mod odds;
mod opening;
mod player_name;
mod pool;
mod reel;
mod rng;
mod rules;
mod standing;

pub use dice::{Dice, DiceError};
pub use id::{CrateId, Currency, IdError, RewardId, TierId};
pub use inventory::{Drag, Inventory, SlotClick};
pub use item::{BatchId, BatchIdError, Counted, Item, Stack, Thing};
pub use keys::Keys;
pub use money::{Money, MoneyError, Price};
pub use odds::Odds;
pub use opening::{CrateAccount, Opening, Order, PaidWith, Payout, Prize, Refusal, decide};
pub use player_name::PlayerName;
pub use pool::{Pool, TierWeight};
pub use reel::{
    PRIZE_ROW, Pacing, REEL_ROWS, REELS_MAX, Reel, SPIN_FRAMES_MAX, STAGGER_SECONDS_MAX, reel_columns,
};
pub use rng::{SeededRng, seeded};
pub use rules::{Milestone, Pity, Progress, Rules, Wins};
pub use standing::Standing;
