//! The game's ids, under the names that owners know them by.

mod renamed;

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::spelling::fold_id;
use crate::suggest;

/// Says what is wrong with an item's components, which are written like `[rarity=epic]`.
type ComponentCheck = fn(&str) -> Result<(), String>;

/// The items, sounds and other things that any supported version of the game has.
///
/// Look-ups accept any letter case, the `minecraft:` namespace and Bukkit's constants. They return the id
/// without a namespace. What the game has renamed goes by its older name, under which it is stored.
#[derive(Clone, Default)]
pub struct Names {
    items: HashSet<String>,
    /// By Bukkit's constant, in lower case. The constant does not say which `_` was a dot.
    sounds: HashMap<String, String>,
    particles: HashSet<String>,
    pub(crate) enchantments: Vec<&'static str>,
    pub(crate) trim_patterns: Vec<&'static str>,
    pub(crate) trim_materials: Vec<&'static str>,
    component_check: Option<ComponentCheck>,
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
            ..Self::default()
        }
    }

    /// Adds the enchantments.
    #[doc(hidden)]
    #[must_use]
    pub fn with_enchantments(self, enchantments: Vec<&'static str>) -> Self {
        Self { enchantments, ..self }
    }

    /// Adds the patterns and materials of armor trims.
    #[doc(hidden)]
    #[must_use]
    pub fn with_trims(self, trim_patterns: Vec<&'static str>, trim_materials: Vec<&'static str>) -> Self {
        Self { trim_patterns, trim_materials, ..self }
    }

    /// Has components checked, whose form this crate does not know.
    #[doc(hidden)]
    #[must_use]
    pub fn with_component_check(self, check: ComponentCheck) -> Self {
        Self { component_check: Some(check), ..self }
    }

    /// The id of the item of that name.
    pub fn item(&self, name: &str) -> Option<&str> {
        let name = fold_id(name);
        self.items.get(renamed::item(&name).unwrap_or(&name)).map(String::as_str)
    }

    /// The id of the sound of that name.
    pub fn sound(&self, name: &str) -> Option<&str> {
        self.sounds.get(&constant(name)).map(String::as_str)
    }

    /// The id of the particle of that name.
    pub fn particle(&self, name: &str) -> Option<&str> {
        let name = fold_id(name);
        self.particles
            .get(&name)
            .or_else(|| self.particles.get(renamed::particle(&name)?))
            .map(String::as_str)
    }

    /// The id of the trim pattern of that name.
    pub fn trim_pattern(&self, name: &str) -> Option<&str> {
        among(&self.trim_patterns, name)
    }

    /// The id of the trim material of that name.
    pub fn trim_material(&self, name: &str) -> Option<&str> {
        among(&self.trim_materials, name)
    }

    pub(crate) fn check_components(&self, written: &str) -> Result<(), String> {
        self.component_check.map_or(Ok(()), |check| check(written))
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

fn among(ids: &[&'static str], name: &str) -> Option<&'static str> {
    let name = fold_id(name);
    ids.iter().copied().find(|id| *id == name)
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
