//! What the server says during play, by meaning.

mod abilities;
mod boards;
mod chat;
mod commands;
mod effects;
mod entities;
mod metadata;
mod packs;
mod players;
mod servers;
mod teams;
mod windows;
mod world;

pub use self::abilities::*;
pub use self::boards::*;
pub use self::chat::*;
pub use self::commands::*;
pub use self::effects::*;
pub use self::entities::*;
pub use self::metadata::*;
pub use self::packs::*;
pub use self::players::*;
pub use self::servers::*;
pub use self::teams::*;
pub use self::windows::*;
pub use self::world::*;
