//! Where players arrive. `world.spawn` in `config/server.yml` is the only record of it.

use keyfall_config::Edit;
use valence::prelude::*;

use crate::files::Folder;
use crate::settings::{self, Place, Settings, Spawn};
use crate::terrain::{Terrain, has_ground};

/// Why the spawn stays where it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// Whoever arrived there would fall for ever.
    #[error("there is no ground below it")]
    NoGround,
    /// It is lower than -64, or higher than 512.
    #[error("it is outside the world")]
    OutsideWorld,
    /// The file could not be changed, for this cause.
    #[error("{0}")]
    Unsaved(String),
}

/// Where players join, and come back to after a fall.
pub fn spawn(world: &World) -> Place {
    let Spawn { position, look } = world.resource::<Terrain>().spawn;
    Place { position, look: Some(look) }
}

/// Moves the spawn at once, and writes it to `config/server.yml` without touching the rest of that file. Returns the
/// place as it was written, which is rounded.
pub fn set_spawn(world: &mut World, place: Place) -> Result<Place, SpawnError> {
    let text = place.to_string();
    let place = Place::parse(&text).ok_or(SpawnError::OutsideWorld)?;
    let layer = world.get::<ChunkLayer>(world.resource::<Terrain>().layer);
    if !layer.is_some_and(|layer| has_ground(layer, place.position)) {
        return Err(SpawnError::NoGround);
    }
    let edit = Edit::set(&["world", "spawn"], text);
    world.resource::<Folder>().edit(settings::PATH, |_| Ok(vec![edit])).map_err(SpawnError::Unsaved)?;
    // The rest of the settings are as they were, so nobody has to be told of them again.
    world.resource_mut::<Settings>().bypass_change_detection().world.spawn = Some(place.into());
    world.resource_mut::<Terrain>().spawn = place.into();
    Ok(place)
}
