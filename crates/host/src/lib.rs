//! What every Keyfall plugin needs: logins, the lobby, menus, commands, permissions and effects.
//!
//! A plugin is a Bevy plugin. While it is built, it registers files, commands, menu actions and
//! hooks through [`HostApp`]; afterwards it works on the `World` with the functions of the modules
//! below. It must not know what a reel or a catalogue is, and it names no packet: it speaks in the messages
//! of `keyfall-wire`, so a newer protocol changes nothing here.

pub mod backups;
pub mod blocks;
pub mod chat;
pub mod commands;
pub mod cutscene;
pub mod effects;
pub mod files;
pub mod inventory;
pub mod items;
pub mod loot;
pub mod menus;
#[doc(hidden)]
pub mod metrics;
pub mod money;
pub mod players;
pub mod scene;
pub mod stats;
pub mod storage;

mod admin;
mod app;
mod clock;
mod crowd;
mod hub;
mod labels;
mod lobby;
mod mutex;
mod network;
mod outgoing;
mod permissions;
mod port;
mod prompts;
mod rate;
mod remote;
mod router;
mod servers;
mod settings;

pub use app::HostApp;
#[doc(hidden)]
pub use hub::{Hub, StartError};
pub use keyfall_wire::item::Icon;
pub use labels::Labels;
pub use valence;

/// The releases of Minecraft that can join.
pub const VERSIONS: &str = keyfall_wire::Version::SUPPORTED;
