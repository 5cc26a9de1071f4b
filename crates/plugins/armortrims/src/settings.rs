//! What `config.yml` says beside the crate and the shop, and the trim menu's file.

use std::sync::Arc;

use keyfall_config::{Effect, ItemDef, Menu, Node, Picture, Values};
use keyfall_host::files::Loader;
use keyfall_host::inventory::looks::Piece;
use keyfall_host::items;
use valence::prelude::*;

pub(crate) const CONFIG_PATH: &str = "config/armortrims/config.yml";
pub(crate) const MENU_PATH: &str = "menus/armortrims/trims.yml";
/// The name of the server's one world.
const WORLD: &str = "world";
/// What menus show trims on when players wear no display set.
const MENU_ARMOR: &str = "diamond";

/// Where a player's look comes from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Mode {
    Item,
    Menu,
    Both,
}

#[derive(Resource)]
pub(crate) struct Settings {
    pub(crate) mode: Mode,
    /// The first word of the display set's ids, like `diamond`.
    pub(crate) display_armor: Option<&'static str>,
    /// Whether a bare `/armortrim` opens the fitting room.
    pub(crate) spatial_menu: bool,
    pub(crate) hide_unowned: bool,
    /// False when the world is among `disabled-worlds`.
    pub(crate) drawn: bool,
    pub(crate) consume_trim_item: bool,
    pub(crate) consume_remover: bool,
    pub(crate) armor_lore: bool,
    pub(crate) trim_item: Picture,
    pub(crate) remover: Picture,
    pub(crate) on_apply: Effect,
    pub(crate) on_remove: Effect,
    pub(crate) menu: Arc<Menu>,
}

impl Settings {
    /// A key that the owner's file lacks comes from the shipped one.
    pub(crate) fn load(_: &World, loader: &Loader<'_>) -> Self {
        let (owner, shipped) = (loader.document(CONFIG_PATH), loader.shipped(CONFIG_PATH));
        let get = |section, key| owner.root().get(section).get(key).or(shipped.root().get(section).get(key));
        let switch = |key| get("behaviour", key).bool().unwrap_or(true);
        let item = |key| read_item(&owner.root().get(key), &shipped.root().get(key));
        let modes = [("item", Mode::Item), ("menu", Mode::Menu), ("both", Mode::Both)];
        let armors = [
            ("NONE", None),
            ("LEATHER", Some("leather")),
            ("CHAINMAIL", Some("chainmail")),
            ("IRON", Some("iron")),
            ("GOLD", Some("golden")),
            ("GOLDEN", Some("golden")),
            ("DIAMOND", Some("diamond")),
            ("NETHERITE", Some("netherite")),
        ];
        let disabled: Vec<String> =
            get("behaviour", "disabled-worlds").items().iter().filter_map(Node::string).collect();
        // Owners also write `mode` at the top of the file.
        let mode = owner.root().get("behaviour").get("mode").or(owner.root().get("mode"));
        Self {
            mode: mode.choice(&modes).unwrap_or(Mode::Both),
            display_armor: get("behaviour", "display-armor").choice(&armors).flatten(),
            spatial_menu: get("behaviour", "menu-style").choice(&[("classic", false), ("spatial", true)])
                == Some(true),
            hide_unowned: switch("hide-without-permission"),
            drawn: !disabled.iter().any(|world| world.trim().eq_ignore_ascii_case(WORLD)),
            consume_trim_item: switch("consume-trim-item"),
            consume_remover: switch("consume-remover"),
            armor_lore: get("armor-lore", "enabled").bool().unwrap_or(true),
            trim_item: item("trim-item"),
            remover: item("remover-item"),
            on_apply: Effect::read(&get("effects", "on-apply")),
            on_remove: Effect::read(&get("effects", "on-remove")),
            menu: Arc::new(loader.menu(MENU_PATH)),
        }
    }

    /// The armor that a trim is shown on where the player has none of their own, like `diamond_boots`.
    pub(crate) fn armor(&self, piece: Piece) -> String {
        format!("{}_{}", self.display_armor.unwrap_or(MENU_ARMOR), piece.name())
    }
}

fn read_item(owner: &Node<'_>, shipped: &Node<'_>) -> Picture {
    let draw = |node: &Node<'_>| ItemDef::read(node).draw(&Values::new(), &node.context().names);
    let mut picture = draw(&owner.or(shipped.clone()));
    if owner.is_map() {
        let default = draw(shipped);
        picture.glow |= default.glow && !owner.get("glow").or(owner.get("glowing")).exists();
        if !owner.get("material").exists() {
            picture.material = default.material;
        }
    }
    if items::from_picture(&picture).is_none() {
        owner.error(
            "this item cannot be air, nor carry this much text; choose a material and shorten the lore",
        );
    }
    picture
}
