//! Keyfall's books: who holds which keys, unlocks and items, the ledger that explains them, and the audit
//! that compares the two.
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
mod batches;
mod deliveries;
mod error;
mod history;
mod holder;
mod inventories;
mod ledger;
mod options;
mod page;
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
mod tx;
mod writer;

pub use account::Account;
pub use audit::{Audit, Problem};
pub use batches::Batch;
pub use deliveries::{Delivery, DeliveryId};
pub use error::{BackupError, OpenError, StoreError};
pub use history::Event;
pub use ledger::Actor;
pub use options::{Identity, Options};
pub use page::Page;
pub use reader::Reader;
pub use refs::Ref;
pub use request::{Committed, Request, RequestId};
pub use requests::batches::{InspectBatch, ListBatches, VoidBatch, VoidOutcome};
pub use requests::claim::{Claim, Claimed};
pub use requests::deliveries::{CancelDelivery, ListDeliveries, RetryDelivery};
pub use requests::give_all::{GiveAll, GiveAllOutcome};
pub use requests::give_items::{GiveItem, GiveKeyItems, GiveOutcome};
pub use requests::ground::{DropItems, PickUp, PickedUp, ReturnDropped};
pub use requests::history::History;
pub use requests::import::{Import, Imported};
pub use requests::inventory::{Rewrite, RewriteInventory, SaveInventory};
pub use requests::keys::{ChangeKeys, KeyChange, KeysOutcome};
pub use requests::login::{LoggedIn, Login};
pub use requests::look_up::{Found, LookUp, Refresh};
pub use requests::op::{OpOutcome, SetOp};
pub use requests::open::{Open, OpenOutcome, Payment};
pub use requests::reset::{Reset, ResetTotals};
pub use requests::revoke::{Revoke, RevokeOutcome};
pub use requests::unlocks::{ChangeUnlocks, UnlockChange, UnlockOutcome};
pub use store::Store;
