//! Tools: pictures in the hotbar that a right click uses.
//!
//! A tool is drawn in a slot that is really empty, so nothing that moves, drops or stores items can meet one.

use keyfall_config::Picture;
use keyfall_core::Inventory;
use valence::prelude::*;

use super::{input, looks, of};
use crate::Icon;
use crate::clock::now;
use crate::events::{Raised, raise};

/// The inventory's number for the first slot of the hotbar.
const FIRST_SLOT: usize = 36;
const SLOTS: usize = 9;
/// A held button repeats every four ticks. It is one click until it has rested this long.
const REST_TICKS: i64 = 5;

/// A picture for the hotbar.
#[derive(Clone)]
pub struct Tool {
    slot: usize,
    icon: Icon,
}

impl Tool {
    /// A tool for a hotbar slot from 0 to 8. While an item or an earlier tool is there it takes the nearest
    /// empty one, and while there is none it is not shown.
    pub fn new(slot: u8, picture: &Picture) -> Self {
        Self { slot: usize::from(slot).min(SLOTS - 1), icon: Icon::of(looks::unreal(picture).as_ref()) }
    }
}

/// Raised when a player right-clicks with a tool, unless the click was at a scene or a claimed block, or has
/// opened a menu.
#[non_exhaustive]
pub struct ToolUsed {
    /// Who clicked.
    pub player: Entity,
    /// The tool's place among those that [`set_tools`] was given.
    pub index: usize,
}

impl Raised for ToolUsed {}

#[derive(Component, Default)]
pub(super) struct Belt {
    tools: Vec<Tool>,
    rested_at: i64,
}

/// The tool that each slot of the hotbar shows.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Row([Option<Icon>; SLOTS]);

impl Row {
    pub(super) fn of(world: &World, player: Entity) -> Self {
        let Some(belt) = world.get::<Belt>(player) else { return Self::default() };
        Self(places(world, player).map(|place| place.map(|index| belt.tools[index].icon.clone())))
    }

    /// By the inventory's numbers.
    pub(super) fn get(&self, slot: usize) -> Option<&Icon> {
        self.0.get(slot.checked_sub(FIRST_SLOT)?)?.as_ref()
    }
}

/// Replaces a player's tools. Only they see them, and only the slots that change are sent.
pub fn set_tools(world: &mut World, player: Entity, tools: Vec<Tool>) {
    if let Some(mut belt) = world.get_mut::<Belt>(player) {
        belt.tools = tools;
        looks::refresh(world, player);
    }
}

/// Notes a packet of a right click, and says whether it is the first.
pub(crate) fn begin_right_click(world: &mut World, player: Entity) -> bool {
    let now = now(world);
    let Some(mut belt) = world.get_mut::<Belt>(player) else { return false };
    std::mem::replace(&mut belt.rested_at, now + REST_TICKS) <= now
}

pub(crate) fn use_tool(world: &mut World, player: Entity) {
    if let Some(index) = held(world, player).filter(|_| input::mode(world, player) != GameMode::Spectator) {
        raise(world, &ToolUsed { player, index });
    }
}

pub(crate) fn holds_tool(world: &World, player: Entity) -> bool {
    held(world, player).is_some()
}

pub(super) fn held(world: &World, player: Entity) -> Option<usize> {
    in_slot(world, player, of(world, player)?.held_slot())
}

pub(super) fn in_slot(world: &World, player: Entity, slot: usize) -> Option<usize> {
    *places(world, player).get(slot.checked_sub(FIRST_SLOT)?)?
}

/// The index of the tool in each slot of the hotbar.
pub(super) fn places(world: &World, player: Entity) -> [Option<usize>; SLOTS] {
    match (world.get::<Belt>(player), of(world, player)) {
        (Some(belt), Some(inventory)) => arrange(&belt.tools, inventory),
        _ => [None; SLOTS],
    }
}

fn arrange(tools: &[Tool], inventory: &Inventory) -> [Option<usize>; SLOTS] {
    let (mut places, mut displaced) = ([None; SLOTS], Vec::new());
    let is_empty = |slot: usize| inventory.slot(FIRST_SLOT + slot).is_none();
    for (index, tool) in tools.iter().enumerate() {
        if is_empty(tool.slot) && places[tool.slot].is_none() {
            places[tool.slot] = Some(index);
        } else {
            displaced.push((index, tool.slot));
        }
    }
    for (index, home) in displaced {
        let free = (0..SLOTS).filter(|&slot| is_empty(slot) && places[slot].is_none());
        if let Some(nearest) = free.min_by_key(|slot| slot.abs_diff(home)) {
            places[nearest] = Some(index);
        }
    }
    places
}
