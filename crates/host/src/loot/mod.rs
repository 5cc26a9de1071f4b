//! Loot tables whose items are real, what their lines pay, and the screens that show and edit them.
//!
//! A plugin reads its tables with a [`Reader`], rolls [`Table::lines`], and puts each line that it drew into a
//! [`Haul`], which holds what a store request pays. An [`Editor`] lets an admin change a table in the game.

mod editor;
mod haul;
mod item;
mod lines;
mod named;
mod rows;
mod table;

pub use self::editor::Editor;
pub(crate) use self::editor::EditorPlugin;
pub use self::haul::Haul;
pub use self::rows::Reading;
pub use self::table::{Reader, Table};
