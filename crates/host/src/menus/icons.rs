//! The icons that menus have drawn lately. Most are the same for everyone, and are then encoded once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use keyfall_config::{Button, Cell, Head, Picture, Styled};
use keyfall_wire::names::NAMES;
use valence::prelude::*;

use crate::Icon;
use crate::mutex::lock;
use crate::players::{Player, Skin};

/// When this many of a kind are kept, all are forgotten.
const KEPT_MAX: usize = 2048;

#[derive(Resource, Default)]
pub(super) struct Icons {
    /// With the note for its stand-in.
    by_picture: Mutex<HashMap<(Picture, Styled), Icon>>,
    /// Buttons without placeholders, by their address. Holding a button keeps another from getting that address.
    by_button: Mutex<HashMap<usize, Constant>>,
}

/// A button and its icon. A player's head has none, since its skin depends on who is online.
type Constant = (Arc<Button>, Option<Icon>);

impl Icons {
    pub(super) fn draw(&self, world: &World, Cell { button, values, .. }: &Cell, note: &Styled) -> Icon {
        let constant = |_: &usize| {
            let picture = button.draw(values, &NAMES);
            let is_player = matches!(picture.head, Some(Head::Player(_)));
            (button.clone(), (!is_player).then(|| self.of(picture, &Styled::default())))
        };
        if button.is_constant()
            && let (_, Some(icon)) = keep(&self.by_button, Arc::as_ptr(button).addr(), constant)
        {
            return icon;
        }
        self.of(with_online_skin(world, button.draw(values, &NAMES)), note)
    }

    fn of(&self, picture: Picture, note: &Styled) -> Icon {
        keep(&self.by_picture, (picture, note.clone()), |(picture, note)| {
            Icon::with_note(picture, || note.clone())
        })
    }
}

/// The skin that a player logged in with needs no look-up, and a Bedrock player's cannot be looked up at all.
fn with_online_skin(world: &World, mut picture: Picture) -> Picture {
    if let Some(Head::Player(name)) = &picture.head
        && let Some(skin) = Player::named(world, name).map(Skin::of)
        && let Some(texture) = skin.texture()
    {
        picture.head = Some(Head::Texture(texture.to_owned()));
    }
    picture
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
            assert!(icons.of(picture.clone(), &Styled::default()) == Icon::new(&picture));
            assert!(icons.by_picture.lock().unwrap().len() <= KEPT_MAX);
        }
    }
}
