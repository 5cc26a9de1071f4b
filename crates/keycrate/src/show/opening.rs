//! What a way to show an opening has to supply, and the list that `crate.opening` chooses from.

use std::marker::PhantomData;
use std::sync::Arc;

use keyfall_config::Node;
use keyfall_host::scene::SceneClick;
use valence::prelude::*;

use super::{OpeningFiles, Showing};
use crate::reels;

/// A way to show prizes that are already won and stored. Each load reads one for each crate.
pub trait Opening: Send + Sync + 'static {
    /// Reads its menus or other files. It is called even for a crate that has chosen another, to check them.
    fn read(files: &OpeningFiles<'_>) -> Self
    where
        Self: Sized;

    /// Begins to show one player their prizes. With `None` they get the reels instead.
    fn start(self: Arc<Self>, world: &mut World, showing: &Showing) -> Option<Box<dyn Animation>>;
}

/// One [`Opening`] as it plays to one player. However it ends, the prizes that are left are then revealed.
pub trait Animation: Send + Sync + 'static {
    /// Plays one tick, and returns whether there is more to play. It is ended after ten minutes regardless.
    fn tick(&mut self, world: &mut World, showing: &Showing) -> bool;

    /// The player has clicked a part of some scene. Returns whether to go on.
    fn click(&mut self, _world: &mut World, _showing: &Showing, _click: &SceneClick) -> bool {
        true
    }

    /// It is over, or has been skipped. This is not called for a player who has left.
    fn end(&mut self, _world: &mut World, _showing: &Showing) {}
}

/// Lets any crate choose `O` with `crate.opening`.
pub struct OpeningPlugin<O> {
    name: &'static str,
    opening: PhantomData<fn() -> O>,
}

impl<O: Opening> OpeningPlugin<O> {
    /// `name` is what owners write, such as `WHEEL`.
    pub fn new(name: &'static str) -> Self {
        Self { name, opening: PhantomData }
    }
}

impl<O: Opening> Plugin for OpeningPlugin<O> {
    /// # Panics
    /// If another opening has this name.
    fn build(&self, app: &mut App) {
        let known = &mut app.world.get_resource_or_insert_with(Openings::default).into_inner().0;
        let name = self.name;
        assert!(
            !known.iter().any(|(taken, _)| taken.eq_ignore_ascii_case(name)),
            "two openings are called {name}"
        );
        known.push((name, |files| Arc::new(O::read(files))));
    }

    fn is_unique(&self) -> bool {
        false
    }
}

type Read = fn(&OpeningFiles<'_>) -> Arc<dyn Opening>;

#[derive(Resource, Clone, Default)]
pub(crate) struct Openings(Vec<(&'static str, Read)>);

impl Openings {
    /// The opening that `chosen` names, and then the reels for a player whom it turns down.
    pub(super) fn read(&self, chosen: &Node<'_>, files: &OpeningFiles<'_>) -> Vec<Arc<dyn Opening>> {
        let names: Vec<_> = self.0.iter().map(|&(name, _)| (name, name)).collect();
        let chosen = chosen.choice(&names).unwrap_or(reels::NAME);
        let mut all: Vec<_> = self.0.iter().map(|(name, read)| (*name, read(files))).collect();
        all.retain(|(name, _)| [chosen, reels::NAME].contains(name));
        all.sort_by_key(|(name, _)| *name != chosen);
        all.into_iter().map(|(_, opening)| opening).collect()
    }
}
