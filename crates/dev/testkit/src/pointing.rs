//! What a player can do to a scene.

use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::client_command_c2s::ClientCommand;
use valence::protocol::packets::play::*;

use crate::input::{EYE_HEIGHT, PAUSE_TICKS};
use crate::{Kind, TestPlayer, TestServer};

/// How far a client in adventure mode points at entities.
const ENTITY_REACH: f64 = 3.0;

impl TestServer {
    /// Taps the sneak key.
    pub fn sneak(&mut self, player: TestPlayer) {
        for action in [ClientCommand::StartSneaking, ClientCommand::StopSneaking] {
            self.act(player, &ClientCommandC2s { entity_id: VarInt(0), action, jump_boost: VarInt(0) });
        }
    }

    /// Takes a step, of ten blocks at most.
    pub fn walk(&mut self, player: TestPlayer, step: [f64; 3]) {
        let position = self.eye(player).0 - DVec3::Y * EYE_HEIGHT + DVec3::from(step);
        self.act(player, &PositionAndOnGroundC2s { position, on_ground: true });
    }

    /// Turns to a yaw and a pitch, in degrees.
    pub fn turn(&mut self, player: TestPlayer, yaw: f32, pitch: f32) {
        self.act(player, &LookAndOnGroundC2s { yaw, pitch, on_ground: true });
    }

    /// Waits a moment, then right-clicks an entity with all that a vanilla client sends, from any distance.
    pub fn use_entity(&mut self, player: TestPlayer, entity: i32) {
        self.ticks(2 * PAUSE_TICKS);
        let (entity_id, hand) = (VarInt(entity), Hand::Main);
        for interact in
            [EntityInteraction::InteractAt { target: Vec3::ZERO, hand }, EntityInteraction::Interact(hand)]
        {
            self.clients[player.0].send(&PlayerInteractEntityC2s { entity_id, interact, sneaking: false });
        }
        self.act(player, &HandSwingC2s { hand });
    }

    /// Left-clicks an entity at once, from any distance.
    pub fn hit_entity(&mut self, player: TestPlayer, entity: i32) {
        let (entity_id, interact) = (VarInt(entity), EntityInteraction::Attack);
        self.clients[player.0].send(&PlayerInteractEntityC2s { entity_id, interact, sneaking: false });
        self.act(player, &HandSwingC2s { hand: Hand::Main });
    }

    /// Looks at the text display that says exactly this, and right-clicks.
    #[track_caller]
    pub fn press_text(&mut self, player: TestPlayer, text: &str) {
        let entities = &self.view(player).entities;
        let Some(sign) = entities.of(Kind::Text).find(|shown| shown.text == text) else {
            panic!("no {text:?} among {:?}", entities.texts());
        };
        self.press_at(player, sign.place() + DVec3::Y * f64::from(sign.scale.y) / 8.0);
    }

    /// Looks at a point and right-clicks the hitbox that a vanilla client would: the nearest along that line,
    /// within three blocks.
    #[track_caller]
    pub fn press_at(&mut self, player: TestPlayer, point: DVec3) {
        let eye = self.eye(player).0;
        let (direction, mut look) = ((point - eye).normalize(), Look::default());
        look.set_vec(direction.as_vec3());
        self.turn(player, look.yaw, look.pitch);
        let boxes = self.view(player).entities.shown.iter().filter(|(_, shown)| shown.kind == Kind::Hitbox);
        let hits = boxes.filter_map(|(id, shown)| {
            let size = shown.scale.as_dvec3();
            let min = shown.position - size * DVec3::new(0.5, 0.0, 0.5) - eye;
            let (a, b) = (min / direction, (min + size) / direction);
            let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
            (enters <= leaves && enters <= ENTITY_REACH).then_some((*id, enters))
        });
        let (entity, _) = hits.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a hitbox within a client's reach");
        self.use_entity(player, entity);
    }

    pub(crate) fn eye(&mut self, player: TestPlayer) -> (DVec3, Look) {
        let entity = self.entity(player);
        let player = self.world().entity(entity);
        let (feet, look) = player.get::<Position>().zip(player.get::<Look>()).expect("a player has a place");
        (feet.0 + DVec3::Y * EYE_HEIGHT, *look)
    }
}
