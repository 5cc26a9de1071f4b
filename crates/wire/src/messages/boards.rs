//! The sidebar, and the boss bar that stays.
//!
//! A line of the sidebar is a score. 1.20.1 can only show its holder's name, so there the holder is invisible and the
//! text is the prefix of a team.

use keyfall_config::{BarColor, BarOverlay, Styled};
use uuid::Uuid;
use valence_protocol::VarInt;

use super::NameTag;
use super::teams::{RemoveTeam, Team};
use crate::fields::{NONE, When};
use crate::text::Text;
use crate::{Clientbound, Message, Writer};

const OBJECTIVE: &str = "sidebar";
/// The bar of effects has another id, so both can show.
const STANDING_BAR: Uuid = Uuid::from_u128(2);

/// Shows a sidebar with this title and no lines. A client must not have one.
pub struct OpenSidebar<'a>(pub &'a Styled);

impl Message for OpenSidebar<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        const CREATE: u8 = 0;
        const AT_THE_SIDE: u8 = 1;
        objective(out, CREATE, self.0);
        out.packet(Clientbound::SetDisplayObjective, (AT_THE_SIDE, OBJECTIVE));
    }
}

/// Another title for the sidebar.
#[derive(PartialEq, Eq)]
pub struct SidebarTitle(pub Styled);

impl Message for SidebarTitle {
    fn write(&self, out: &mut Writer<'_>) {
        const CHANGE: u8 = 2;
        objective(out, CHANGE, &self.0);
    }
}

fn objective(out: &mut Writer<'_>, action: u8, title: &Styled) {
    const NUMBERS: VarInt = VarInt(0);
    const BLANK: Option<VarInt> = Some(VarInt(0));
    let version = out.version();
    let look = (Text(version, title), NUMBERS, When(version.is_modern(), BLANK));
    out.packet(Clientbound::SetObjective, (OBJECTIVE, action, look));
}

/// Takes the sidebar away, after each of its lines has been [removed](RemoveRow).
pub struct CloseSidebar;

impl Message for CloseSidebar {
    fn write(&self, out: &mut Writer<'_>) {
        const REMOVE: u8 = 1;
        out.packet(Clientbound::SetObjective, (OBJECTIVE, REMOVE));
    }
}

/// A place in the sidebar, from 0 at the bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row(pub u8);

impl Row {
    /// How many the game shows.
    pub const COUNT: usize = 15;

    /// Nothing but colour codes, and unlike any player's name.
    fn holder(self) -> String {
        format!("§{:x}§r", self.0)
    }

    fn team(self) -> String {
        format!("row:{}", self.0)
    }

    fn score(self) -> VarInt {
        VarInt(i32::from(self.0) + 1)
    }
}

/// Makes room for a [`SidebarLine`], which has to follow.
pub struct AddRow(pub Row);

impl Message for AddRow {
    fn write(&self, out: &mut Writer<'_>) {
        const SET: VarInt = VarInt(0);
        if !out.version().is_modern() {
            let (name, holder) = (&self.0.team(), &self.0.holder());
            out.write(&Team { name, founder: Some(holder), tag: &NameTag::default(), is_ghost: false });
            out.packet(Clientbound::SetScore, (holder, SET, OBJECTIVE, self.0.score()));
        }
    }
}

/// The text of a row that has been [added](AddRow).
#[derive(PartialEq, Eq)]
pub struct SidebarLine(pub Row, pub Styled);

impl Message for SidebarLine {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self(row, text), version) = (self, out.version());
        if version.is_modern() {
            let (shown, own_format) = (Some(Text(version, text)), NONE);
            out.packet(Clientbound::SetScore, (row.holder(), OBJECTIVE, row.score(), shown, own_format));
        } else {
            let tag = &NameTag { prefix: text.clone(), ..NameTag::default() };
            out.write(&Team { name: &row.team(), founder: None, tag, is_ghost: false });
        }
    }
}

/// Undoes [`AddRow`].
pub struct RemoveRow(pub Row);

impl Message for RemoveRow {
    fn write(&self, out: &mut Writer<'_>) {
        const REMOVE: VarInt = VarInt(1);
        if out.version().is_modern() {
            out.packet(Clientbound::ResetScore, (self.0.holder(), Some(OBJECTIVE)));
        } else {
            out.packet(Clientbound::SetScore, (self.0.holder(), REMOVE, OBJECTIVE));
            out.write(&RemoveTeam(&self.0.team()));
        }
    }
}

/// The boss bar that stays. A client disconnects at a change to one that it has not been shown.
#[derive(PartialEq)]
pub enum StandingBar {
    /// Shows it with a text, so full, and in a colour and with notches.
    Show(Styled, f32, BarColor, BarOverlay),
    /// Takes it away.
    Hide,
    /// How full it is, from 0 to 1.
    Progress(f32),
    /// Its text.
    Text(Styled),
    /// Its colour and notches.
    Style(BarColor, BarOverlay),
}

impl Message for StandingBar {
    fn write(&self, out: &mut Writer<'_>) {
        let (version, kind) = (out.version(), Clientbound::BossEvent);
        let action = |number| (STANDING_BAR, VarInt(number));
        let style = |color, overlay| [VarInt(color as i32), VarInt(overlay as i32)];
        match *self {
            Self::Show(ref text, progress, color, overlay) => {
                out.packet(kind, (action(0), Text(version, text), progress, style(color, overlay), NONE));
            }
            Self::Hide => out.packet(kind, action(1)),
            Self::Progress(progress) => out.packet(kind, (action(2), progress)),
            Self::Text(ref text) => out.packet(kind, (action(3), Text(version, text))),
            Self::Style(color, overlay) => out.packet(kind, (action(4), style(color, overlay))),
        }
    }
}
