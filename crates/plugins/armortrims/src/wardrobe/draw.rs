//! Puts a fitting on its stage.

use keyfall_config::{Styled, Values};
use keyfall_host::inventory::looks::Piece;
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;
use keyfall_host::scene::{Part, Plate, Skin};
use keyfall_host::{Icon, items};
use keyfall_keycrate::shop;
use valence::math::Quat;
use valence::prelude::*;

use super::Fitting;
use super::checkout::Checkout;
use super::controls::{Control, GRID_TOP, INNER, OUTER, PANEL, PIECES_TOP, SAVE_BOTTOM};
use super::style::Style;
use crate::catalogue::{self, Entry, Trims};
use crate::trim::{Target, Trim};
use crate::wearing;

/// Above the title.
pub(super) const TOP: f32 = 2.05;
const LINE: f32 = 0.16;
/// An icon's share of its button.
const ICON_SIZE: f32 = 0.8;

enum Face {
    Icon(Icon),
    Caption(&'static str),
}

impl Fitting {
    /// Draws all of it. The stage sends only what differs.
    pub(super) fn draw(&self, player: Player<'_>, trims: &Trims) {
        let (style, checkout) = (player.world().resource::<Style>(), self.checkout(player));
        for (id, control) in Control::all(trims) {
            let Some((block, face)) = self.look(player, trims, style, control, &checkout) else { continue };
            let (center, size) = control.place();
            let plate = Plate { center, size, block };
            match face {
                Face::Caption(key) => self.stage.text_button(id, plate, self.say(player, key, Values::new())),
                Face::Icon(icon) => {
                    self.stage.button(id, plate);
                    // Flat, since an icon that stood out would seem to slip off a button seen at an angle.
                    let scale = Vec3::new(1.0, 1.0, 0.1) * size.y * ICON_SIZE;
                    self.stage.set(id, Part::icon(icon).at(center.extend(0.0)).scaled(scale));
                }
            }
        }

        let armor = Piece::ALL.map(|piece| self.piece_icon(piece));
        let turn = Quat::from_rotation_y(f32::from(self.quarter_turns) * std::f32::consts::FRAC_PI_2);
        let figure = Part::mannequin(Skin::of(player), armor).turned(turn);
        self.stage.set("mannequin", figure.at(Vec3::Y * self.stage.floor()));

        let say = |key| self.say(player, key, Values::new());
        let total = match &checkout {
            Checkout::Offer(quote) | Checkout::Confirm(quote) => {
                self.say(player, "wardrobe-total", Values::new().with("price", quote.total(player.world())))
            }
            _ => Styled::default(),
        };
        let (aside, panel) = (f32::midpoint(INNER, OUTER), Vec2::new(PANEL, LINE));
        let texts = [
            (say("wardrobe-title"), 0.0, TOP - 0.3, Vec2::new(2.0 * OUTER, 0.26)),
            (say("wardrobe-patterns"), -aside, GRID_TOP + 0.02, panel),
            (say("wardrobe-materials"), aside, GRID_TOP + 0.02, panel),
            (say(self.draft.target.name_key()), aside, PIECES_TOP + 0.02, panel),
            (self.tried_name(player), 0.0, 0.62, Vec2::new(1.8 * INNER, 0.2)),
            (total, aside, SAVE_BOTTOM - 0.22, panel),
        ];
        for (index, (text, x, y, space)) in texts.into_iter().enumerate() {
            self.stage.write(("text", index), text, Vec3::new(x, y, 0.0), space);
        }
    }

    /// The line under the title, which says what the crosshair is on.
    pub(super) fn explain(&self, player: Player<'_>, trims: &Trims, pointed: Option<Control>) {
        let say = |key| self.say(player, key, Values::new());
        let half = |entries: &[Entry], index| entries.get(index).map(|entry| self.describe(player, entry));
        let text = match pointed {
            Some(Control::Pattern(index)) => half(&trims.patterns, index).unwrap_or_default(),
            Some(Control::Material(index)) => half(&trims.materials, index).unwrap_or_default(),
            Some(Control::Target(target)) => {
                self.say(player, "wardrobe-about-piece", Values::new().with("piece", say(target.name_key())))
            }
            Some(Control::Strip) => say("wardrobe-about-strip"),
            Some(Control::Turn) => say("wardrobe-about-turn"),
            Some(Control::Armor) => say("wardrobe-about-armor"),
            Some(Control::Crate) => self.say(player, "wardrobe-about-crate", self.of.standing(player)),
            Some(Control::Revert | Control::Leave | Control::Save) | None => say("wardrobe-hint"),
        };
        self.stage.write("about", text, Vec3::Y * (TOP - 0.58), Vec2::new(2.0 * OUTER, 0.18));
    }

    fn look(
        &self,
        player: Player<'_>,
        trims: &Trims,
        style: &Style,
        control: Control,
        checkout: &Checkout,
    ) -> Option<(BlockState, Face)> {
        let item = |material: &str| Face::Icon(Icon::new(&items::picture(material)));
        let half = |entry: &Entry, id_of: fn(&Trim) -> &String| {
            let block = match self.of.owns(player, entry.prize.as_str()) {
                _ if self.draft.targeted().flatten().any(|trim| *id_of(trim) == entry.id) => style.selected,
                true => style.plain,
                false => style.locked,
            };
            (block, item(&entry.icon))
        };
        let aimed = |target| if target == self.draft.target { style.selected } else { style.plain };
        Some(match control {
            Control::Pattern(index) => half(trims.patterns.get(index)?, |trim| &trim.pattern),
            Control::Material(index) => half(trims.materials.get(index)?, |trim| &trim.material),
            Control::Target(Target::Set) => (aimed(Target::Set), item("armor_stand")),
            Control::Target(target @ Target::One(piece)) => {
                (aimed(target), Face::Icon(self.piece_icon(piece)))
            }
            Control::Strip => (style.plain, item("shears")),
            Control::Turn => (style.plain, item("compass")),
            Control::Armor => (style.plain, item(&format!("{}_chestplate", self.next_armor()))),
            Control::Crate => (style.plain, item("chest")),
            Control::Revert => (style.caption, Face::Caption("wardrobe-revert")),
            Control::Leave => (style.caption, Face::Caption("wardrobe-leave")),
            Control::Save => match checkout {
                Checkout::Nothing => (style.caption, Face::Caption("wardrobe-saved")),
                Checkout::Save => (style.save, Face::Caption("wardrobe-save")),
                Checkout::Offer(_) => (style.save, Face::Caption("wardrobe-buy")),
                Checkout::Confirm(_) => (style.confirm, Face::Caption("wardrobe-confirm")),
                Checkout::Locked(_) => (style.caption, Face::Caption("wardrobe-locked")),
            },
        })
    }

    fn piece_icon(&self, piece: Piece) -> Icon {
        Icon::new(&wearing::picture(&format!("{}_{}", self.armor, piece.name()), self.draft.on(piece)))
    }

    fn tried_name(&self, player: Player<'_>) -> Styled {
        match self.draft.on(self.draft.target.emblem()) {
            first if self.draft.targeted().any(|trim| trim != first) => {
                self.say(player, "menu-mixed", Values::new())
            }
            Some(trim) => catalogue::name(&self.of, trim),
            None => self.say(player, "menu-empty", Values::new()),
        }
    }

    fn describe(&self, player: Player<'_>, entry: &Entry) -> Styled {
        let prize = entry.prize.as_str();
        let values = self.of.describe(prize).cloned().unwrap_or_default();
        match shop::price(player, &self.of, prize) {
            Some(price) => {
                let price = player.world().resource::<Currencies>().show(std::slice::from_ref(price));
                self.say(player, "wardrobe-about-for-sale", values.with("price", price))
            }
            None if self.of.owns(player, prize) => self.say(player, "wardrobe-about-owned", values),
            None => self.say(player, "wardrobe-about-locked", values),
        }
    }

    fn say(&self, player: Player<'_>, key: &'static str, values: Values) -> Styled {
        self.of.phrase(key, values).render_for(player)
    }
}
