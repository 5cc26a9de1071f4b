//! The faces of a crate's reels, each drawn once for all players.

use std::sync::OnceLock;

use keyfall_config::{Button, Menu, Picture, Values};
use keyfall_host::Icon;

use super::SECTION;
use crate::{Crate, standing};

/// Which template of the `reels` section a face is drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Item,
    Middle,
    Near,
    Winner,
    Duplicate,
}

impl Look {
    const COUNT: usize = 5;

    pub(super) fn template(self) -> &'static str {
        ["item", "middle", "near", "winner", "duplicate"][self as usize]
    }
}

/// At most five icons for each reward, made when they are first seen.
pub(crate) struct Faces {
    icons: Vec<[OnceLock<Icon>; Look::COUNT]>,
    /// Where the menu shows them, column by column.
    pub(super) slots: Vec<usize>,
}

impl Faces {
    pub(crate) fn new(rewards: usize, menu: &Menu) -> Self {
        let slots = menu.section(SECTION).map(|section| section.slots().to_vec()).unwrap_or_default();
        Self { icons: std::iter::repeat_with(Default::default).take(rewards).collect(), slots }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    /// An index into the crate's pool.
    pub(super) reward: usize,
    pub(super) look: Look,
}

impl Face {
    pub(super) fn values(self, of: &Crate) -> Values {
        let refund = if self.look == Look::Duplicate { of.settings.refund.get() } else { 0 };
        of.reward_values[self.reward].clone().with("refund", refund)
    }

    /// `screen` gives the screen's own placeholders, and is only called when the face has to be drawn.
    pub(super) fn icon(self, of: &Crate, screen: impl FnOnce() -> Values) -> Icon {
        let cached = &of.faces.icons[self.reward][self.look as usize];
        if let Some(icon) = cached.get() {
            return icon.clone();
        }
        let Some(template) =
            of.reels.section(SECTION).and_then(|section| section.template(self.look.template()))
        else {
            return Icon::empty();
        };
        let icon = self.draw(of, template, screen());
        // A template that shows the viewer's keys or the like differs from one player to the next.
        let personal = standing::PERSONAL.into_iter().chain(["amount"]).any(|name| template.uses(name));
        if personal { icon } else { cached.get_or_init(|| icon).clone() }
    }

    fn draw(self, of: &Crate, template: &Button, mut values: Values) -> Icon {
        values.extend(&self.values(of));
        if !template.visible(&values) {
            return Icon::empty();
        }
        let (mut picture, reward) = (template.draw(&values, &of.names), &of.rewards[self.reward]);
        if picture.trim.is_none() && picture.material == Picture::of(&reward.icon, &of.names).material {
            picture.trim.clone_from(&reward.trim);
        }
        Icon::with_note(&picture, || of.stand_in_note())
    }
}
