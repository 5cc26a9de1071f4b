//! The world around a player, apart from the chunks, which Valence sends.

use valence_protocol::{BlockPos, BlockState, ChunkPos, Direction, RawBytes, VarInt, VarLong};

use crate::fields::{NONE, When, counted};
use crate::{Clientbound, Message, Registry, Scenery, Version, Writer};

/// Stops the sun at a time of day, in ticks.
#[derive(Clone, Copy)]
pub struct TimeOfDay(pub i64);

impl Message for TimeOfDay {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self(time), version, age) = (*self, out.version(), 0_i64);
        if version >= Version::V26_1 {
            let clock = VarInt(version.id(Registry::WorldClock, "overworld").unwrap_or_default());
            let (fraction, rate) = (0_f32, 0_f32);
            out.packet(Clientbound::SetTime, (age, VarInt(1), clock, VarLong(time), fraction, rate));
        } else if version.is_modern() {
            let runs = false;
            out.packet(Clientbound::SetTime, (age, time, runs));
        } else {
            // A negative time stands still.
            out.packet(Clientbound::SetTime, (age, -time.max(1)));
        }
    }
}

/// A world border so many blocks from the middle.
pub struct Border(pub i32);

impl Message for Border {
    fn write(&self, out: &mut Writer<'_>) {
        let (middle, diameters, warnings) = ([0_f64; 2], [f64::from(2 * self.0); 2], [VarInt(0); 2]);
        out.packet(Clientbound::InitializeBorder, (middle, diameters, VarLong(0), VarInt(self.0), warnings));
    }
}

/// The chunk around which the client keeps the others.
pub struct Centre(pub ChunkPos);

impl Message for Centre {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SetChunkCacheCenter, [self.0.x, self.0.z].map(VarInt));
    }
}

/// Full sky light for some sections of a chunk.
#[derive(Clone, Copy, Default)]
pub struct Daylight {
    /// Which chunk.
    pub chunk: ChunkPos,
    /// The lowest bit is the section below the world.
    pub sections: u64,
}

impl Message for Daylight {
    fn write(&self, out: &mut Writer<'_>) {
        /// Four bits for each block of a section.
        static FULL: [u8; 2048] = [0xff; 2048];
        let Self { chunk, sections } = *self;
        let (bytes, is_bytes) = (sections.to_le_bytes(), out.version() >= Version::V26_3);
        let used = &bytes[..bytes.len() - sections.leading_zeros() as usize / 8];
        let mask = (When(is_bytes, used), When(!is_bytes, (VarInt(1), sections)));
        let sky = counted((0..sections.count_ones()).map(|_| (VarInt(FULL.len() as i32), RawBytes(&FULL))));
        out.packet(Clientbound::LightUpdate, ([chunk.x, chunk.z].map(VarInt), mask, [NONE; 3], sky, NONE));
    }
}

/// What a block is.
pub struct SetBlock<'a> {
    /// It knows what a stand-in there stands for.
    pub scenery: &'a Scenery,
    /// Where.
    pub position: BlockPos,
    /// What Valence has there.
    pub state: BlockState,
}

impl Message for SetBlock<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let state = self.scenery.state(out.version(), self.position, self.state);
        out.packet(Clientbound::BlockUpdate, (self.position, VarInt(state)));
    }
}

/// Lifts or shuts the lid of a chest, an ender chest or a shulker box.
#[derive(Clone, Copy)]
pub struct MoveLid {
    /// Where.
    pub position: BlockPos,
    /// What Valence has there.
    pub state: BlockState,
    /// Whether it goes up.
    pub is_open: bool,
}

impl Message for MoveLid {
    fn write(&self, out: &mut Writer<'_>) {
        /// The event whose parameter is how many players are looking inside.
        const OPENERS: u8 = 1;
        let Some(block) = out.version().id(Registry::Block, self.state.to_kind().to_str()) else { return };
        out.packet(Clientbound::BlockEvent, (self.position, OPENERS, u8::from(self.is_open), VarInt(block)));
    }
}

/// The sound and the particles of a block that breaks.
#[derive(Clone, Copy)]
pub struct BreakBlock(pub BlockPos, pub BlockState);

impl Message for BreakBlock {
    fn write(&self, out: &mut Writer<'_>) {
        const BROKEN: i32 = 2001;
        out.packet(Clientbound::LevelEvent, (BROKEN, self.0, out.version().block_state(self.1), false));
    }
}

/// The chips and the sound of a player's own digging, which the game made by itself before 26.3.
pub struct ChipBlock {
    /// Which block.
    pub position: BlockPos,
    /// The side that is dug at.
    pub face: Direction,
    /// The game sounds every fourth tick.
    pub is_heard: bool,
}

impl Message for ChipBlock {
    fn write(&self, out: &mut Writer<'_>) {
        const SILENT: i32 = 2019;
        const HEARD: i32 = 2020;
        if out.version() >= Version::V26_3 {
            let event = if self.is_heard { HEARD } else { SILENT };
            out.packet(Clientbound::LevelEvent, (event, self.position, self.face as i32, false));
        }
    }
}
