//! The two places where azalea 0.16.0 is behind the game, and so stops short of bytes that belong there.
//!
//! Exactly those bytes are cut out, by the layouts of the npm package `minecraft-data`. azalea reads the rest.

use std::io::Cursor;

use azalea_buf::AzBuf;
use azalea_entity::particle::Particle;
use azalea_inventory::components::CanBreak;
use azalea_protocol::packets::game::ClientboundGamePacket as Play;
use azalea_protocol::read::deserialize_packet;
use azalea_registry::builtin::DataComponentKind;

use crate::sights::{stacks, variant};
use crate::tally::see;

/// Reads a packet that azalea has rejected, if one of its own mistakes is all that is wrong.
pub fn read(bytes: &[u8]) -> Option<Play> {
    particle_data(bytes).or_else(|| can_break(bytes))
}

/// Four particles have had data since 1.21.9. It ends the packet.
fn particle_data(bytes: &[u8]) -> Option<Play> {
    const COLOR: usize = size_of::<i32>();
    const POWER: usize = size_of::<f32>();
    [COLOR, COLOR + POWER].into_iter().find_map(|cut| {
        let packet = strictly(&bytes[..bytes.len().checked_sub(cut)?])?;
        let Play::LevelParticles(it) = &packet else { return None };
        let length = match it.particle {
            Particle::Effect | Particle::InstantEffect => COLOR + POWER,
            Particle::DragonBreath => POWER,
            Particle::Flash => COLOR,
            _ => return None,
        };
        (cut == length).then(|| see(format!("exempt particle {}", variant(&it.particle))))?;
        Some(packet)
    })
}

/// A block predicate ends with two lists of component matchers, which Keyfall leaves empty.
fn can_break(bytes: &[u8]) -> Option<Play> {
    // The component's type, one predicate, and that it names blocks.
    let start = [DataComponentKind::CanBreak as u8, 1, 1];
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&start)).find_map(|at| {
        let mut value = Cursor::new(&bytes[at + 1..]);
        CanBreak::azalea_read(&mut value).ok()?;
        let (known, rest) = bytes.split_at(at + 1 + value.position() as usize);
        let packet = strictly(&[known, rest.strip_prefix(&[0, 0])?].concat())?;
        let is_there = stacks(&packet).iter().any(|stack| stack.component_patch().has::<CanBreak>());
        is_there.then(|| see("exempt component can_break".to_owned()))?;
        Some(packet)
    })
}

fn strictly(bytes: &[u8]) -> Option<Play> {
    deserialize_packet(&mut Cursor::new(bytes)).ok()
}
