//! The rules of a crate: tiers, draws, odds, what an opening costs and pays, and how its reels fall;
//! the rules of the inventory that keys and prizes lie in; and [`loot`] tables.
//!
//! This crate must not know about files, databases, sockets, clocks or packets. Randomness is passed in,
//! so the same seed gives the same prizes in the server, in a simulation and in a test.
//!
//! Plugins get the ids, amounts, items and loot tables. Draws and reels are for the crate library, and hidden.

#[doc(hidden)]
pub mod command_line;
pub mod loot;

mod award;
mod cooldown;
mod dice;
mod id;
mod inventory;
mod item;
mod keys;
mod long_run;
mod money;
mod odds;
mod opening;
mod player_name;
mod pool;
mod profit;
mod reel;
mod rng;
mod rules;
mod standing;

pub use id::{CrateId, Currency, IdError, RewardId, TierId};
pub use inventory::Inventory;
pub use item::{BatchId, BatchIdError, Counted, Item, Stack, Thing};
pub use keys::Keys;
pub use money::{Money, MoneyError, Price};
pub use opening::CrateAccount;
pub use player_name::{BedrockPrefix, PlayerName};
pub use rng::{SeededRng, seeded};

// For Keyfall's own crates and tests: no part of the plugin API.
#[doc(hidden)]
pub use self::{
    award::{Award, Tokens},
    cooldown::cooldown_left,
    dice::{Dice, DiceError},
    inventory::{Drag, SlotClick},
    long_run::LongRun,
    odds::Odds,
    opening::{Opening, Order, PaidWith, Payout, Prize, Refusal, decide},
    pool::{Pool, TierWeight},
    profit::{Deal, Luck, Payoff, Tender, Worth, profitable},
    reel::{
        PRIZE_ROW, Pacing, REEL_REACH, REEL_ROWS, REELS_MAX, Reel, SPIN_FRAMES_MAX, STAGGER_SECONDS_MAX,
        reel_columns,
    },
    rules::{Cost, Milestone, Offers, Pity, Progress, Rules, Wins},
    standing::Standing,
};
