//! What is in a bottle.

use crate::spelling::{fold_id, quoted};
use crate::{Node, Pattern, Rgb, Values, suggest};

/// Each potion, and the prefixes of its other forms.
const POTIONS: [(&str, &[&str]); 20] = [
    ("water", &[]),
    ("mundane", &[]),
    ("thick", &[]),
    ("awkward", &[]),
    ("luck", &[]),
    ("night_vision", &["long_"]),
    ("invisibility", &["long_"]),
    ("fire_resistance", &["long_"]),
    ("water_breathing", &["long_"]),
    ("weakness", &["long_"]),
    ("slow_falling", &["long_"]),
    ("healing", &["strong_"]),
    ("harming", &["strong_"]),
    ("leaping", &["strong_", "long_"]),
    ("swiftness", &["strong_", "long_"]),
    ("slowness", &["strong_", "long_"]),
    ("turtle_master", &["strong_", "long_"]),
    ("poison", &["strong_", "long_"]),
    ("regeneration", &["strong_", "long_"]),
    ("strength", &["strong_", "long_"]),
];

#[derive(Clone, Debug)]
pub(super) struct Potion {
    base: Pattern,
    upgraded: bool,
    extended: bool,
}

/// Reads the `potion` key of an item, which may be just a name.
pub(super) fn read(node: &Node) -> (Option<Potion>, Option<Rgb>) {
    if !node.is_map() {
        return (Potion::read(node, false, false), None);
    }
    node.get("custom_effects").skip("is not supported");
    let is_on = |key| node.get(key).bool().unwrap_or(false);
    let potion = Potion::read(&node.get("base_type"), is_on("upgraded"), is_on("extended"));
    (potion, node.get("color").or(node.get("colour")).color())
}

impl Potion {
    fn read(name: &Node, upgraded: bool, extended: bool) -> Option<Self> {
        let text = name.text()?;
        let potion = Self { base: Pattern::parse(text), upgraded, extended };
        if potion.base.is_constant() && potion.id(&Values::new()).is_none() {
            let advice = suggest(text, POTIONS.map(|(id, _)| id));
            name.warn(format!("Minecraft 1.20.1 has no potion {}{advice}", quoted(text)));
        }
        Some(potion)
    }

    /// A form that the potion does not have gives the plain one.
    pub(super) fn id(&self, values: &Values) -> Option<String> {
        let name = fold_id(&self.base.expand(values));
        let base = match name.trim_start_matches("strong_").trim_start_matches("long_") {
            "speed" => "swiftness",
            "jump" => "leaping",
            "instant_heal" => "healing",
            "instant_damage" => "harming",
            "regen" => "regeneration",
            base => base,
        };
        let (id, forms) = POTIONS.iter().find(|(id, _)| *id == base)?;
        let is_wanted = |form: &&&str| {
            name.starts_with(**form) || if **form == "strong_" { self.upgraded } else { self.extended }
        };
        Some(format!("{}{id}", forms.iter().find(is_wanted).unwrap_or(&"")))
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.base.uses(name)
    }
}
