//! The server's icon in the multiplayer list, and its resource pack.

mod icon;
mod pack;

pub use self::icon::{IconError, ServerIcon};
pub(crate) use self::pack::answered;
pub use self::pack::{PackAnswer, PackAnswered, PackError, ResourcePack, offer_pack};
