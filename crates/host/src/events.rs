//! Things that happen, which any plugin can raise and hear.
//!
//! Hooks run at the moment of the event, before the next packet is read, in the order they were added. That is how a
//! lower layer tells a higher one of something without knowing it.

use valence::prelude::*;

/// A type that is [raised](raise). Implement it for an event of your own, beside the code that raises it.
///
/// Nothing else can be listened to:
///
/// ```compile_fail
/// # use keyfall_host::{HostApp, valence::prelude::*};
/// App::new().add_hook(|_, _: &String| {});
/// ```
#[diagnostic::on_unimplemented(message = "nothing raises `{Self}`, so a hook for it would never run")]
pub trait Raised: 'static {}

/// Raised when a vote has been paid, or is held for its player's first login.
#[derive(Clone, Debug)]
pub struct Voted {
    /// Their name. They may be offline.
    pub player: String,
    /// The site's name, as one word in lower case.
    pub site: String,
}

impl Raised for Voted {}

/// Raised when something that runs by itself has failed, and the owner should look.
pub struct Fault {
    /// What failed, like `backup` or `tebex`.
    pub subject: String,
    /// Why. It holds no secret.
    pub cause: String,
}

impl Raised for Fault {}

/// Raised when the server begins to stop. Players are still online, and storage still takes requests.
#[non_exhaustive]
pub struct Stopping;

impl Raised for Stopping {}

/// Raised before each tick of the test kit. A plugin that works on a thread of its own waits for it here, so that
/// a test always finds the same.
#[non_exhaustive]
pub struct Settling;

impl Raised for Settling {}

#[derive(Resource)]
struct Hooks<T: Raised>(Vec<fn(&mut World, &T)>);

pub(crate) fn listen<T: Raised>(app: &mut App, hook: fn(&mut World, &T)) {
    add_hook(&mut app.world, hook);
}

/// As [`HostApp::add_hook`](crate::HostApp::add_hook), for a plugin that learns only from its files what it has to hear.
pub fn add_hook<T: Raised>(world: &mut World, hook: fn(&mut World, &T)) {
    world.get_resource_or_insert_with(|| Hooks::<T>(Vec::new())).0.push(hook);
}

/// Calls every hook for `event`.
pub fn raise<T: Raised>(world: &mut World, event: &T) {
    let mut next = 0;
    while let Some(&hook) = world.get_resource::<Hooks<T>>().and_then(|hooks| hooks.0.get(next)) {
        hook(world, event);
        next += 1;
    }
}
