//! All that a plugin imports: `use keyfall::prelude::*;`.
//!
//! The rest of each library is under [`host`], [`keycrate`], [`store`], [`config`] and [`model`], so that `keyfall` is a
//! plugin's one dependency.

pub use keyfall_config::{Contents, Effect, Menu, Node, Picture, Row, Styled, Values};
pub use keyfall_core::{CrateId, Item, Keys, Price, Prize, RewardId, Stack};
pub use keyfall_host::blocks::{BlockClick, BlockDug};
pub use keyfall_host::chat::ChatLine;
pub use keyfall_host::commands::{Call, Command, Offer, Outcome, Refusal, Status};
pub use keyfall_host::events::{Raised, Stopping, Voted, raise};
pub use keyfall_host::files::{Loader, Messages, Phrase, Reloaded};
pub use keyfall_host::menus::Screen;
pub use keyfall_host::players::{Joined, KeysChanged, Player, PlayerClick, Quitting};
pub use keyfall_host::sessions::{AirJumped, Moved};
pub use keyfall_host::{Hold, HostApp, HostWorld, Icon, PlayerMut, chat, inventory, items, menus, storage};
pub use keyfall_keycrate::{
    Animation, Catalogue, Crate, CrateOpened, CratePlugin, Crates, Opening, OpeningFiles, OpeningPlugin,
    PrizeRevealed, Purchased, Reward, Showing, Source,
};
pub use keyfall_store::{Gift, PlayerId, RecordKey, Refused, Transaction};
pub use valence::prelude::{
    App, BlockPos, Component, DVec3, Entity, IntoSystemConfigs, Plugin, Resource, Update, Uuid, World,
    bevy_ecs,
};
pub use {
    keyfall_config as config, keyfall_core as model, keyfall_host as host, keyfall_keycrate as keycrate,
    keyfall_store as store,
};
