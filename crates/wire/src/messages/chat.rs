//! Text on a player's screen, and the connection's own housekeeping.

use keyfall_config::{BarColor, BarOverlay, Styled};
use uuid::Uuid;
use valence_protocol::VarInt;

use crate::text::Text;
use crate::{Clientbound, Message, Writer};

/// Effects have one boss bar, and a newer one replaces it.
const BOSS_BAR: Uuid = Uuid::from_u128(1);

/// A line of chat.
pub struct Chat<'a>(pub &'a Styled);

impl Message for Chat<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SystemChat, (Text(out.version(), self.0), false));
    }
}

/// The text above the hotbar, which fades after three seconds.
pub struct ActionBar<'a>(pub &'a Styled);

impl Message for ActionBar<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SystemChat, (Text(out.version(), self.0), true));
    }
}

/// Large text in the middle of the screen.
pub struct ShowTitle<'a> {
    /// The upper line.
    pub title: &'a Styled,
    /// The lower line.
    pub subtitle: &'a Styled,
    /// How long it fades in, stays and fades out.
    pub ticks: [u32; 3],
}

impl Message for ShowTitle<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let ticks = self.ticks.map(|ticks| i32::try_from(ticks).unwrap_or(i32::MAX));
        out.packet(Clientbound::SetTitlesAnimation, ticks);
        out.packet(Clientbound::SetSubtitleText, Text(out.version(), self.subtitle));
        out.packet(Clientbound::SetTitleText, Text(out.version(), self.title));
    }
}

/// Takes the title away.
pub struct ClearTitle;

impl Message for ClearTitle {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::ClearTitles, false);
    }
}

/// The bar at the top of the screen.
pub struct ShowBossBar<'a> {
    /// Above the bar.
    pub text: &'a Styled,
    /// From 0 to 1.
    pub progress: f32,
    /// Its colour.
    pub color: BarColor,
    /// Its notches.
    pub overlay: BarOverlay,
}

impl Message for ShowBossBar<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        const ADD: VarInt = VarInt(0);
        let style = (VarInt(self.color as i32), VarInt(self.overlay as i32), 0_u8);
        out.packet(
            Clientbound::BossEvent,
            (BOSS_BAR, ADD, Text(out.version(), self.text), self.progress, style),
        );
    }
}

/// Takes the boss bar away.
pub struct HideBossBar;

impl Message for HideBossBar {
    fn write(&self, out: &mut Writer<'_>) {
        const REMOVE: VarInt = VarInt(1);
        out.packet(Clientbound::BossEvent, (BOSS_BAR, REMOVE));
    }
}

/// The text around the tab list.
#[derive(PartialEq, Eq)]
pub struct TabListFrame {
    /// Above it.
    pub header: Styled,
    /// Below it.
    pub footer: Styled,
}

impl Message for TabListFrame {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::TabList, [&self.header, &self.footer].map(|text| Text(out.version(), text)));
    }
}

/// Why the connection is about to end.
pub struct Kick<'a>(pub &'a Styled);

impl Message for Kick<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::Disconnect, Text(out.version(), self.0));
    }
}

/// Asks the client to send this number back.
pub struct KeepAlive(pub u64);

impl Message for KeepAlive {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::KeepAlive, self.0);
    }
}

/// The server's name, for the debug screen.
pub struct Brand<'a>(pub &'a str);

impl Message for Brand<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::CustomPayload, ("minecraft:brand", self.0));
    }
}
