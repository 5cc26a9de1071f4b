//! Keyfall's books: who holds which keys and unlocks, the ledger that explains them, and the audit that
//! compares the two.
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
//!     actor: Actor::Console,
//! };
//!
//! assert_eq!(store.call(RequestId::random(), gift)?.outcome, KeysOutcome::Held { total: 3.into() });
//! assert!(Reader::open(&path)?.audit()?.problems.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
mod audit;
mod error;
mod holder;
mod ledger;
mod options;
mod reader;
mod request;
mod requests;
mod setup;
mod sql;
mod sqlite;
mod store;
mod tx;
mod writer;

pub use account::Account;
pub use audit::{Audit, Problem};
pub use error::{OpenError, StoreError};
pub use ledger::Actor;
pub use options::{Identity, Options};
pub use reader::Reader;
pub use request::{Committed, Request, RequestId};
pub use requests::keys::{ChangeKeys, KeyChange, KeysOutcome};
pub use requests::login::{LoggedIn, Login};
pub use requests::look_up::{Found, LookUp};
pub use requests::op::{OpOutcome, SetOp};
pub use requests::open::Open;
pub use requests::unlocks::{ChangeUnlocks, UnlockChange, UnlockOutcome};
pub use store::Store;
