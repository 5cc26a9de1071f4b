//! Menus, and the player's own inventory.

use keyfall_config::Styled;
use valence_protocol::VarInt;

use crate::fields::counted;
use crate::item::Icon;
use crate::text::Text;
use crate::{Clientbound, Message, Registry, Writer};

/// Every menu has the same window id, so that a slot's packet that is encoded once suits every player.
pub(crate) const MENU_WINDOW: u8 = 1;
pub(crate) const OWN_WINDOW: u8 = 0;
/// The server never compares the state of a window with the client's.
const STATE: VarInt = VarInt(0);

/// Opens a chest menu, in place of any that is open.
pub struct OpenMenu<'a> {
    /// Above its slots.
    pub title: &'a Styled,
    /// From 1 to 6.
    pub rows: usize,
}

impl Message for OpenMenu<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let version = out.version();
        let kind =
            version.id(Registry::Menu, &format!("generic_9x{}", self.rows.clamp(1, 6))).unwrap_or_default();
        out.packet(Clientbound::OpenScreen, (MENU_WINDOW, VarInt(kind), Text(version, self.title)));
    }
}

/// Closes the menu.
pub struct CloseMenu;

impl Message for CloseMenu {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::ContainerClose, MENU_WINDOW);
    }
}

/// Every slot of the menu, and then those of the player below it. It empties the cursor.
pub struct FillMenu<'a>(pub &'a [Icon]);

impl Message for FillMenu<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        fill(out, MENU_WINDOW, self.0, &Icon::empty());
    }
}

/// One slot of the menu.
pub struct PaintSlot<'a>(pub u8, pub &'a Icon);

impl Message for PaintSlot<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        self.1.paint(self.0, out);
    }
}

/// The whole of the player's own inventory.
pub struct FillInventory<'a> {
    /// In the order of its window.
    pub slots: &'a [Icon],
    /// What the cursor holds.
    pub cursor: &'a Icon,
}

impl Message for FillInventory<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        fill(out, OWN_WINDOW, self.slots, self.cursor);
    }
}

fn fill(out: &mut Writer<'_>, window: u8, slots: &[Icon], cursor: &Icon) {
    let version = out.version();
    let slots = counted(slots.iter().map(|icon| icon.field(version)));
    out.packet(Clientbound::ContainerSetContent, (window, STATE, slots, cursor.field(version)));
}

/// One slot of the player's own inventory.
pub struct SetOwnSlot<'a>(pub usize, pub &'a Icon);

impl Message for SetOwnSlot<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(
            Clientbound::ContainerSetSlot,
            (OWN_WINDOW, STATE, self.0 as i16, self.1.field(out.version())),
        );
    }
}

/// Which slot of the hotbar is held, from 0 to 8.
pub struct Hold(pub u8);

impl Message for Hold {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SetHeldSlot, self.0);
    }
}
