//! Which way a block is turned when it is placed.

use keyfall_host::blocks::AnyBlock;
use valence::prelude::Direction::{Down, East, North, South, Up, West};
use valence::prelude::*;

/// In the order of a rising yaw, which turns to the right.
pub(super) const SIDES: [Direction; 4] = [South, West, North, East];

/// The last words of the names of blocks that point away from the block that they were put on.
const OUTWARDS: &[&str] = &["_rod", "shulker_box", "amethyst_bud", "amethyst_cluster"];
/// Those that hang on a wall and have no other form.
const ON_WALLS: &[&str] = &["ladder", "tripwire_hook"];
/// Those that point the way the player looks. Most others look back at the player.
const AHEAD: &[&str] =
    &["_stairs", "_door", "_gate", "_bed", "campfire", "decorated_pot", "bell", "sculk_sensor"];
/// Those that look back at the player from above or below too.
const SIX_WAYS: &[&str] = &["piston", "dispenser", "dropper", "barrel", "command_block"];
/// Those that have a form for walls, which has `wall_` before these words.
const WITH_WALL_FORM: &[&str] = &["hanging_sign", "sign", "torch", "banner", "head", "skull", "fan"];

/// How a player clicked.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The side of the block that the new one is put on.
    pub(super) face: Direction,
    /// How far up that side, from 0 to 1.
    pub(super) height: f32,
    pub(super) look: Look,
}

impl Aim {
    pub(super) fn ahead(self) -> Direction {
        SIDES[step_of(self.look.yaw, 4)]
    }

    /// As [`ahead`](Self::ahead), unless the player looks more up or down than that.
    fn nearest(self) -> Direction {
        let sight = self.look.vec();
        match sight.y {
            y if y.abs() <= sight.x.abs().max(sight.z.abs()) => self.ahead(),
            ..0.0 => Down,
            _ => Up,
        }
    }

    fn is_at_wall(self) -> bool {
        SIDES.contains(&self.face)
    }

    fn half(self) -> &'static str {
        if self.face == Down || self.is_at_wall() && self.height > 0.5 { "top" } else { "bottom" }
    }
}

pub(super) fn turn(block: AnyBlock, aim: Aim) -> AnyBlock {
    if let Some(on_wall) = wall_form(&block).filter(|_| aim.is_at_wall()) {
        // A hanging sign sticks out from its wall.
        let facing = if on_wall.name().ends_with("hanging_sign") { left_of(aim.face) } else { aim.face };
        return on_wall.with("facing", name(facing));
    }
    let is = |endings: &[&str]| endings.iter().any(|ending| block.name().ends_with(ending));
    let mounting = match aim.face {
        Up => "floor",
        Down => "ceiling",
        _ => "wall",
    };
    let axis = match aim.face {
        East | West => "x",
        Up | Down => "y",
        North | South => "z",
    };
    let rotation = step_of(aim.look.yaw + if is(&["head", "skull"]) { 0.0 } else { 180.0 }, 16).to_string();
    let wanted = [
        ("facing", name(facing(&block, aim)), true),
        ("axis", axis, true),
        ("face", mounting, true),
        ("rotation", &rotation, true),
        ("half", aim.half(), is(&["_stairs", "_trapdoor"])),
        ("type", aim.half(), is(&["_slab"])),
        ("hanging", "true", aim.face == Down),
        ("vertical_direction", "down", aim.face == Down),
        (name(opposite(aim.face)), "true", is(&["vine", "lichen", "_vein", "_clump"])),
    ];
    // The stand-ins of these have no front.
    let has_front = is(&["_shelf", "_statue", "vault", "dried_ghast"]);
    let has = |property: &str| block.get(property).is_some() || has_front && property == "facing";
    let fitting = wanted.into_iter().filter(|(property, _, applies)| *applies && has(property));
    fitting.fold(block.clone(), |block, (property, value, _)| block.with(property, value))
}

fn facing(block: &AnyBlock, aim: Aim) -> Direction {
    let is = |endings: &[&str]| endings.iter().any(|ending| block.name().ends_with(ending));
    let is_switch = block.get("face").is_some();
    if is(OUTWARDS) || aim.is_at_wall() && (is_switch || is(ON_WALLS) || is(&["_trapdoor"])) {
        aim.face
    } else if is_switch || is(AHEAD) {
        aim.ahead()
    } else if is(SIX_WAYS) {
        opposite(aim.nearest())
    } else if is(&["observer"]) {
        aim.nearest()
    } else if is(&["hopper"]) {
        if aim.is_at_wall() { opposite(aim.face) } else { Down }
    } else if is(&["anvil"]) {
        opposite(left_of(aim.ahead()))
    } else {
        opposite(aim.ahead())
    }
}

fn wall_form(block: &AnyBlock) -> Option<AnyBlock> {
    let form =
        |ending: &&str| AnyBlock::parse(&format!("{}wall_{ending}", block.name().strip_suffix(ending)?));
    WITH_WALL_FORM.iter().find_map(form)
}

/// Which of so many equal parts of a circle an angle is nearest to.
fn step_of(degrees: f32, steps: usize) -> usize {
    (degrees.rem_euclid(360.0) / 360.0 * steps as f32).round() as usize % steps
}

/// The side that a block faces, unless that is up or down.
pub(super) fn of(block: &AnyBlock) -> Option<Direction> {
    SIDES.into_iter().find(|side| block.get("facing") == Some(name(*side)))
}

pub(super) fn name(direction: Direction) -> &'static str {
    match direction {
        Down => "down",
        Up => "up",
        North => "north",
        South => "south",
        West => "west",
        East => "east",
    }
}

pub(super) fn opposite(direction: Direction) -> Direction {
    match direction {
        Down => Up,
        Up => Down,
        side => left_of(left_of(side)),
    }
}

pub(super) fn left_of(direction: Direction) -> Direction {
    match direction {
        North => West,
        West => South,
        South => East,
        East => North,
        Up | Down => direction,
    }
}
