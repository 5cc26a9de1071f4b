//! Slow work that a `reload` needs, done off the tick before it.

use valence::prelude::*;

/// Work that runs on another thread, and leaves its result where the plugin's `load` finds it.
pub type Preparation = Box<dyn FnOnce() + Send>;

#[derive(Resource, Default)]
struct Preparers(Vec<fn(&World) -> Option<Preparation>>);

/// Has each `reload` ask `prepare` for slow work, and read the files only once that is done. The game goes on
/// meanwhile. A start and `keyfall check` do not ask, so `load` must be able to do the work itself.
pub fn before_reload(app: &mut App, prepare: fn(&World) -> Option<Preparation>) {
    app.world.get_resource_or_insert_with(Preparers::default).0.push(prepare);
}

/// The slow work that the plugins have for a reload that begins now, if they have any.
pub(super) fn needed(world: &World) -> Option<Preparation> {
    let preparers = world.get_resource::<Preparers>().into_iter().flat_map(|it| &it.0);
    let preparations: Vec<_> = preparers.filter_map(|prepare| prepare(world)).collect();
    if preparations.is_empty() {
        return None;
    }
    Some(Box::new(move || preparations.into_iter().for_each(|prepare| prepare())))
}
