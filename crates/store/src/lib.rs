//! Keyfall's books: who holds which keys, unlocks, items, money and ranks, the ledger
//! that explains them, and the audit that compares the two.
//!
//! A server changes the books by handing a [`Request`] to its [`Store`], which answers only after the commit.
//! Tools read them through a [`Reader`]. This crate must not know about Minecraft, ticks or config files, and
//! no SQL leaves it.
//!
//! ```
//! use keyfall_store::{Actor, ChangeKeys, Identity, KeyChange, KeysOutcome, Options, Reader, RequestId, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("keyfall.db");
//! let store = Store::open(Options::new(path.clone(), Identity::Online, "hub".into()))?;
//! let gift = ChangeKeys {
//!     player: "Alex".parse()?,
//!     crate_id: "emotes".parse()?,
//!     change: KeyChange::Give(3.into()),
//!     reference: Some("order-1042".parse()?),
//!     actor: Actor::Console,
//! };
//!
//! assert_eq!(store.call(RequestId::random(), gift)?.outcome, KeysOutcome::Held { total: 3.into() });
//! assert!(Reader::open(&path)?.audit()?.problems.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod exylia;

mod account;
mod audit;
mod balance;
mod batches;
mod changes;
mod characters;
mod commands;
mod database;
mod deliveries;
mod error;
mod gift;
mod grants;
mod history;
mod holder;
mod inventories;
mod ledger;
mod options;
mod page;
mod postgres;
mod prizes;
mod prune;
mod reader;
mod refs;
mod request;
mod requests;
mod setup;
#[cfg(test)]
mod simulation;
mod sql;
mod sqlite;
mod store;
mod tallies;
mod time;
mod transfer;
mod tx;
mod writer;

pub use account::Account;
pub use audit::{Audit, Problem};
pub use batches::Batch;
pub use changes::Changes;
pub use characters::Character;
pub use commands::split_target;
pub use database::{Database, UrlError};
pub use deliveries::{Delivery, DeliveryId, DeliveryState};
pub use error::{BackupError, OpenError, StoreError};
pub use gift::Gift;
pub use grants::{Grant, Granted};
pub use history::Event;
pub use ledger::Actor;
pub use options::{Identity, Options};
pub use page::Page;
pub use prizes::{Bundle, Bundles, Paid};
pub use reader::Reader;
pub use refs::Ref;
pub use request::{Committed, Request, RequestId};
pub use requests::admit::{Admit, Denied};
pub use requests::balances::{
    BalanceChange, BalanceOutcome, ChangeKeys, ChangeMoney, KeyChange, KeysOutcome, MoneyChange, MoneyOutcome,
};
pub use requests::bans::{Ban, Banned, ListBans, Pardon};
pub use requests::batches::{InspectBatch, ListBatches, VoidBatch, VoidOutcome};
pub use requests::characters::{SaveCharacter, TakeOff, Wear};
pub use requests::choose::Choose;
pub use requests::claim::{Claim, Claimed};
pub use requests::commands::{FinishCommand, StartCommands};
pub use requests::deliveries::{CancelDelivery, CountDeliveries, ListDeliveries, RetryDelivery};
pub use requests::give_all::{GiveAll, GiveAllOutcome};
pub use requests::give_items::{GiveItem, GiveKeyItems, GiveOutcome};
pub use requests::grants::{ChangeGrant, GrantChange, GrantOutcome};
pub use requests::ground::{DropItems, PickUp, PickedUp, ReturnDropped};
pub use requests::history::History;
pub use requests::import::{Import, Imported};
pub use requests::import_keys::{ImportKeys, ImportedKeys, OldBalance, OldOwner};
pub use requests::inventory::{Craft, Rewrite, RewriteInventory, SaveInventory};
pub use requests::login::{LoggedIn, Login};
pub use requests::look_up::{Found, LookUp, Refresh};
pub use requests::loot::{ListLootings, LootChest, Looting, PayMine, ResetChest, Spoils};
pub use requests::op::{OpOutcome, SetOp};
pub use requests::open::{Open, OpenOutcome, Payment};
pub use requests::purchase::{BuyBundle, Purchase, PurchaseOutcome};
pub use requests::reset::{Reset, ResetTotals};
pub use requests::revoke::{Revoke, RevokeOutcome};
pub use requests::sending::{DueTargets, FinishSending, Outgoing, Setback, StartSending};
pub use requests::unlocks::{ChangeUnlocks, UnlockChange, UnlockOutcome};
pub use requests::vote::{Vote, VoteOutcome};
pub use requests::whitelist::{ChangeWhitelist, ListWhitelist, SetWhitelist};
pub use store::Store;
pub use tallies::CountWins;
pub use transfer::{TransferError, TransferStep, Transferred, transfer};
