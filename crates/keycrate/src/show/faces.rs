//! The faces that pass in a menu, each drawn once for all players.

use std::sync::OnceLock;

use keyfall_config::{Menu, Row, Styled, Values};
use keyfall_host::Icon;
use keyfall_host::players::Player;

use super::Showing;
use crate::{Crate, standing};

/// Which template of its section a face is drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pose {
    Item,
    Middle,
    Near,
    Winner,
    Duplicate,
}

impl Pose {
    const COUNT: usize = 5;

    /// Of a face that is not a revealed prize.
    pub(crate) fn of_filler(has_stopped: bool, is_on_the_line: bool) -> Self {
        match (has_stopped, is_on_the_line) {
            (true, _) => Self::Near,
            (false, true) => Self::Middle,
            (false, false) => Self::Item,
        }
    }

    fn template(self) -> &'static str {
        ["item", "middle", "near", "winner", "duplicate"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// An index into the crate's pool.
    pub(crate) reward: usize,
    pub(crate) pose: Pose,
}

impl Face {
    pub(crate) fn row(self, of: &Crate) -> Row {
        let refund = if self.pose == Pose::Duplicate { of.settings.refund.get() } else { 0 };
        of.row(self.pose.template(), self.reward, &Values::new().with("refund", refund))
    }
}

/// A menu with a section of faces, and at most five icons for each reward and language, made when they are first seen.
pub(crate) struct Faces {
    pub(crate) menu: Menu,
    section: &'static str,
    /// The slots of that section.
    pub(crate) slots: Vec<usize>,
    icons: Vec<[OnceLock<Drawn>; Pose::COUNT]>,
}

struct Drawn {
    icon: Icon,
    /// `%refunded%`, if the icon shows it. That is in the language of the messages, which the menu may lack.
    refunded: Option<Box<Styled>>,
}

impl Faces {
    pub(crate) fn new(menu: Menu, section: &'static str, rewards: usize) -> Self {
        let slots = menu.section(section).map(|section| section.slots().to_vec()).unwrap_or_default();
        let icons = std::iter::repeat_with(Default::default).take(rewards * menu.form_count()).collect();
        Self { menu, section, slots, icons }
    }

    /// Gives each face's icon as this viewer sees it.
    pub(crate) fn seen_by(&self, viewer: Player<'_>, showing: &Showing) -> impl Fn(Face) -> Icon {
        let icons = &self.icons[self.menu.form_for(viewer.locale()) * showing.of().rewards.len()..];
        move |face| {
            let cached = &icons[face.reward][face.pose as usize];
            let suits = |refunded: &Styled| *refunded == standing::refunded(viewer, showing.of());
            match cached.get() {
                Some(drawn) if drawn.refunded.as_deref().is_none_or(suits) => drawn.icon.clone(),
                _ => self.draw(face, showing, viewer, cached),
            }
        }
    }

    fn draw(&self, face: Face, showing: &Showing, viewer: Player<'_>, cached: &OnceLock<Drawn>) -> Icon {
        let section = self.menu.for_locale(viewer.locale()).section(self.section);
        let Some(template) = section.and_then(|section| section.template(face.pose.template())) else {
            return Icon::empty();
        };
        let (of, mut values) = (showing.of(), showing.values(viewer));
        values.extend(&face.row(of).values);
        let icon = if template.visible(&values) {
            Icon::with_note(&template.draw(&values, &of.names), || of.stand_in_note())
        } else {
            Icon::empty()
        };
        // A template that shows the viewer's keys or the like differs from one player to the next.
        if !standing::PERSONAL.into_iter().chain(["amount"]).any(|name| template.uses(name)) {
            let refunded = template.uses("refunded").then(|| Box::new(standing::refunded(viewer, of)));
            cached.get_or_init(|| Drawn { icon: icon.clone(), refunded });
        }
        icon
    }
}
