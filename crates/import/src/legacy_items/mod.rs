//! Items under the names and numbers of Minecraft 1.8 to 1.12: `264`, `35:14`, `INK_SACK:4`.

mod give;
mod potion;
mod table;

use keyfall_config::Names;

pub(crate) use self::give::modern_give;

const SPAWNER: u16 = 52;
const MAP: u16 = 358;
const POTION: u16 = 373;
const SPAWN_EGG: u16 = 383;
/// How the ids of the items that wear out end.
const WEARING: &str = "_sword _shovel _pickaxe _axe _hoe _helmet _chestplate _leggings _boots _on_a_stick _spear \
                       bow fishing_rod flint_and_steel shears shield elytra trident mace brush wolf_armor";

/// Which meaning a name such as `MELON` has, which was the slice and is now the block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Era {
    /// Up to Minecraft 1.12.
    Old,
    #[default]
    Modern,
}

/// What a written material is today.
#[derive(Debug, Default)]
pub(crate) struct Material {
    pub(crate) id: String,
    pub(crate) damage: Option<u16>,
    pub(crate) potion: Option<String>,
}

/// A material without its model: `WOOL:14`, `minecraft:dye:4`, `POTION:SPEED`.
pub(crate) struct Written<'a> {
    /// In lower case, without a namespace.
    name: String,
    /// What the name stood for up to 1.12.
    number: Option<u16>,
    data: u16,
    /// A word in the place of the data value.
    pub(crate) variant: Option<&'a str>,
    /// Whether it is marked as old, by Bukkit's `LEGACY_`.
    is_marked: bool,
}

impl<'a> Written<'a> {
    pub(crate) fn parse(text: &'a str) -> Self {
        let text = text.trim();
        let bare = text.split_once(':').filter(|(start, _)| start.eq_ignore_ascii_case("minecraft"));
        let text = bare.map_or(text, |(_, rest)| rest);
        let (name, after) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_lowercase().replace([' ', '-'], "_");
        let marked = name.strip_prefix("legacy_");
        let (is_marked, name) = (marked.is_some(), marked.unwrap_or(&name).to_owned());
        let look_up = if bare.is_some() { table::game_name } else { table::bukkit_name };
        let data = after.trim().parse().ok();
        Self {
            number: name.parse().ok().or_else(|| look_up(&name)),
            name,
            data: data.unwrap_or(0),
            variant: Some(after.trim()).filter(|word| data.is_none() && !word.is_empty()),
            is_marked,
        }
    }

    /// The only era in which it can have been written, if there is just one.
    pub(crate) fn era(&self, names: &Names) -> Option<Era> {
        match (self.number, names.item(&self.name)) {
            (None, None) => None,
            (None, Some(_)) => Some(Era::Modern),
            (Some(_), None) => Some(Era::Old),
            (Some(number), Some(_)) => {
                let is_variant =
                    self.data > 0 && (number == POTION || table::item(number, self.data).is_some());
                (self.is_marked || is_variant).then_some(Era::Old)
            }
        }
    }

    /// Its old id and its id today, if they differ and it does not show which is meant.
    pub(crate) fn meanings<'n>(&self, names: &'n Names) -> Option<(&'static str, &'n str)> {
        let (old, modern) = (table::item(self.number?, 0)?, names.item(&self.name)?);
        (old != modern && self.era(names).is_none()).then_some((old, modern))
    }

    /// A line for the report, if `era` had to choose between two meanings.
    pub(crate) fn doubt(&self, era: Era, names: &Names) -> Option<String> {
        let ((old, modern), name) = (self.meanings(names)?, self.name.to_uppercase());
        Some(match era {
            Era::Old => {
                format!("read {name} as {old}, which it meant up to Minecraft 1.12; today it means {modern}")
            }
            Era::Modern => format!("read {name} as it is meant today; up to Minecraft 1.12 it meant {old}"),
        })
    }

    /// Its id today, as far as the tables tell.
    pub(crate) fn todays_name(&self, era: Era) -> String {
        let old =
            self.number.filter(|_| era == Era::Old).and_then(|number| of_number(number, self.data).ok());
        old.map_or_else(|| self.name.clone(), |material| material.id)
    }

    /// What it stands for, or why that cannot be paid. `era` decides only where the name does not.
    pub(crate) fn resolve(&self, era: Era, names: &Names) -> Result<Material, String> {
        if self.data > 0 && (self.number == Some(SPAWNER) || self.name == "spawner") {
            return Err("a spawner's creature cannot be carried over".to_owned());
        }
        let mut material = match self.number.filter(|_| self.era(names).unwrap_or(era) == Era::Old) {
            Some(number) => of_number(number, self.data)?,
            None => Material { id: renamed_since_1_13(&self.name).to_owned(), ..Material::default() },
        };
        let id = names.item(&material.id).filter(|id| *id != "air").ok_or("the game has no such item")?;
        id.clone_into(&mut material.id);
        let wears = WEARING.split(' ').any(|end| id.ends_with(end));
        material.damage = Some(self.data).filter(|damage| wears && *damage > 0);
        Ok(material)
    }
}

impl Material {
    /// Its damage and potion, as components.
    pub(crate) fn components(&self) -> Vec<String> {
        let damage = self.damage.map(|damage| format!("damage={damage}"));
        let potion = self.potion.as_ref().map(|potion| format!("potion_contents={{potion:{potion}}}"));
        damage.into_iter().chain(potion).collect()
    }
}

/// `id[a,b]`, or just the id.
pub(crate) fn with_components(id: &str, components: &[String]) -> String {
    if components.is_empty() { id.to_owned() } else { format!("{id}[{}]", components.join(",")) }
}

fn of_number(number: u16, data: u16) -> Result<Material, String> {
    let has_variants = table::item(number, 1).is_some();
    let id = match (number, table::item(number, data)) {
        (POTION, _) if data > 0 => return potion::of_data(data),
        (_, Some(id)) => id,
        (SPAWN_EGG, None) => return Err("it does not say which creature the egg holds".to_owned()),
        (MAP, None) => return Err("it shows a map of the old world".to_owned()),
        // On any other item the value is damage, or means nothing.
        _ => table::item(number, 0)
            .filter(|_| !has_variants)
            .ok_or_else(|| format!("Minecraft 1.12 had no item {number}:{data}"))?,
    };
    Ok(Material { id: id.to_owned(), ..Material::default() })
}

fn renamed_since_1_13(name: &str) -> &str {
    match name {
        "cactus_green" => "green_dye",
        "dandelion_yellow" => "yellow_dye",
        "zombie_pigman_spawn_egg" => "zombified_piglin_spawn_egg",
        "rose_red" => "red_dye",
        name => name,
    }
}
