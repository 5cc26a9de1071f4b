//! The requests that can wait in the spool, as one type.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Request, StoreError};

macro_rules! spooled {
    ($($name:ident),*) => {
        /// A request that the [`Spool`](super::Spool) can keep. Its JSON outlives upgrades, so a field that is
        /// added to one of these needs a default.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[expect(missing_docs, reason = "each variant is named after its request")]
        pub enum Spooled {
            $($name(crate::$name)),*
        }

        $(impl From<crate::$name> for Spooled {
            fn from(request: crate::$name) -> Self {
                Self::$name(request)
            }
        })*

        impl Spooled {
            fn apply(&self, tx: &mut Tx<'_>) -> Result<Value> {
                let outcome = match self {
                    $(Self::$name(request) => serde_json::to_value(request.apply(tx)?)),*
                };
                outcome.map_err(|error| StoreError::Failed(error.to_string()))
            }
        }
    };
}

spooled!(
    Give,
    GiveAll,
    ChangeKeys,
    ChangeMoney,
    RemoveUnlocks,
    RemoveGrant,
    Revoke,
    Vote,
    Transaction,
    Ban,
    Pardon,
    ChangeWhitelist,
    SetOp
);

/// A spooled request while the writer has it.
pub(super) struct InOrder {
    pub(super) request: Spooled,
    pub(super) is_held_back: Arc<AtomicBool>,
}

impl Request for InOrder {
    type Outcome = Value;
}

impl Apply<Value> for InOrder {
    const KIND: &'static str = "command";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Value> {
        if self.is_held_back.load(Ordering::Relaxed) {
            return Err(StoreError::Stalled);
        }
        self.request.apply(tx)
    }
}
