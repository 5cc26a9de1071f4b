//! Tebex and CraftingStore: [`polling`] brings their commands into the database, and [`orders`] runs them.

mod health;
mod orders;
mod polling;
mod settings;

use keyfall_host::HostApp;
use valence::prelude::*;

pub(crate) use self::polling::{poll_now, status};

pub(super) struct StoresPlugin;

impl Plugin for StoresPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(settings::load)
            .add_health(health::report)
            .init_resource::<polling::Watches>()
            .init_resource::<orders::Runner>()
            .add_systems(Update, (polling::look_for_work, orders::look_for_work));
    }
}
