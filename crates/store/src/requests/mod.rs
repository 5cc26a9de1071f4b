//! One file for each thing a server can ask of its store.

pub(crate) mod keys;
pub(crate) mod login;
pub(crate) mod look_up;
pub(crate) mod op;
pub(crate) mod open;
pub(crate) mod unlocks;
