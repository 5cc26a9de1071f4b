//! The icons that menus have drawn lately. Most are the same for everyone, and are then encoded once.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Arc;

use keyfall_config::{Button, Cell, Head, Picture, Styled};
use keyfall_wire::names::NAMES;
use quick_cache::sync::Cache;
use valence::prelude::*;

use crate::Icon;
use crate::players::{Player, Skin};

/// Of each kind.
const KEPT_MAX: usize = 2048;

#[derive(Resource)]
pub(super) struct Icons {
    /// With the note for its stand-in.
    by_picture: Cache<(Picture, Styled), Icon>,
    /// Buttons without placeholders, by their address. Holding a button keeps another from getting that address.
    by_button: Cache<usize, Constant>,
}

/// A button and its icon. A player's head has none, since its skin depends on who is online.
type Constant = (Arc<Button>, Option<Icon>);

impl Default for Icons {
    fn default() -> Self {
        Self { by_picture: Cache::new(KEPT_MAX), by_button: Cache::new(KEPT_MAX) }
    }
}

impl Icons {
    pub(super) fn draw(&self, world: &World, Cell { button, values, .. }: &Cell, note: &Styled) -> Icon {
        let constant = || {
            let picture = button.draw(values, &NAMES);
            let is_player = matches!(picture.head, Some(Head::Player(_)));
            (button.clone(), (!is_player).then(|| self.of(picture, &Styled::default())))
        };
        if button.is_constant()
            && let (_, Some(icon)) = kept(&self.by_button, &Arc::as_ptr(button).addr(), constant)
        {
            return icon;
        }
        self.of(with_online_skin(world, button.draw(values, &NAMES)), note)
    }

    fn of(&self, picture: Picture, note: &Styled) -> Icon {
        let key = (picture, note.clone());
        kept(&self.by_picture, &key, || Icon::with_note(&key.0, || note.clone()))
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

fn kept<K: Eq + Hash + Clone, V: Clone>(cache: &Cache<K, V>, key: &K, make: impl FnOnce() -> V) -> V {
    let Ok(value) = cache.get_or_insert_with(key, || Ok::<_, Infallible>(make()));
    value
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
            assert!(icons.by_picture.len() <= KEPT_MAX);
        }
    }
}
