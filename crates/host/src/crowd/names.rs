//! A player's name tag and their name in the tab list. Both come and go with their entry in that list.

use std::sync::Arc;

use keyfall_wire::messages::{DressName, ListName};
use keyfall_wire::{Shared, Writer};
use valence::prelude::*;

/// How a player's name is shown. Without it, both names are plain.
#[derive(Component, Clone)]
pub(crate) struct Names(Arc<Both>);

struct Both {
    tag: Option<Shared<DressName>>,
    listed: Shared<ListName>,
}

impl Names {
    pub(crate) fn new(tag: Option<DressName>, listed: ListName) -> Self {
        Self(Arc::new(Both { tag: tag.map(Shared::new), listed: Shared::new(listed) }))
    }

    /// Whether both are clones of one value, which is quick to tell at every tick.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// For a client that has just been given the player's profile.
    pub(super) fn show(&self, out: &mut Writer<'_>) {
        self.replace(None, out);
    }

    /// For a client that has the `old` names.
    pub(super) fn replace(&self, old: Option<&Self>, out: &mut Writer<'_>) {
        if old.and_then(Self::tag) != self.tag() {
            old.inspect(|old| old.forget(out));
            self.0.tag.iter().for_each(|tag| out.write(tag));
        }
        if old.and_then(|old| old.0.listed.message().1.as_ref()) != self.0.listed.message().1.as_ref() {
            out.write(&self.0.listed);
        }
    }

    /// The name in the list goes with the profile, but a team would stay.
    pub(super) fn forget(&self, out: &mut Writer<'_>) {
        if let Some(tag) = self.tag() {
            out.write(&tag.undo());
        }
    }

    fn tag(&self) -> Option<&DressName> {
        self.0.tag.as_ref().map(Shared::message)
    }
}
