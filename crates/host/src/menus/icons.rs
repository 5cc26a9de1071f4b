//! The icons that menus have drawn lately. Most are the same for everyone, and are then encoded once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use keyfall_config::{Button, Cell, Picture};
use valence::prelude::*;

use crate::Icon;
use crate::mutex::lock;
use crate::registry::NAMES;

/// When this many of a kind are kept, all are forgotten.
const KEPT_MAX: usize = 2048;

#[derive(Resource, Default)]
pub(super) struct Icons {
    by_picture: Mutex<HashMap<Picture, Icon>>,
    /// Buttons without placeholders, by their address. Holding a button keeps another from getting that address.
    by_button: Mutex<HashMap<usize, (Arc<Button>, Icon)>>,
}

impl Icons {
    pub(super) fn draw(&self, Cell { button, values, .. }: &Cell) -> Icon {
        let draw = || self.of(button.draw(values, &NAMES));
        if !button.is_constant() {
            return draw();
        }
        keep(&self.by_button, Arc::as_ptr(button).addr(), |_| (button.clone(), draw())).1
    }

    fn of(&self, picture: Picture) -> Icon {
        keep(&self.by_picture, picture, Icon::new)
    }
}

fn keep<K: Eq + Hash, V: Clone>(kept: &Mutex<HashMap<K, V>>, key: K, make: impl FnOnce(&K) -> V) -> V {
    let mut kept = lock(kept);
    if kept.len() >= KEPT_MAX {
        kept.clear();
    }
    kept.entry(key).or_insert_with_key(make).clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::items;

    #[test]
    fn however_many_are_drawn_few_are_kept() {
        let icons = Icons::default();
        for model in 0..3 * KEPT_MAX as i32 {
            let mut picture = items::picture("stone");
            picture.custom_model_data = Some(model);
            assert!(icons.of(picture.clone()) == Icon::new(&picture));
            assert!(icons.by_picture.lock().unwrap().len() <= KEPT_MAX);
        }
    }
}
