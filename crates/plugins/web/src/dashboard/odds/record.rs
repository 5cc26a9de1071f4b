//! Follows which crates are public, and has their odds recorded. This goes on whether or not the port is open.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use keyfall_config::Styled;
use keyfall_host::files::Reloaded;
use keyfall_host::{HostApp, clock, storage};
use keyfall_keycrate::reports::{TierOdds, rules_in_words};
use keyfall_keycrate::{Crate, Crates};
use keyfall_store::StoreError;
use keyfall_store::odds::{Chance, Odds, RecordOdds};
use valence::prelude::*;

use super::Drawn;
use crate::mutex::lock;

/// A season begins without a reload.
const LOOK_TICKS: i64 = 20;

pub(in crate::dashboard) struct OddsPlugin;

impl Plugin for OddsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Published>()
            .add_hook(|world, _: &Reloaded| publish(world))
            .add_systems(PostStartup, publish)
            .add_systems(Update, publish.run_if(|world: &World| clock::now(world) % LOOK_TICKS == 0));
    }
}

/// The crates whose odds anyone may read, by id.
#[derive(Resource, Clone, Default)]
pub(super) struct Published(Arc<Mutex<HashMap<String, Arc<Listing>>>>);

/// One of them. It is replaced when the crate or its history changes, and its page goes with it.
pub(super) struct Listing {
    pub(super) of: Arc<Crate>,
    pub(super) page: tokio::sync::Mutex<Option<Drawn>>,
}

impl Published {
    pub(super) fn get(&self, id: &str) -> Option<Arc<Listing>> {
        self.lock().get(&id.to_lowercase()).cloned()
    }

    fn holds(&self, of: &Arc<Crate>) -> bool {
        self.lock().get(of.id().as_str()).is_some_and(|listing| Arc::ptr_eq(&listing.of, of))
    }

    fn list(&self, of: &Arc<Crate>) {
        let listing = Listing { of: Arc::clone(of), page: tokio::sync::Mutex::default() };
        self.lock().insert(of.id().to_string(), Arc::new(listing));
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Arc<Listing>>> {
        lock(&self.0)
    }
}

/// A draft is not recorded either, or its history would show what was tried before anyone could open it.
fn publish(world: &mut World) {
    let Some(crates) = world.get_resource::<Crates>() else { return };
    let published = world.resource::<Published>();
    published.lock().retain(|id, _| crates.get(id).is_some_and(|of| of.is_public(world)));
    for of in crates.iter().filter(|of| !published.holds(of) && of.is_public(world)) {
        published.list(of);
        record(world, Arc::clone(of));
    }
}

fn record(world: &World, of: Arc<Crate>) {
    // Once a reload has replaced the crate, the new one is being recorded, and this one must not come after it.
    if !world.resource::<Published>().holds(&of) {
        return;
    }
    let request = RecordOdds { crate_id: of.id().clone(), odds: odds_of(&of) };
    storage::submit(world, request, move |world, result| match result {
        Ok(_) => {
            let published = world.resource::<Published>();
            if published.holds(&of) {
                published.list(&of);
            }
        }
        Err(error @ (StoreError::Invalid(_) | StoreError::Damaged(_))) => {
            tracing::error!("The odds of the crate {} cannot be recorded: {error}", of.id());
        }
        Err(_) => storage::postpone(world, move |world| record(world, of)),
    });
}

fn odds_of(of: &Crate) -> Odds {
    let mut odds = Odds { rules: rules_in_words(of, Styled::plain), ..Odds::default() };
    for tier in TierOdds::of(of) {
        let name = of.tier_name(&tier.id).plain();
        odds.prizes.extend(tier.rewards.iter().map(|(reward, odds)| Chance {
            id: reward.id.to_string(),
            name: reward.name.plain(),
            tier: Some(name.clone()),
            chance: odds.probability,
        }));
        odds.tiers.push(Chance { id: tier.id.to_string(), name, tier: None, chance: tier.probability() });
    }
    odds
}
