//! Sounds, particles and fireworks.

use keyfall_config::{Firework, Particle, Sound};
use valence_nbt::{List, compound};
use valence_protocol::math::DVec3;
use valence_protocol::{RawBytes, VarInt};

use super::{Describe, Despawn, EntityType, Field, Spawn};
use crate::fields::When;
use crate::item::{Icon, ShownItem, packed};
use crate::{Clientbound, Message, Registry, Version, Writer, stand_ins};

/// A sound at a place. A client that has neither it nor a stand-in hears nothing.
#[derive(Clone, Copy)]
pub struct PlaySound<'a>(pub &'a Sound, pub DVec3);

impl Message for PlaySound<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let Self(Sound { id, volume, pitch, category, .. }, position) = *self;
        let Some(id) = stand_ins::id(out.version(), Registry::Sound, id) else { return };
        // 0 would announce a sound by its name.
        let sound = (VarInt(id + 1), VarInt(*category as i32));
        out.packet(
            Clientbound::Sound,
            (sound, (position * 8.0).as_ivec3(), volume, pitch, rand::random::<i64>()),
        );
    }
}

/// Particles around a place.
#[derive(Clone, Copy)]
pub struct ShowParticles<'a>(pub &'a Particle, pub DVec3);

impl Message for ShowParticles<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self(Particle { id: name, count, spread, speed, .. }, position), version) =
            (*self, out.version());
        let Some(id) = stand_ins::id(version, Registry::Particle, name) else { return };
        let particle = (VarInt(id), When(version.is_modern(), RawBytes(plain_look(name))));
        // Neither from afar, nor against the player's setting.
        let forced = [false; 2];
        let kind = Clientbound::LevelParticles;
        if version >= Version::V26_3 {
            out.packet(kind, (particle, forced, position, spread, [speed; 3], VarInt(*count), VarInt(0)));
        } else if version.is_modern() {
            out.packet(kind, (forced, position, spread, speed, count, particle));
        } else {
            out.packet(kind, (particle, false, position, spread, speed, count));
        }
    }
}

/// The data that some particles have come to need: white, at their usual power of 1.
fn plain_look(particle: &str) -> &'static [u8] {
    const WHITE_AND_POWER: [u8; 8] = [0xff, 0xff, 0xff, 0xff, 0x3f, 0x80, 0, 0];
    match particle {
        "entity_effect" | "ambient_entity_effect" | "flash" => &WHITE_AND_POWER[..4],
        "dragon_breath" => &WHITE_AND_POWER[4..],
        "effect" | "instant_effect" => &WHITE_AND_POWER,
        _ => &[],
    }
}

/// A rocket that exists for just long enough to burst. It can hurt nobody.
#[derive(Clone, Copy)]
pub struct BurstFirework<'a> {
    /// An entity id that nothing else has.
    pub id: i32,
    /// How it looks.
    pub firework: &'a Firework,
    /// Where.
    pub position: DVec3,
}

impl Message for BurstFirework<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        const EXPLODES: u8 = 17;
        let Self { id, firework, position } = *self;
        let colors = |colors: &[_]| colors.iter().copied().map(packed).collect::<Vec<i32>>();
        let burst = compound! {
            "Type" => firework.shape as i8,
            "Colors" => colors(&firework.colors),
            "FadeColors" => colors(&firework.fades),
            "Flicker" => firework.flicker,
            "Trail" => firework.trail,
        };
        let data = compound! { "Fireworks" => compound! { "Explosions" => List::Compound(vec![burst]) } };
        let rocket = Icon::of(Some(&ShownItem::new("firework_rocket", 1, data)));

        out.write(&Spawn::new(id, EntityType::Firework, position));
        out.write(&Describe(id, &[Field::Stack(&rocket)]));
        out.packet(Clientbound::EntityEvent, (id, EXPLODES));
        out.write(&Despawn(id));
    }
}
