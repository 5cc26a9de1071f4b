//! The icons that menus have drawn lately. Most are the same for everyone, and are then encoded once.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use keyfall_config::Picture;
use valence::prelude::*;

use crate::Icon;

/// When this many are kept, all are forgotten.
const KEPT_MAX: usize = 2048;

#[derive(Resource, Default)]
pub(super) struct Icons(Mutex<HashMap<Picture, Icon>>);

impl Icons {
    pub(super) fn of(&self, picture: Picture) -> Icon {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= KEPT_MAX {
            kept.clear();
        }
        kept.entry(picture).or_insert_with_key(Icon::new).clone()
    }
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
            assert!(icons.0.lock().unwrap().len() <= KEPT_MAX);
        }
    }
}
