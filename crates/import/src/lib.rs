//! Reads other plugins' files, with one module for each plugin.
//!
//! The crate must not know a running server or Keyfall's storage. It writes no file and runs no command.

// For Keyfall's own crates: no part of the plugin API.
#![doc(hidden)]

pub mod crates;
pub mod crazycrates;
pub mod excellentcrates;
pub mod exylia;
mod legacy_items;
