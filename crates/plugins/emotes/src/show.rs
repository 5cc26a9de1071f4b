//! An emote from its start to its end, for one player or two.

use keyfall_config::Values;
use keyfall_host::cutscene::{self, Cause, Cutscene, Interrupted};
use keyfall_host::files::{Phrase, Reloaded};
use keyfall_host::menus::{self, Bookmark};
use keyfall_host::players::Player;
use keyfall_host::scene::{Audience, Scene};
use keyfall_host::{HostApp, chat, effects};
use keyfall_puppet::Role;
use valence::prelude::*;

use crate::costume::Costume;
use crate::puppet::Puppet;
use crate::rules::{Ownership, Playable};
use crate::settings::Settings;

/// How many blocks away a puppet is seen.
const SIGHT: f64 = 48.0;
const ROLES: [Role; 2] = [Role::Performer, Role::Partner];

pub(crate) struct ShowsPlugin;

impl Plugin for ShowsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, advance_shows)
            .add_hook(follow_interruption)
            .add_hook(|world, _: &Reloaded| _ = cancel_all(world));
    }
}

/// On the performer.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Show {
    emote: Playable,
    puppet: Puppet,
    /// In the order of [`ROLES`].
    cast: Vec<Entity>,
    kind: Kind,
}

enum Kind {
    Performance,
    /// For one player's eyes, with the menu that they asked for it in.
    Preview(Option<Bookmark>),
}

/// On each player of a show.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Cast {
    performer: Entity,
}

/// Whether a player's puppet is playing for others to see. A preview gives way to anything.
pub(crate) fn is_performing(player: Player<'_>) -> bool {
    let world = player.world();
    let show = world.get::<Cast>(player.entity()).and_then(|cast| world.get::<Show>(cast.performer));
    show.is_some_and(|show| matches!(show.kind, Kind::Performance))
}

/// Starts an emote for one player, or says why not.
pub(crate) fn solo(
    world: &mut World,
    player: Entity,
    emote: &Playable,
    ownership: Ownership,
) -> Result<(), Phrase> {
    let Some(performer) = Player::get(world, player) else { return Ok(()) };
    if emote.choreography.is_duet() {
        return Err(emote.phrase("needs-partner", performer.name()));
    }
    emote.check(performer, ownership)?;
    perform(world, emote, &[player]);
    Ok(())
}

/// Starts an emote whose players have passed its checks. A duet stands halfway between its two.
pub(crate) fn perform(world: &mut World, emote: &Playable, cast: &[Entity]) {
    let place = |player: Option<&Entity>| place(world, *player?);
    let Some(((feet, yaw), (other, _))) = place(cast.first()).zip(place(cast.last())) else { return };
    let (origin, apart) = (DVec3 { y: feet.y.min(other.y), ..feet.lerp(other, 0.5) }, other - feet);
    let yaw = if apart.x.hypot(apart.z) < 0.01 { yaw } else { (-apart.x).atan2(apart.z).to_degrees() as f32 };
    start(world, emote, cast, (origin, yaw), Kind::Performance);

    let on_play = world.resource::<Settings>().on_play.clone();
    for &player in cast {
        let Some(account) = Player::get(world, player).map(Player::account) else { continue };
        let (uuid, name) = (account.uuid, account.name.clone());
        emote.start_cooldowns(world, uuid);
        chat::tell(world, player, &emote.phrase("playing", &name));
        effects::play(world, player, &on_play, &emote.values(&name));
    }
}

/// Shows any emote to one player, whom the others see standing still.
pub(crate) fn preview(world: &mut World, player: Entity, emote: &Playable) -> Result<(), Phrase> {
    let Some((viewer, (feet, yaw))) = Player::get(world, player).zip(place(world, player)) else {
        return Ok(());
    };
    if is_performing(viewer) {
        return Err(emote.phrase("already-playing", viewer.name()));
    }
    let settings = world.resource::<Settings>();
    let ahead = feet + Look::new(yaw, 0.0).vec().as_dvec3() * settings.preview_distance;
    let turn = if emote.choreography.is_duet() { 90.0 } else { 180.0 };
    let stage = if settings.camera { (feet, yaw) } else { (ahead, yaw + turn) };
    start(world, emote, &[player], stage, Kind::Preview(Bookmark::of(world, player)));
    Ok(())
}

/// Ends a player's emote early, and their partner's. Returns whether there was one.
pub(crate) fn cancel(world: &mut World, player: Entity) -> bool {
    let Some(show) = stop(world, player) else { return false };
    if matches!(show.kind, Kind::Performance) {
        let on_cancel = world.resource::<Settings>().on_cancel.clone();
        for player in show.cast {
            let values =
                Player::get(world, player).map_or_else(Values::new, |it| show.emote.values(it.name()));
            effects::play(world, player, &on_cancel, &values);
        }
    }
    true
}

/// Returns how many there were. A duet counts once.
pub(crate) fn cancel_all(world: &mut World) -> usize {
    let performers: Vec<Entity> = world.query_filtered::<Entity, With<Show>>().iter(world).collect();
    performers.into_iter().filter(|&performer| cancel(world, performer)).count()
}

fn place(world: &World, player: Entity) -> Option<(DVec3, f32)> {
    Some((world.get::<Position>(player)?.0, world.get::<Look>(player)?.yaw))
}

fn start(world: &mut World, emote: &Playable, cast: &[Entity], (origin, yaw): (DVec3, f32), kind: Kind) {
    let costumes: Vec<Costume> =
        cast.iter().filter_map(|&player| Player::get(world, player).map(Costume::of)).collect();
    let (Some(&performer), Some(own), Some(partner)) = (cast.first(), costumes.first(), costumes.last())
    else {
        return;
    };
    // In this order, since a menu's close actions may themselves start an emote.
    cast.iter().for_each(|&player| menus::close(world, player));
    cast.iter().for_each(|&player| _ = stop(world, player));

    let hidden = matches!(kind, Kind::Performance);
    let (audience, hint) = if hidden {
        (Audience::Near { radius: SIGHT, cast: cast.to_vec() }, "hint-playing")
    } else {
        (Audience::Owner, "hint-preview")
    };
    let scene = Scene::new(world, performer, origin, yaw, audience);
    let puppet = Puppet::new(scene, emote.choreography.clone(), [own, partner]);
    let &Settings { camera, leeway, .. } = world.resource();
    for (&player, role) in cast.iter().zip(ROLES) {
        let hint = emote.phrase(hint, Player::get(world, player).map_or("", Player::name));
        cutscene::begin(
            world,
            player,
            &Cutscene { hidden, camera: camera.then(|| puppet.shot(role)), leeway, hint },
        );
        world.entity_mut(player).insert(Cast { performer });
    }
    world.entity_mut(performer).insert(Show { emote: emote.clone(), puppet, cast: cast.to_vec(), kind });
}

fn advance_shows(world: &mut World, shows: &mut QueryState<(Entity, &mut Show)>) {
    let &Settings { endless_limit, preview_limit, .. } = world.resource();
    let (mut over, mut shots) = (Vec::new(), Vec::new());
    for (performer, mut show) in shows.iter_mut(world) {
        let limit = if matches!(show.kind, Kind::Performance) { endless_limit } else { preview_limit };
        if show.puppet.is_over(limit) {
            over.push(performer);
        } else {
            shots.extend(show.cast.iter().zip(ROLES).map(|(&player, role)| (player, show.puppet.shot(role))));
            show.puppet.advance();
        }
    }
    shots.into_iter().for_each(|(player, shot)| cutscene::aim(world, player, shot));
    over.into_iter().for_each(|performer| finish(world, performer));
}

fn follow_interruption(world: &mut World, &Interrupted { player, cause, .. }: &Interrupted) {
    let previews = world.get::<Show>(player).is_some_and(|show| matches!(show.kind, Kind::Preview(_)));
    if previews && matches!(cause, Cause::Click | Cause::Sneak) {
        finish(world, player);
    } else {
        cancel(world, player);
    }
}

/// Ends a show that has been seen, and leads from a preview back to its menu.
fn finish(world: &mut World, performer: Entity) {
    if let Some(Show { kind: Kind::Preview(Some(menu)), .. }) = stop(world, performer) {
        menu.reopen(world, performer);
    }
}

/// Restores the players of the show that `player` is in. Dropping it takes the puppet away.
fn stop(world: &mut World, player: Entity) -> Option<Show> {
    let performer = world.get::<Cast>(player)?.performer;
    let show = world.get_entity_mut(performer)?.take::<Show>()?;
    for &player in &show.cast {
        cutscene::end(world, player);
        if let Some(mut player) = world.get_entity_mut(player) {
            player.remove::<Cast>();
        }
    }
    Some(show)
}
