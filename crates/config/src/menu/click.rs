//! The ways to click, and the prefix that limits a line to some of them.

use crate::spelling::look_up;

/// How a player clicked a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Click {
    /// The left button.
    Left,
    /// The right button.
    Right,
    /// The middle button.
    Middle,
    /// The left button with Shift.
    ShiftLeft,
    /// The right button with Shift.
    ShiftRight,
    /// The drop key.
    Drop,
    /// The drop key with Control.
    ControlDrop,
    /// The key that swaps with the off hand.
    Swap,
    /// A double click.
    Double,
    /// A hotbar key.
    NumberKey,
}

/// A set of clicks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clicks(u16);

pub(super) const NAMES: [(&str, Clicks); 12] = [
    ("left", Clicks::only(Click::Left)),
    ("right", Clicks::only(Click::Right)),
    ("middle", Clicks::only(Click::Middle)),
    ("shift_left", Clicks::only(Click::ShiftLeft)),
    ("shift_right", Clicks::only(Click::ShiftRight)),
    ("drop", Clicks::only(Click::Drop)),
    ("control_drop", Clicks::only(Click::ControlDrop)),
    ("swap", Clicks::only(Click::Swap)),
    ("double", Clicks::only(Click::Double)),
    ("number_key", Clicks::only(Click::NumberKey)),
    ("any", Clicks::ALL),
    ("all", Clicks::ALL),
];

impl Clicks {
    pub(super) const ALL: Self = Self(u16::MAX);

    const fn only(click: Click) -> Self {
        Self(1 << click as u16)
    }

    /// Splits `left,right: rest`. A line that does not start so is for every click.
    pub(super) fn split(line: &str) -> (Self, &str) {
        let prefixed = line.split_once(':').and_then(|(prefix, rest)| {
            let clicks =
                prefix.split(',').try_fold(0, |clicks, name| Some(clicks | look_up(name, &NAMES)?.0))?;
            Some((Self(clicks), rest.trim()))
        });
        prefixed.unwrap_or((Self::ALL, line.trim()))
    }

    /// Whether no click can match. A double click reaches a menu as the left click that began it.
    pub(super) fn never_happen(self) -> bool {
        self.0 == Self::only(Click::Double).0
    }

    /// Steps that no click caused, as on opening, pass every prefix.
    pub(super) fn allow(self, click: Option<Click>) -> bool {
        click.is_none_or(|click| self.0 & Self::only(click).0 != 0)
    }
}
