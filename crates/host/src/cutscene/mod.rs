//! Takes a player out of play while something is shown in their place.
//!
//! Whatever they then do with keys or mouse ends the cutscene and does nothing else, so no plugin can leave a
//! player stuck or unseen.

mod camera;
mod input;
mod seat;

use keyfall_config::Styled;
use keyfall_wire::messages::{ActionBar, Describe, Field, OWN_ENTITY};
use valence::entity::entity::Flags;
use valence::layer::UpdateLayersPreClientSet;
use valence::prelude::*;

use self::camera::Camera;
pub use self::camera::Shot;
pub(crate) use self::input::intercept;
use self::seat::Seat;
use crate::app::HostApp;
use crate::clock::now;
use crate::crowd::Hidden;
use crate::events::{Raised, raise};
use crate::files::Phrase;
use crate::players::{Player, Quitting};
use crate::{inventory, menus, outgoing};

pub(crate) struct CutscenePlugin;

impl Plugin for CutscenePlugin {
    fn build(&self, app: &mut App) {
        app.add_hook(|world, quitting: &Quitting| interrupt(world, quitting.player, Cause::Quit))
            .add_systems(Update, notice_drift)
            .add_systems(PostUpdate, pin_players.before(UpdateLayersPreClientSet));
    }
}

/// How a cutscene treats its player.
pub struct Cutscene {
    /// Whether others stop seeing them, and with them their name, armor and held items.
    pub hidden: bool,
    /// Where they first watch from. With `None` they keep their own eyes.
    pub camera: Option<Shot>,
    /// How many blocks they may drift before it ends.
    pub leeway: f64,
    /// Shown above the hotbar. It should say how to get out.
    pub hint: Phrase,
}

/// Raised when a cutscene has ended by anything but [`end`]. The player is restored by then.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Interrupted {
    /// Whose cutscene it was.
    pub player: Entity,
    /// What ended it.
    pub cause: Cause,
}

impl Raised for Interrupted {}

/// What interrupts a cutscene.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Cause {
    /// A movement key, a jump, a sprint, or drifting too far.
    Move,
    /// The sneak key.
    Sneak,
    /// Either mouse button.
    Click,
    /// A command that moved them.
    Teleport,
    /// Another cutscene, or a [`Stage`](crate::scene::Stage), which needs their own eyes.
    Replaced,
    /// They are leaving the server.
    Quit,
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Watching {
    since: i64,
    spot: DVec3,
    look: Look,
    leeway: f64,
    camera: Option<Camera>,
    seat: Option<Seat>,
}

/// Marks a player whose client is to be put where the server has them, facing this way.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Pin(Look);

/// Closes the player's menu and starts a cutscene, in place of any that they are in.
pub fn begin(world: &mut World, player: Entity, cutscene: &Cutscene) {
    menus::close(world, player);
    interrupt(world, player, Cause::Replaced);
    let Some(hint) = Player::get(world, player).map(|player| cutscene.hint.render_for(player)) else {
        return;
    };
    let (Some(&Position(spot)), Some(&look)) = (world.get(player), world.get::<Look>(player)) else { return };

    let camera = cutscene.camera.map(|shot| Camera::new(world, player, shot));
    let needs_seat = camera.is_some() && !outgoing::version(world, player).is_modern();
    let seat = needs_seat.then(|| Seat::new(world, player, spot, look));
    // Their own arm, and what they hold, would hang in front of the camera.
    if camera.is_some() {
        inventory::hide_hands(world, player);
    }
    draw_self(world, player, true, &hint);
    let watching = Watching { since: now(world), spot, look, leeway: cutscene.leeway, camera, seat };
    let mut player = world.entity_mut(player);
    // The pin also makes Valence ignore the steps that are still on their way.
    player.insert((watching, Pin(look)));
    if cutscene.hidden {
        player.insert(Hidden);
    }
}

/// Glides the camera of a cutscene that has one. It stops short of walls.
pub fn aim(world: &mut World, player: Entity, shot: Shot) {
    let pose = shot.pose(world, outgoing::version(world, player));
    let Some(mut watching) = world.get_mut::<Watching>(player) else { return };
    let Some(camera) = watching.camera.as_mut().filter(|camera| camera.pose != pose) else {
        return;
    };
    camera.pose = pose;
    let camera = *camera;
    outgoing::compose(world, player, |_, out| camera.glide(out));
}

/// Gives a player their eyes back and shows them to everyone again. Returns whether they were in a cutscene.
pub fn end(world: &mut World, player: Entity) -> bool {
    let Some(ended) = world.get_entity_mut(player).and_then(|mut player| player.take::<Watching>()) else {
        return false;
    };
    if let Some(camera) = ended.camera {
        inventory::show_hands(world, player);
        outgoing::compose(world, player, |_, out| {
            camera.remove(out);
            ended.seat.into_iter().for_each(|seat| seat.remove(out));
        });
        world.entity_mut(player).insert((ended.look, Pin(ended.look)));
    }
    draw_self(world, player, false, &Styled::default());
    world.entity_mut(player).remove::<Hidden>();
    true
}

pub(crate) fn is_watching(world: &World, player: Entity) -> bool {
    world.get::<Watching>(player).is_some()
}

/// Keeps a cutscene that has just ended from turning its player back to where they faced before it.
pub(crate) fn leave_facing(world: &mut World, player: Entity, look: Look) {
    if let Some(mut pin) = world.get_mut::<Pin>(player) {
        pin.0 = look;
    }
}

pub(crate) fn interrupt(world: &mut World, player: Entity, cause: Cause) {
    if end(world, player) {
        raise(world, &Interrupted { player, cause });
    }
}

/// Only the player's own client is told, so that a player who is not hidden stays in view.
fn draw_self(world: &mut World, player: Entity, is_invisible: bool, hint: &Styled) {
    let flags = world.get::<Flags>(player).map_or(0, |flags| flags.0.cast_unsigned());
    outgoing::send(world, player, &Describe(OWN_ENTITY, &[Field::Flags(flags, is_invisible)]));
    outgoing::send(world, player, &ActionBar(hint));
}

fn notice_drift(world: &mut World, players: &mut QueryState<(Entity, &Watching, &Position)>) {
    let drifted =
        players.iter(world).filter(|(_, watching, at)| at.0.distance(watching.spot) > watching.leeway);
    for player in drifted.map(|(player, ..)| player).collect::<Vec<_>>() {
        interrupt(world, player, Cause::Move);
    }
}

/// Valence sends a position only if it differs from the one that the client last reported, so this makes it
/// differ by the least there is. It waits for the end of the tick, since any later report would undo that.
fn pin_players(
    mut commands: Commands,
    mut players: Query<(Entity, &Pin, &mut Position, &mut Look, &mut HeadYaw)>,
) {
    for (player, pin, mut position, mut look, mut head) in &mut players {
        position.0.y = position.0.y.next_up();
        (*look, head.0) = (pin.0, pin.0.yaw);
        commands.entity(player).remove::<Pin>();
    }
}
