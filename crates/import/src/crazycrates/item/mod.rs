//! Items, from any of the plugin's ways to write one to a Keyfall definition.

mod shapes;

use keyfall_config::{Context, Document, ItemDef, Picture, Report, Values, parse_bool, quoted};
use serde_yaml::{Mapping, Value};

use crate::crazycrates::notes::Notes;
use crate::crazycrates::output::map;
use crate::crazycrates::text;

/// The most of one item, or of one crate's keys, that a reward pays.
const AMOUNT_MAX: u32 = 100_000;
const BOTTLES: [&str; 4] = ["potion", "splash_potion", "lingering_potion", "tipped_arrow"];

/// An item as the old file has it. Nothing in it is checked yet.
#[derive(Default)]
pub(crate) struct Item {
    /// `material`, `material:variant` or `material#model`.
    material: String,
    amount: Option<String>,
    name: Option<String>,
    lore: Vec<String>,
    skin: Option<String>,
    /// Each as `name:level`.
    enchantments: Vec<String>,
    trim_pattern: Option<String>,
    trim_material: Option<String>,
    glow: Option<String>,
    unbreakable: Option<String>,
    model: Option<String>,
    potion: Option<String>,
    color: Option<String>,
    /// Whether it is saved as Base64, which holds whatever the other keys do not say.
    is_opaque: bool,
}

pub(crate) fn amount(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|amount| (1..=AMOUNT_MAX).contains(amount))
}

impl Item {
    /// The line that pays this item. One that is more than a material is added to `defined`.
    pub(crate) fn pay(&self, defined: &mut Mapping, cx: &Context, notes: &mut Notes) -> Option<String> {
        let checked = self
            .amount
            .as_deref()
            .map_or(Some(1), amount)
            .ok_or(format!("its amount is not from 1 to {AMOUNT_MAX}"));
        let (amount, (id, keys)) = checked
            .and_then(|amount| Ok((amount, self.define(cx, notes)?)))
            .inspect_err(|why| notes.lose(format_args!("the item {}: {why}", quoted(&self.material))))
            .ok()?;
        if keys.len() == 1 && self.head(&id, cx).is_none() {
            return Some(format!("{} {amount}", id.to_uppercase()));
        }
        let id = format!("{id}-{}", defined.len() + 1);
        defined.insert(id.as_str().into(), keys.into());
        Some(format!("item:{id} {amount}"))
    }

    /// The id of the material, and the keys of a definition. Or why there can be none.
    pub(crate) fn define(&self, cx: &Context, notes: &mut Notes) -> Result<(String, Mapping), String> {
        let (written, variant, model) = self.parts();
        if self.is_opaque {
            return Err("it is saved as Base64".to_owned());
        }
        if written.parse::<u32>().is_ok() || variant.is_some_and(|it| it.parse::<u32>().is_ok()) {
            return Err("its number is a material of Minecraft 1.12, or damage".to_owned());
        }
        let id = cx.names.item(written).filter(|id| *id != "air").ok_or("the game has no such item")?;

        let (id, mut left) = (id.to_owned(), Vec::new());
        let head = self.head(&id, cx);
        left.extend(
            self.skin.iter().filter(|_| head.is_none()).map(|skin| format!("the skin {}", quoted(skin))),
        );
        let mut keys = map([("material", head.unwrap_or_else(|| id.to_uppercase()).into())]);
        keys.extend(
            self.name
                .as_ref()
                .and_then(|name| text::name(name, notes))
                .map(|name| ("name".into(), name.into())),
        );
        let lore = text::lore(&self.lore, notes);
        keys.extend((!lore.is_empty()).then(|| ("lore".into(), lore.into())));

        let mut enchantments = Mapping::new();
        for written in &self.enchantments {
            match try_out(map([("enchantments", written.as_str().into())]), cx) {
                Some(item) => enchantments
                    .extend(item.enchantments.into_iter().map(|(id, level)| (id.into(), level.into()))),
                None => left.push(quoted(written)),
            }
        }
        keys.extend((!enchantments.is_empty()).then(|| ("enchantments".into(), enchantments.into())));
        for (key, value) in self.extras(variant, model) {
            let extra = map([(key, value)]);
            match try_out(extra.clone(), cx).filter(|_| key != "potion" || BOTTLES.contains(&id.as_str())) {
                Some(_) => keys.extend(extra),
                None if key == "potion" => left.push("its colour or potion".to_owned()),
                None => left.push(format!("its {key}")),
            }
        }
        if !left.is_empty() {
            notes.add(format_args!("{id} comes without {}", left.join(", ")));
        }
        Ok((id, keys))
    }

    /// The material or head that pictures this item.
    pub(crate) fn icon(&self, cx: &Context) -> Option<String> {
        let id = cx.names.item(self.parts().0).filter(|id| *id != "air")?;
        Some(self.head(id, cx).unwrap_or_else(|| id.to_uppercase()))
    }

    /// The material as words, like `Golden Apple`.
    pub(crate) fn title(&self) -> String {
        let capital = |word: &str| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters.flat_map(char::to_lowercase))
                .collect()
        };
        self.parts().0.split('_').map(capital).collect::<Vec<String>>().join(" ")
    }

    fn parts(&self) -> (&str, Option<&str>, Option<&str>) {
        let text = self.material.trim();
        let (text, model) = text.split_once('#').map_or((text, None), |(text, model)| (text, Some(model)));
        let text = text
            .split_once(':')
            .filter(|(start, _)| start.eq_ignore_ascii_case("minecraft"))
            .map_or(text, |it| it.1);
        let (material, variant) =
            text.split_once(':').map_or((text, None), |(text, variant)| (text, Some(variant)));
        (material, variant.filter(|variant| *variant != "0"), model)
    }

    fn head(&self, id: &str, cx: &Context) -> Option<String> {
        let skin = self.skin.as_ref().filter(|_| id == "player_head")?;
        let mut forms =
            ["playerhead", "basehead", "urlhead"].into_iter().map(|form| format!("{form}-{skin}"));
        forms.find(|head| Picture::of(head, &cx.names).head.is_some())
    }

    /// The keys that Keyfall may or may not accept.
    fn extras(&self, variant: Option<&str>, model: Option<&str>) -> Vec<(&'static str, Value)> {
        let some = |entries: [(&str, Option<&str>); 2]| {
            let keys: Mapping =
                entries.into_iter().filter_map(|(key, it)| Some((key.into(), it?.into()))).collect();
            (!keys.is_empty()).then(|| keys.into())
        };
        let switch = |text: &Option<String>| {
            let is_on =
                |text: &String| text.eq_ignore_ascii_case("add_glow") || parse_bool(text) == Some(true);
            text.as_ref().is_some_and(is_on).then_some(Value::Bool(true))
        };
        let extras = [
            (
                "armor_trim",
                some([
                    ("pattern", self.trim_pattern.as_deref()),
                    ("material", self.trim_material.as_deref()),
                ]),
            ),
            (
                "potion",
                some([("base_type", self.potion.as_deref().or(variant)), ("color", self.color.as_deref())]),
            ),
            ("glow", switch(&self.glow)),
            ("unbreakable", switch(&self.unbreakable)),
            (
                "custom-model-data",
                model.or(self.model.as_deref()).filter(|model| *model != "-1").map(Value::from),
            ),
        ];
        extras.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

/// What Keyfall's own reader makes of a definition, unless it has anything to say about it.
fn try_out(keys: Mapping, cx: &Context) -> Option<Picture> {
    let cx = Context { report: Report::default(), ..cx.clone() };
    let document = Document::parse("", serde_yaml::to_string(&keys).ok()?.as_bytes(), &cx);
    let picture = ItemDef::read(&document.root()).draw(&Values::new(), &cx.names);
    cx.report.diagnostics().is_empty().then_some(picture)
}
