//! What fills the trim menu.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Section, Styled, Values};
use keyfall_core::{Item, Stack};
use keyfall_host::inventory::{self, looks::Piece};
use keyfall_host::menus::Screen;
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;
use keyfall_keycrate::{Crate, shop};

use crate::catalogue::{self, Entry, Trims};
use crate::settings::Settings;
use crate::trim::{Target, Trim};
use crate::wearing;

const GRID: &str = "grid";

pub(super) struct TrimMenu {
    pub(super) menu: Arc<Menu>,
    pub(super) target: Target,
    /// The pattern whose materials the grid shows. Without one it shows the patterns.
    pub(super) pattern: Option<String>,
}

impl Screen for TrimMenu {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn stand_in_note(&self, player: Player<'_>) -> Styled {
        catalogue::live(player.world()).stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let of = catalogue::live(player.world());
        let Some(trims) = of.catalogue() else { return Contents::default() };
        let worn = Piece::ALL.map(|piece| wearing::worn(player, &of, piece));
        Page { screen: self, player, of: &of, trims, worn }.contents()
    }
}

/// The menu for one player at one moment.
struct Page<'a> {
    screen: &'a TrimMenu,
    player: Player<'a>,
    of: &'a Crate,
    trims: &'a Trims,
    worn: [Option<Trim>; 4],
}

impl Page<'_> {
    fn contents(&self) -> Contents {
        let pattern = self.screen.pattern.as_deref().and_then(|id| self.trims.pattern(id));
        let mut values = self.target_values(self.screen.target);
        values.extend(&self.of.standing(self.player));
        let values = values
            .with("tab", if pattern.is_some() { "materials" } else { "patterns" })
            .with("pattern", pattern.map_or("", |pattern| &pattern.id))
            .with("pattern_name", pattern.map(|pattern| pattern.name.clone()).unwrap_or_default());
        let grid = match pattern {
            Some(pattern) => {
                self.trims.materials.iter().map(|entry| self.material_row(pattern, entry)).collect()
            }
            None => self.trims.patterns.iter().map(|entry| self.pattern_row(entry)).collect(),
        };
        let targets = Target::all().map(|target| self.target_row(target)).collect();
        Contents::new(values).with_rows("targets", targets).with_rows(GRID, grid)
    }

    fn target_row(&self, target: Target) -> Row {
        let template = match (target == Target::Set, target == self.screen.target) {
            (true, true) => "focused_set",
            (true, false) => "set",
            (false, true) => "focused",
            (false, false) => "item",
        };
        let trims: Vec<&Trim> = self.worn_on(target).flatten().collect();
        let name = match trims.first() {
            None => self.word("menu-empty"),
            Some(first) if trims.iter().all(|trim| trim == first) => catalogue::name(self.of, first),
            Some(_) => self.word("menu-mixed"),
        };
        let mut values = self.target_values(target);
        values.extend(&trim_values(trims.first().copied()));
        let values = values
            .with("engraved", trims.len())
            .with("pieces", target.pieces().count())
            .with("piece", target.emblem().name())
            .with("piece_material", self.armor(target))
            .with("trim_name", name);
        Row::new(template, values)
    }

    /// A pattern is shown in the material that the player wears, or else in the catalogue's first.
    fn pattern_row(&self, pattern: &Entry) -> Row {
        let worn = self.worn_on(self.screen.target).flatten().next();
        let material =
            worn.and_then(|trim| self.trims.material(&trim.material)).or(self.trims.first_material());
        self.row("pattern", pattern, (pattern, material), |trim| trim.pattern == pattern.id)
    }

    fn material_row(&self, pattern: &Entry, material: &Entry) -> Row {
        let is_this = |trim: &Trim| trim.pattern == pattern.id && trim.material == material.id;
        self.row("material", material, (pattern, Some(material)), is_this)
    }

    fn row(
        &self,
        kind: &str,
        entry: &Entry,
        (pattern, material): (&Entry, Option<&Entry>),
        is_this: impl Fn(&Trim) -> bool,
    ) -> Row {
        let (prize, target) = (entry.prize.as_str(), self.screen.target);
        let is_worn = self.worn_on(target).all(|trim| trim.is_some_and(&is_this));
        let price = shop::price(self.player, self.of, prize);
        let can_sell = |grid: &Section| grid.has_template(&format!("{kind}_purchasable"));
        let state = match price {
            Some(_) if self.screen.menu.section(GRID).is_some_and(can_sell) => "_purchasable",
            _ if !self.of.owns(self.player, prize) => "_locked",
            _ if is_worn => "_selected",
            _ => "",
        };
        let worn_name = self.worn_on(target).flatten().find(|trim| is_this(trim));
        let mut values = self.of.describe(prize).cloned().unwrap_or_default();
        // The stored ids, which `armortrim:wear` needs.
        let shown =
            material.map(|material| Trim { pattern: pattern.id.clone(), material: material.id.clone() });
        values.extend(&trim_values(shown.as_ref()));
        let values = values
            .with("entry_id", &entry.id)
            .with("entry_name", entry.name.clone())
            .with("entry_icon", &entry.icon)
            .with("entry_worn", is_worn)
            .with(
                "entry_worn_name",
                worn_name.map_or_else(|| self.word("menu-empty"), |trim| catalogue::name(self.of, trim)),
            )
            .with("entry_buy", prize)
            .with("price", self.player.world().resource::<Currencies>().show(price))
            .with("preview_material", self.armor(target))
            .with("material_name", material.map(|material| material.name.clone()).unwrap_or_default());
        Row::new(format!("{kind}{state}"), values)
    }

    fn worn_on(&self, target: Target) -> impl Iterator<Item = Option<&Trim>> {
        target.pieces().map(|piece| self.worn[piece as usize].as_ref())
    }

    fn target_values(&self, target: Target) -> Values {
        Values::new().with("target", target.id()).with("target_name", self.word(target.name_key()))
    }

    /// The armor that the player wears there, or else the display set's.
    fn armor(&self, target: Target) -> String {
        let (world, piece) = (self.player.world(), target.emblem());
        match inventory::of(world, self.player.entity()).and_then(|carried| carried.slot(piece.slot())) {
            Some(Stack { item: item @ Item::Thing(thing), .. }) if Piece::of(item).is_some() => {
                thing.material.clone()
            }
            _ => world.resource::<Settings>().armor(piece),
        }
    }

    fn word(&self, key: &'static str) -> Styled {
        self.of.phrase(key, Values::new()).render_for(self.player)
    }
}

fn trim_values(trim: Option<&Trim>) -> Values {
    let (pattern, material) = trim.map_or(("", ""), |trim| (&trim.pattern, &trim.material));
    Values::new().with("trim_pattern", pattern).with("trim_material", material)
}
