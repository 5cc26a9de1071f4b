//! Loot tables whose items are real, and what their lines pay.
//!
//! A plugin reads its tables with a [`Reader`], rolls [`Table::lines`], and puts each line that it drew into a
//! [`Haul`], which holds what a store request pays.

mod haul;
mod item;
mod table;

pub use self::haul::Haul;
pub use self::table::{Reader, Table};
