//! What `store status` says, for the host's reports of health.

use keyfall_host::health::{Condition, Health};
use keyfall_store::Polls;
use valence::prelude::*;

use super::polling::Watches;
use super::settings::Stores;

const NODE: &str = "keyfall.command.store";

pub(super) fn report(world: &World) -> Vec<Health> {
    let mut stores = Vec::new();
    for (name, client) in world.resource::<Stores>().enabled() {
        let polls = world.resource::<Watches>().polls(name);
        let (condition, detail) = match (client, polls) {
            (Err(cause), _) => (Condition::Failing, format!("It cannot be polled: {cause}")),
            (_, Some(Polls { failure: Some(cause), .. })) => {
                (Condition::Failing, format!("The last poll failed: {cause}"))
            }
            (_, Some(Polls { polled_at_ms: Some(_), server_id, .. })) => {
                (Condition::Good, format!("The server {server_id} fetches its purchases."))
            }
            _ => (Condition::Idle, "It has not been polled yet.".to_owned()),
        };
        let health = Health::new(format!("Store {name}"), condition, detail).permission(NODE);
        stores.push(health.event("Last polled", polls.and_then(|polls| polls.polled_at_ms)));
    }
    if stores.is_empty() {
        let advice = "None is enabled under stores in config/server.yml.";
        stores.push(Health::new("Stores", Condition::Idle, advice).permission(NODE));
    }
    stores
}
