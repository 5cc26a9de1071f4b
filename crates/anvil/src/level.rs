//! The spawn point in `level.dat`, and what tells its world from others.

use std::fs::File;
use std::path::Path;

use valence_nbt::{Compound, Value};

use crate::compression::{self, GZIP};
use crate::nbt::{self, Fields, vanilla};

/// Where the game puts a new player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    /// The block that the player's feet are in.
    pub position: [i32; 3],
    /// The direction the player faces, in degrees. Always finite.
    pub yaw: f32,
}

pub(crate) fn read_spawn(path: &Path) -> Option<Spawn> {
    spawn(read(path)?.compound("Data")?)
}

/// The world's name and its seed, which building in it does not change. Without a seed, its spawn has to do.
pub(crate) fn read_identity(path: &Path) -> Option<String> {
    let root = read(path)?;
    let data = root.compound("Data")?;
    let seed = data.compound("WorldGenSettings").map_or(data.get("RandomSeed"), |it| it.get("seed"));
    let numbers = match seed {
        Some(Value::Long(seed)) => seed.to_string(),
        _ => spawn(data)?.position.map(|axis| axis.to_string()).join(" "),
    };
    Some(format!("{} {numbers}", data.string("LevelName").unwrap_or_default()))
}

fn read(path: &Path) -> Option<Compound> {
    if !path.is_file() {
        return None;
    }
    let stored = compression::read_bounded(File::open(path).ok()?).ok()?;
    compression::inflate(GZIP, stored).and_then(nbt::decode).ok()
}

fn spawn(data: &Compound) -> Option<Spawn> {
    let (position, yaw) = match data.compound("spawn") {
        // Since 1.21.9 the spawn may lie in another dimension, where its coordinates mean nothing to us.
        Some(spawn) if spawn.string("dimension").is_some_and(|id| vanilla(id) != "overworld") => return None,
        Some(spawn) => (spawn.ints("pos").try_into().ok()?, spawn.float("yaw")),
        None => ([data.int("SpawnX")?, data.int("SpawnY")?, data.int("SpawnZ")?], data.float("SpawnAngle")),
    };
    Some(Spawn { position, yaw: yaw.filter(|yaw| yaw.is_finite()).unwrap_or(0.0) })
}
