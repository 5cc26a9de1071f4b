//! The game's ids, under the names that owners know them by.

mod renamed;
mod stand_ins;
mod trim;

use std::collections::{HashMap, HashSet};
use std::fmt;

pub(crate) use trim::{TRIM_MATERIALS, TRIM_PATTERNS};
pub use trim::{trim_material, trim_pattern};

use crate::spelling::fold_id;
use crate::suggest;

/// An id that Minecraft 1.20.1 can show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Material {
    /// The id, without a namespace.
    pub id: String,
    /// Whether this only resembles what was asked for, which is newer than 1.20.1.
    pub stand_in: bool,
}

/// The items, sounds and particles of Minecraft 1.20.1.
///
/// Look-ups accept any letter case, the `minecraft:` namespace and Bukkit's constants.
#[derive(Clone, Default)]
pub struct Names {
    items: HashSet<String>,
    /// By Bukkit's constant, in lower case. The constant does not say which `_` was a dot.
    sounds: HashMap<String, String>,
    particles: HashSet<String>,
}

impl Names {
    /// Takes registry ids without a namespace, such as `tripwire_hook`, `block.note_block.hat` and `flame`.
    #[doc(hidden)]
    pub fn new(
        items: impl IntoIterator<Item = impl Into<String>>,
        sounds: impl IntoIterator<Item = impl Into<String>>,
        particles: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            items: items.into_iter().map(Into::into).chain(["air".to_owned()]).collect(),
            sounds: sounds.into_iter().map(Into::into).map(|id: String| (constant(&id), id)).collect(),
            particles: particles.into_iter().map(Into::into).collect(),
        }
    }

    /// The item of that name, or a stand-in for a newer one.
    pub fn item(&self, name: &str) -> Option<Material> {
        let name = fold_id(name);
        let known = |id: &str, stand_in| self.items.get(id).map(|id| Material { id: id.clone(), stand_in });
        known(&name, false)
            .or_else(|| known(renamed::item(&name)?, false))
            .or_else(|| known(&stand_ins::item(&name)?, true))
    }

    /// The id of the sound of that name, or of a stand-in for a newer one.
    pub fn sound(&self, name: &str) -> Option<&str> {
        let name = constant(name);
        self.sounds
            .get(&name)
            .or_else(|| self.sounds.get(&constant(stand_ins::sound(&name)?)))
            .map(String::as_str)
    }

    /// The id of the particle of that name, or of a stand-in for a newer one.
    pub fn particle(&self, name: &str) -> Option<&str> {
        let name = fold_id(name);
        let other = || renamed::particle(&name).or_else(|| stand_ins::particle(&name));
        self.particles.get(&name).or_else(|| self.particles.get(other()?)).map(String::as_str)
    }

    /// Like [`suggest`], for the name of an item.
    #[doc(hidden)]
    pub fn suggest_item(&self, name: &str) -> String {
        suggest(&fold_id(name), self.items.iter().map(String::as_str))
    }

    /// Like [`suggest`], for the name of a sound.
    #[doc(hidden)]
    pub fn suggest_sound(&self, name: &str) -> String {
        if name.contains('.') {
            suggest(&fold_id(name), self.sounds.values().map(String::as_str))
        } else {
            suggest(&fold_id(name), self.sounds.keys().map(String::as_str))
        }
    }

    /// Like [`suggest`], for the name of a particle.
    #[doc(hidden)]
    pub fn suggest_particle(&self, name: &str) -> String {
        suggest(&fold_id(name), self.particles.iter().map(String::as_str))
    }
}

fn constant(sound: &str) -> String {
    fold_id(sound).replace('.', "_")
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (items, sounds, particles) = (self.items.len(), self.sounds.len(), self.particles.len());
        write!(f, "Names({items} items, {sounds} sounds, {particles} particles)")
    }
}
