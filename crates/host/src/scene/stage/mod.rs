//! A scene that stands before one player's eyes, with buttons to press.

mod presence;
mod room;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use keyfall_config::{Rgb, Styled};
use valence::prelude::*;

use self::presence::OnStage;
pub(super) use self::presence::{hide_labels, watch_players};
pub use self::room::Room;
use super::{Audience, Part, PartId, Scene, SceneClick};
use crate::cutscene::{self, Cause};
use crate::mutex::lock;
use crate::players::Player;
use crate::{blocks, menus};

const EYE_HEIGHT: f32 = 1.62;
/// Clients point at nothing beyond three blocks, so a button's hitbox stands nearer, on the line to it.
const HITBOX_DISTANCE: f32 = 1.8;
const PLATE_DEPTH: f32 = 0.01;
/// Between a plate and what is on it: enough that the two never flicker.
const GAP: f32 = 0.02;
const POINTED_AT: Rgb = Rgb(0xff, 0xff, 0xff);
/// Text has to be read against the sky and against quartz.
const SHADE: u32 = 0xc014_0c20;

/// A private scene on an upright plane ahead of a player, who has one stage at a time.
///
/// Its coordinates are blocks from the point straight ahead of the eyes: +X is right, +Y up and +Z towards
/// the player. Where walls pull the plane in, all but mannequins shrink with it and look the same.
pub struct Stage {
    player: Entity,
    zoom: f32,
    scene: Scene,
    plates: Scene,
    hitboxes: Scene,
    buttons: Mutex<BTreeMap<PartId, Plate>>,
    /// The player's [`OnStage`] points here for as long as this is their stage.
    token: Arc<()>,
}

/// The face of a button: a thin slab of a block.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Plate {
    /// Its middle.
    pub center: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// What it is made of.
    pub block: BlockState,
}

impl Plate {
    /// The slab itself, for a plate that is no button.
    pub fn part(self) -> Part {
        let corner = (self.center - self.size / 2.0).extend(-GAP - PLATE_DEPTH);
        Part::block(self.block).at(corner).scaled(self.size.extend(PLATE_DEPTH))
    }
}

impl Stage {
    /// Finds room, straight ahead if it can, then closes the player's menu and turns their view level to
    /// the stage. `None`, with nothing changed, if there is no room in any direction, and for a
    /// [Bedrock player](Player::is_bedrock), who would see none of it.
    pub fn open(world: &mut World, player: Entity, room: Room) -> Option<Self> {
        if Player::get(world, player)?.is_bedrock() {
            return None;
        }
        cutscene::interrupt(world, player, Cause::Replaced);
        let feet = world.get::<Position>(player)?.0;
        let eye = feet + DVec3::Y * f64::from(EYE_HEIGHT);
        // One stage follows another in the same place, wherever the button that led to it was.
        let ahead =
            world.get::<OnStage>(player).map_or(world.get::<Look>(player)?.yaw, |earlier| earlier.yaw);
        let (yaw, zoom) = room.find(world, eye, ahead)?;
        menus::close(world, player);

        let origin = eye + (Look::new(yaw, 0.0).vec() * room.distance * zoom).as_dvec3();
        let [scene, plates, hitboxes] =
            [(); 3].map(|()| Scene::new(world, player, origin, yaw + 180.0, Audience::Owner));
        let token = Arc::new(());
        world.get_entity_mut(player)?.insert(OnStage::new(&token, feet, yaw));
        Some(Self { player, zoom, scene, plates, hitboxes, buttons: Mutex::default(), token })
    }

    /// Call it every tick: it outlines the button that is pointed at and keeps all of them within reach.
    /// Returns false once the player has sneaked, walked off, been teleported, or opened a menu or another
    /// stage; drop it then.
    #[must_use]
    pub fn tend(&self, world: &World) -> bool {
        let present = world.get::<OnStage>(self.player).is_some_and(|on| on.attends(&self.token));
        let Some((eye, _)) = self.sight(world).filter(|_| present) else { return false };
        let pointed = self.pointed(world);
        for (&id, plate) in lock(&self.buttons).iter() {
            let slab = plate.part().zoomed(self.zoom);
            self.plates.set(id, if pointed == Some(id) { slab.glowing(POINTED_AT) } else { slab });
            let line = plate.center.extend(0.0) - eye;
            let nearer = (HITBOX_DISTANCE / (line.length() * self.zoom)).min(1.0);
            let foot = eye + (line - Vec3::Y * plate.size.y / 2.0) * nearer;
            let size = plate.size * nearer * self.zoom;
            self.hitboxes.set(id, Part::hitbox(size.x, size.y).at(foot * self.zoom));
        }
        true
    }

    /// Adds a part, or changes the one with this id.
    pub fn set(&self, id: impl Into<PartId>, part: Part) {
        self.scene.set(id, part.zoomed(self.zoom));
    }

    /// Shows text on a dark ground above `foot`, as large as fits into `space`. Empty text shows nothing.
    pub fn write(&self, id: impl Into<PartId>, text: Styled, foot: Vec3, space: Vec2) {
        if text.is_empty() {
            return self.scene.remove(id);
        }
        self.set(id, Part::text(text, SHADE).fitted(space).at(foot));
    }

    /// Adds a button, or changes it. [`set`](Self::set) with the same id puts something on it.
    pub fn button(&self, id: impl Into<PartId>, plate: Plate) {
        lock(&self.buttons).insert(id.into(), plate);
    }

    /// Adds a button with a caption.
    pub fn text_button(&self, id: impl Into<PartId>, plate: Plate, caption: Styled) {
        let (id, text) = (id.into(), Part::text(caption, 0).fitted(plate.size * Vec2::new(0.92, 0.66)));
        // Capitals fill the top seven tenths of a line.
        let foot = plate.center - Vec2::Y * text.text_size().y * 0.65;
        self.button(id, plate);
        self.set(id, text.at(foot.extend(0.0)));
    }

    /// Removes the parts and buttons that `keep` refuses. Those set again in the same tick, before
    /// [`tend`](Self::tend), stay on the client.
    pub fn retain(&self, keep: impl Fn(PartId) -> bool) {
        lock(&self.buttons).retain(|id, _| keep(*id));
        [&self.scene, &self.plates, &self.hitboxes].into_iter().for_each(|scene| scene.retain(&keep));
    }

    /// The button that the player's crosshair is on.
    pub fn pointed(&self, world: &World) -> Option<PartId> {
        let (eye, direction) = self.sight(world).filter(|(eye, direction)| eye.z * direction.z < 0.0)?;
        let point = (eye - direction * eye.z / direction.z).truncate();
        let buttons = lock(&self.buttons);
        buttons
            .iter()
            .find(|(_, plate)| (point - plate.center).abs().cmple(plate.size / 2.0).all())
            .map(|(id, _)| *id)
    }

    /// The button that a click was for, if it was one of this stage's. Hitboxes cannot be turned and so may
    /// overlap; the crosshair decides between them.
    pub fn pressed(&self, world: &World, click: &SceneClick) -> Option<PartId> {
        let own = || lock(&self.buttons).contains_key(&click.part).then_some(click.part);
        click.is_in(&self.hitboxes).then(|| self.pointed(world).or_else(own))?
    }

    /// The height of the player's feet, on which a mannequin stands.
    pub fn floor(&self) -> f32 {
        -EYE_HEIGHT / self.zoom
    }

    /// The scene that holds the parts, for sounds and particles.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The player's eye and line of sight, in the stage's coordinates.
    fn sight(&self, world: &World) -> Option<(Vec3, Vec3)> {
        let (place, eye) = (self.scene.place, blocks::eyes(world, self.player)?);
        let back = place.turn.inverse();
        Some((
            back * (eye - place.origin).as_vec3() / self.zoom,
            back * world.get::<Look>(self.player)?.vec(),
        ))
    }
}
