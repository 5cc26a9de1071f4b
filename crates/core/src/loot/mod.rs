//! Loot tables, and the small helpers for a plugin's own drops.
//!
//! A table belongs to whoever holds it: there is no registry. Everything here is arithmetic on plain values, so
//! any thread may call it.
//!
//! ```
//! use keyfall_core::loot::LootTable;
//!
//! let lines = ["GOLDEN_APPLE 1 2 100", "SPLASH:HEALING 1 2 20 rare", "DIAMOND 3 1 5"];
//! let mut skipped = Vec::new();
//! let table = LootTable::parse_all(lines, |line, _problem| skipped.push(line));
//! assert_eq!(skipped, ["DIAMOND 3 1 5"]);
//!
//! let filled = table.roll(&mut keyfall_core::seeded(7));
//! assert!(filled.iter().any(|(item, _)| item.to_string() == "GOLDEN_APPLE"));
//! ```

mod digging;
mod entry;
mod fortune;
mod item;
mod json;
mod line;
mod multipliers;
mod potion;
mod table;
mod weighted;

pub use digging::{Hardness, Tool};
pub use entry::{Loot, LootEntry, LootType};
pub use fortune::{Boost, Fortune};
pub use item::ItemSpec;
pub use line::LineError;
pub use multipliers::Multipliers;
pub use potion::Potion;
pub use table::LootTable;
#[doc(hidden)]
pub use table::Percent;
pub use weighted::Weighted;
