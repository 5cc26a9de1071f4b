//! What every Keyfall plugin needs: logins, the lobby, menus, commands, permissions and effects.
//!
//! A plugin is a Bevy plugin. While it is built, it registers files, commands, menu actions and
//! hooks through [`HostApp`]; afterwards it works on the `World` with the functions of the modules
//! below. Raw packets stay inside this crate, so a newer protocol changes nothing else. It must not
//! know what a reel or a catalogue is.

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
mod icon;
mod labels;
mod lobby;
mod mutex;
mod net;
mod network;
mod packets;
mod permissions;
mod prompts;
mod rate;
mod registry;
mod remote;
mod router;
mod servers;
mod settings;

pub use app::HostApp;
#[doc(hidden)]
pub use hub::{Hub, StartError};
pub use icon::Icon;
pub use labels::Labels;
pub use valence;
