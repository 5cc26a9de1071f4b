//! What the chests of the owner's world hold. Players may look, and cannot take.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Values};
use keyfall_core::Stack;
use keyfall_wire::item::ShownItem;
use keyfall_wire::names::NAMES;
use valence::nbt::{List, Value};
use valence::prelude::*;

use crate::blocks::{BlockClick, Claims, MouseButton};
use crate::menus::{self, Screen};
use crate::players::Player;
use crate::{HostApp, Icon, blocks, items};

const MENU: &str = "menus/container.yml";

pub(super) struct ContainersPlugin;

impl Plugin for ContainersPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Containers>()
            .add_default_file(MENU, include_str!("../../../../menus/container.yml"))
            .add_config(|_, loader| Frame(Arc::new(loader.menu(MENU))))
            .add_hook(show);
    }
}

/// The containers that hold something, each with its items by slot.
#[derive(Resource, Default)]
pub(super) struct Containers(HashMap<BlockPos, BTreeMap<usize, ShownItem>>);

impl Containers {
    /// Moves the items out of a block's data, which every client is sent.
    pub(super) fn take_from(&mut self, block: BlockPos, data: &mut Compound) {
        let Some(Value::List(List::Compound(saved))) = data.remove("Items") else { return };
        let items: BTreeMap<_, _> = saved.into_iter().filter_map(read_item).collect();
        if !items.is_empty() {
            self.0.insert(block, items);
        }
    }
}

/// What the container at a block held when the world was saved, by slot. A double chest gives both halves.
pub(crate) fn contents(world: &World, block: BlockPos) -> Vec<Stack> {
    let halves = [Some(block), other_half(blocks::at(world, block)).map(|side| block.get_in_direction(side))];
    let held = halves.into_iter().flatten().filter(|&half| !blocks::at(world, half).is_air());
    let held = held.filter_map(|half| world.resource::<Containers>().0.get(&half));
    held.flat_map(BTreeMap::values).filter_map(items::from_client).collect()
}

fn other_half(chest: BlockState) -> Option<Direction> {
    use PropValue::{East, Left, North, Right, South, West};
    match (chest.get(PropName::Facing)?, chest.get(PropName::Type)?) {
        (North, Left) | (South, Right) => Some(Direction::East),
        (South, Left) | (North, Right) => Some(Direction::West),
        (East, Left) | (West, Right) => Some(Direction::South),
        (West, Left) | (East, Right) => Some(Direction::North),
        _ => None,
    }
}

fn read_item(mut saved: Compound) -> Option<(usize, ShownItem)> {
    let tag = match saved.remove("tag") {
        Some(Value::Compound(tag)) if tag.written_size("") <= items::DATA_BYTES_MAX => tag,
        _ => Compound::new(),
    };
    let (Value::Byte(slot), Value::Byte(count), Value::String(id)) =
        (saved.get("Slot")?, saved.get("Count")?, saved.get("id")?)
    else {
        return None;
    };
    let item = ShownItem::new(NAMES.item(id).unwrap_or("barrier"), (*count).try_into().ok()?, tag);
    Some(((*slot).try_into().ok()?, item))
}

#[derive(Resource)]
struct Frame(Arc<Menu>);

struct Showcase {
    frame: Arc<Menu>,
    icons: BTreeMap<usize, Icon>,
}

impl Screen for Showcase {
    fn menu(&self) -> &Menu {
        &self.frame
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        Contents::new(Values::new().with("player", player.name()))
    }

    fn icon(&self, _: Player<'_>, slot: usize) -> Option<Icon> {
        self.icons.get(&slot).cloned()
    }
}

fn show(world: &mut World, click: &BlockClick) {
    let Some(items) = world.resource::<Containers>().0.get(&click.block) else { return };
    let is_plain = !world.resource::<Claims>().holds(click.block) && !blocks::at(world, click.block).is_air();
    if is_plain && click.button == MouseButton::Right {
        let icons = items.iter().map(|(slot, item)| (*slot, Icon::of(Some(item)))).collect();
        let frame = world.resource::<Frame>().0.clone();
        menus::open(world, click.player, Arc::new(Showcase { frame, icons }));
    }
}
