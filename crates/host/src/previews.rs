//! Commands that cannot be undone: each first says what it would do, with a code, and acts when that is confirmed.

use std::collections::HashMap;

use valence::prelude::*;

use crate::clock::now;
use crate::commands::Call;

const CONFIRM_TICKS: i64 = 60 * 20;

/// The action of one kind that each admin last previewed. The console's is under `None`.
#[derive(Resource)]
struct Previews<T>(HashMap<Option<Entity>, Preview<T>>);

struct Preview<T> {
    action: T,
    code: String,
    expires: i64,
}

/// Keeps an action for a minute, in place of the sender's last one of that type, and returns its code.
pub fn offer<T: Send + Sync + 'static>(world: &mut World, call: &Call, action: T) -> String {
    let (now, code) = (now(world), rand::random_range(100_000..1_000_000).to_string());
    let previews = &mut world.get_resource_or_insert_with(|| Previews(HashMap::new())).into_inner().0;
    previews.retain(|_, preview| preview.expires > now);
    previews
        .insert(call.sender().player(), Preview { action, code: code.clone(), expires: now + CONFIRM_TICKS });
    code
}

/// The action whose code the call's `code` argument is. A wrong code cancels it.
pub fn confirm<T: Send + Sync + 'static>(world: &mut World, call: &Call) -> Option<T> {
    let preview = world.get_resource_mut::<Previews<T>>()?.0.remove(&call.sender().player())?;
    (preview.expires > now(world) && call.get("code") == Some(&preview.code)).then_some(preview.action)
}
