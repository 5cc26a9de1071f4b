//! Character frameworks: point pools, rolled scores, modifiers, lists and rules.
//!
//! A [`Framework`] is read from the files of one folder. It makes and changes a [`Character`], which is what
//! gets stored, and works out that character's [`Sheet`]. The crate must not know Valence, players or storage.
//! Randomness is passed in, and only [`Files::read`] touches a disk.
//!
//! ```
//! use keyfall_characters::{Files, Framework, Inputs, Rolls};
//!
//! let schema = r#"{ "id": "miner", "name": "Miner", "elementType": "character",
//!     "inputs": { "might": { "label": "Might", "min": 1, "max": 5 } } }"#;
//! let rule = r#"export function load(_: number, self: ElementRef) { return 8 * element.var(self, "might"); }"#;
//! let files = Files::new("miner", [("schemas/miner.json", schema), ("rules/load.ts", rule)]);
//! let framework = Framework::load(&files, &Default::default())?;
//!
//! let miner = framework.create(&Inputs::from([("might".into(), 3.into())]), &Rolls::new())?;
//! assert_eq!(framework.sheet(&miner)?.number("load"), Some(24.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// For Keyfall's own crates: no part of the plugin API.
#![doc(hidden)]

mod character;
mod content;
mod files;
mod framework;
mod input;
mod list;
mod modifier;
mod pool;
mod problem;
mod read;
mod roll;
mod rules;
mod scenario;
mod sheet;
mod value;

pub use character::{Character, CharacterError};
pub use content::{Card, Preset, ReadyMade};
pub use files::Files;
pub use framework::Framework;
pub use input::{Input, InputFault, InputKind, Inputs};
pub use list::{List, Refusal};
pub use modifier::Modifier;
pub use pool::{Method, Pool, PoolFault, Spending};
pub use problem::{Problem, Problems};
pub use roll::{Roll, Rolled, Rolls};
pub use rules::RuleError;
pub use scenario::{Failure, Outcome};
pub use sheet::{Contribution, Field, Origin, Sheet, Stacked};
pub use value::Value;

use self::content::Effect;
use self::list::Cap;
use self::modifier::Stack;
use self::rules::RuleFault;
