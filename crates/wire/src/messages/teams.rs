//! Teams, through which the game dresses and hides name tags.
//!
//! A client disconnects when a member is taken out of a team that they are not in. So each team here has one member,
//! who comes and goes with it.

use keyfall_config::{Rgb, Styled};
use uuid::Uuid;
use valence_protocol::VarInt;

use crate::fields::When;
use crate::text::Text;
use crate::{Clientbound, Message, Version, Writer};

const ONE: VarInt = VarInt(1);

/// What stands around a name.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct NameTag {
    /// Before it.
    pub prefix: Styled,
    /// Of the name itself, which gets the nearest of the game's sixteen.
    pub color: Option<Rgb>,
    /// After it.
    pub suffix: Styled,
}

#[derive(Clone, Copy)]
pub(super) struct Team<'a> {
    pub(super) name: &'a str,
    /// `None` changes a team that the client has.
    pub(super) founder: Option<&'a str>,
    pub(super) tag: &'a NameTag,
    /// Whether its member has no name tag and pushes nobody.
    pub(super) is_ghost: bool,
}

impl Message for Team<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        const CREATE: u8 = 0;
        const CHANGE: u8 = 2;
        const NO_COLOR: VarInt = VarInt(21);
        let (Self { name, founder, tag, is_ghost }, version) = (*self, out.version());
        let (nothing, flags, kind) = (Styled::default(), 0_u8, Clientbound::SetPlayerTeam);
        let head = (name, if founder.is_some() { CREATE } else { CHANGE }, Text(version, &nothing));
        let around = [&tag.prefix, &tag.suffix].map(|text| Text(version, text));
        let color = tag.color.map(|color| VarInt(color.nearest_code().into()));
        let members = When(founder.is_some(), (ONE, founder.unwrap_or_default()));
        // When the name tag shows, and when the member pushes: always, or never.
        let rules = [VarInt(is_ghost.into()); 2];
        if version >= Version::V26_2 {
            out.packet(kind, (head, around, rules, color, flags, members));
        } else if version.is_modern() {
            out.packet(kind, (head, flags, rules, color.unwrap_or(NO_COLOR), around, members));
        } else {
            let rules = [if is_ghost { "never" } else { "always" }; 2];
            out.packet(kind, (head, flags, rules, color.unwrap_or(NO_COLOR), around, members));
        }
    }
}

pub(super) struct RemoveTeam<'a>(pub(super) &'a str);

impl Message for RemoveTeam<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        const REMOVE: u8 = 1;
        out.packet(Clientbound::SetPlayerTeam, (self.0, REMOVE));
    }
}

/// Takes the name tag off a profile and keeps it from pushing anyone, by a team of its own.
pub struct HideNameTag<'a>(pub &'a str);

impl Message for HideNameTag<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.write(&Team { name: self.0, founder: Some(self.0), tag: &NameTag::default(), is_ghost: true });
    }
}

/// Undoes [`HideNameTag`].
pub struct ForgetNameTag<'a>(pub &'a str);

impl Message for ForgetNameTag<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.write(&RemoveTeam(self.0));
    }
}

/// Gives a player's name tag a look. A client must not have an earlier one: see [`undo`](Self::undo).
#[derive(PartialEq, Eq)]
pub struct DressName {
    team: String,
    player: String,
    tag: NameTag,
}

impl DressName {
    /// The tab list is sorted by team, so players with a prefix come first.
    pub fn new(player: &str, tag: NameTag) -> Self {
        let team = format!("{}:{}", u8::from(tag.prefix.is_empty()), player.to_ascii_lowercase());
        Self { team, player: player.to_owned(), tag }
    }

    /// Makes the name tag plain again.
    pub fn undo(&self) -> impl Message {
        RemoveTeam(&self.team)
    }
}

impl Message for DressName {
    fn write(&self, out: &mut Writer<'_>) {
        out.write(&Team { name: &self.team, founder: Some(&self.player), tag: &self.tag, is_ghost: false });
    }
}

/// What the tab list shows for a player; `None` for their name tag.
#[derive(PartialEq, Eq)]
pub struct ListName(pub Uuid, pub Option<Styled>);

impl Message for ListName {
    fn write(&self, out: &mut Writer<'_>) {
        const DISPLAY_NAME: u8 = 0x20;
        let name = self.1.as_ref().map(|name| Text(out.version(), name));
        out.packet(Clientbound::PlayerInfoUpdate, (DISPLAY_NAME, ONE, self.0, name));
    }
}
