//! The potions of the game, under their old and new names.

use std::fmt;

const STRONG: &str = "strong_";
const LONG: &str = "long_";

/// Each potion, and the prefixes of its other forms.
const POTIONS: [(&str, &[&str]); 24] = [
    ("water", &[]),
    ("mundane", &[]),
    ("thick", &[]),
    ("awkward", &[]),
    ("luck", &[]),
    ("wind_charged", &[]),
    ("weaving", &[]),
    ("oozing", &[]),
    ("infested", &[]),
    ("night_vision", &[LONG]),
    ("invisibility", &[LONG]),
    ("fire_resistance", &[LONG]),
    ("water_breathing", &[LONG]),
    ("weakness", &[LONG]),
    ("slow_falling", &[LONG]),
    ("healing", &[STRONG]),
    ("harming", &[STRONG]),
    ("leaping", &[STRONG, LONG]),
    ("swiftness", &[STRONG, LONG]),
    ("slowness", &[STRONG, LONG]),
    ("turtle_master", &[STRONG, LONG]),
    ("poison", &[STRONG, LONG]),
    ("regeneration", &[STRONG, LONG]),
    ("strength", &[STRONG, LONG]),
];

/// What is in a bottle. It displays as its id, such as `strong_healing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Potion {
    form: &'static str,
    base: &'static str,
}

impl Potion {
    /// The potion with this lower-case id or old name, such as `long_swiftness` or `speed`.
    pub fn named(name: &str) -> Option<Self> {
        let prefixed = [STRONG, LONG].into_iter().find_map(|form| Some((form, name.strip_prefix(form)?)));
        let (form, base) = prefixed.unwrap_or(("", name));
        let base = match base {
            "speed" => "swiftness",
            "jump" => "leaping",
            "instant_heal" => "healing",
            "instant_damage" => "harming",
            "regen" => "regeneration",
            base => base,
        };
        let &(base, forms) = POTIONS.iter().find(|(id, _)| *id == base)?;
        (form.is_empty() || forms.contains(&form)).then_some(Self { form, base })
    }

    /// The ids of the plain forms.
    #[doc(hidden)]
    pub fn bases() -> impl Iterator<Item = &'static str> {
        POTIONS.into_iter().map(|(id, _)| id)
    }
}

impl fmt::Display for Potion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.form, self.base)
    }
}
