//! Random text from templates and weighted tables, with Spanish grammar.
//!
//! A file is compiled once into a [`Generator`], and what is wrong with it goes to a report, with its line.
//! The crate must not know Valence, players or markup, and it reads nothing outside the generator's folder.
//! Randomness is passed in, so the same seed gives the same text.
//!
//! ```
//! use keyfall_config::Report;
//! use keyfall_core::seeded;
//! use keyfall_textgen::Generator;
//!
//! let file = ";@plantilla|cofre\nEncuentras [bestia|fem|+ar.ind] y [3d1|num] llaves.\n;bestia\nleón dorado";
//! let generator = Generator::compile("cofre.txt", |_| Ok(file.into()), &Report::default()).unwrap();
//!
//! let text = generator.default_entry().generate(&mut seeded(7))?;
//! assert_eq!(text, "Encuentras una leona dorada y tres llaves.");
//! # Ok::<(), keyfall_textgen::DrawError>(())
//! ```

// For Keyfall's own crates: no part of the plugin API.
#![doc(hidden)]

mod brackets;
mod casing;
mod compiler;
mod draw;
mod files;
mod filter;
mod generator;
mod limits;
mod marker;
mod names;
mod problems;
mod roll;
mod sections;
mod spanish;
mod table;

pub use draw::DrawError;
pub use files::read_within;
pub use generator::{Entry, Generator, UnknownEntry};
