//! Items, from any of the plugin's ways to write one to a Keyfall definition.

mod era;
mod shapes;
mod stack;
mod stack_text;

use keyfall_config::{Context, Document, ItemDef, Picture, Report, Values, parse_bool, quoted};
use serde_yaml::{Mapping, Value};

pub(crate) use self::era::{era_of, modern_command};
use crate::crates::notes::Notes;
use crate::crates::output::map;
use crate::crazycrates::text;
use crate::legacy_items::{Era, Material, Written, with_components};

/// The most of one item, or of one crate's keys, that a reward pays.
const AMOUNT_MAX: u32 = 100_000;
const BOTTLES: [&str; 4] = ["potion", "splash_potion", "lingering_potion", "tipped_arrow"];

/// An item as the old file has it. Nothing in it is checked yet.
#[derive(Default)]
pub(crate) struct Item {
    /// `material`, `material:variant` or `material#model`.
    material: String,
    era: Era,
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
    damage: Option<String>,
    flags: Vec<String>,
    /// Each as `name=value`.
    components: Vec<String>,
    /// The keys of a saved stack that Keyfall cannot hold.
    lost: Vec<String>,
    /// Whether it is a saved stack. All that it says was really on the item, and its text is final.
    is_stack: bool,
    /// Whether it is saved as Base64, which holds whatever the other keys do not say.
    is_opaque: bool,
}

enum Purpose {
    /// A player gets it, so it has to be as it was.
    Prize,
    Look,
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
            .and_then(|amount| Ok((amount, self.define_as(Purpose::Prize, cx, notes)?)))
            .inspect_err(|why| notes.lose(format_args!("the item {}: {why}", quoted(&self.material))))
            .ok()?;
        if keys == map([("material", id.to_uppercase().into())]) {
            return Some(format!("{} {amount}", id.to_uppercase()));
        }
        let id = format!("{id}-{}", defined.len() + 1);
        defined.insert(id.as_str().into(), keys.into());
        Some(format!("item:{id} {amount}"))
    }

    /// The id of the material, and the keys of a definition. Or why there can be none.
    pub(crate) fn define(&self, cx: &Context, notes: &mut Notes) -> Result<(String, Mapping), String> {
        self.define_as(Purpose::Look, cx, notes)
    }

    fn define_as(
        &self,
        purpose: Purpose,
        cx: &Context,
        notes: &mut Notes,
    ) -> Result<(String, Mapping), String> {
        if self.is_opaque {
            return Err("it is saved as Base64".to_owned());
        }
        let written = self.written();
        let material = written.resolve(self.era, &cx.names)?;
        if let Some(doubt) = written.doubt(self.era, &cx.names).filter(|_| !self.is_stack) {
            notes.add(doubt);
        }

        let mut left = self.lost.clone();
        let mut keys = map([("material", self.base(&material, cx, &mut left).into())]);
        let (name, lore) = if self.is_stack {
            (self.name.clone(), self.lore.clone())
        } else {
            (self.name.as_ref().and_then(|name| text::name(name, notes)), text::lore(&self.lore, notes))
        };
        keys.extend(name.map(|name| ("name".into(), name.into())));
        keys.extend((!lore.is_empty()).then(|| ("lore".into(), lore.into())));

        let mut enchantments = Mapping::new();
        for written in &self.enchantments {
            match try_out(map([("enchantments", written.as_str().into())]), cx) {
                Some(item) => enchantments
                    .extend(item.enchantments.into_iter().map(|(id, level)| (id.into(), level.into()))),
                None => left.push(quoted(written).to_string()),
            }
        }
        keys.extend((!enchantments.is_empty()).then(|| ("enchantments".into(), enchantments.into())));
        let id = material.id.as_str();
        for (key, value) in self.extras(&material, written.variant) {
            let extra = map([("material", id.into()), (key, value.clone())]);
            match try_out(extra, cx).filter(|_| key != "potion" || BOTTLES.contains(&id)) {
                Some(_) => drop(keys.insert(key.into(), value)),
                None if key == "potion" => left.push("its colour or potion".to_owned()),
                None => left.push(format!("its {key}")),
            }
        }
        if !left.is_empty() {
            let without = left.join(", ");
            if self.is_stack {
                return Err(format!("it would come without {without}"));
            }
            let note = format!("{id} comes without {without}");
            match purpose {
                Purpose::Prize => notes.lose(note),
                Purpose::Look => notes.add(note),
            }
        }
        Ok((material.id, keys))
    }

    /// The material or head that pictures this item, with its model, damage and potion.
    pub(crate) fn icon(&self, cx: &Context) -> Option<String> {
        let material = self.written().resolve(self.era, &cx.names).ok()?;
        let mut components = material.components();
        let model = self.model().and_then(|model| model.trim().parse::<i32>().ok());
        components.extend(model.map(|model| format!("custom_model_data={{floats:[{model}]}}")));
        let plain = || with_components(&material.id.to_uppercase(), &components);
        Some(self.head(&material.id, cx).unwrap_or_else(plain))
    }

    /// The material as words, like `Golden Apple`.
    pub(crate) fn title(&self) -> String {
        let capital = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        };
        self.written().todays_name(self.era).split('_').map(capital).collect::<Vec<String>>().join(" ")
    }

    fn written(&self) -> Written<'_> {
        Written::parse(self.material.split('#').next().unwrap_or_default())
    }

    fn model(&self) -> Option<&str> {
        let model = self.material.split_once('#').map(|(_, model)| model);
        model.or(self.model.as_deref()).filter(|model| *model != "-1")
    }

    /// The `material` of a definition. What it cannot hold is added to `left`.
    fn base(&self, material: &Material, cx: &Context, left: &mut Vec<String>) -> String {
        let damage = self.damage.clone().or(material.damage.map(|damage| damage.to_string()));
        let damage = damage.filter(|damage| damage != "0").map(|damage| format!("damage={damage}"));
        let head = self.head(&material.id, cx);
        left.extend(
            self.skin.iter().filter(|_| head.is_none()).map(|skin| format!("the skin {}", quoted(skin))),
        );
        let (mut held, id) = (Vec::new(), material.id.to_uppercase());
        for component in damage.iter().chain(&self.components) {
            if head.is_none()
                && try_out(map([("material", format!("{id}[{component}]").into())]), cx).is_some()
            {
                held.push(component.clone());
            } else {
                left.push(quoted(component).to_string());
            }
        }
        head.unwrap_or_else(|| with_components(&id, &held))
    }

    fn head(&self, id: &str, cx: &Context) -> Option<String> {
        let skin = self.skin.as_ref().filter(|_| id == "player_head")?;
        let mut forms =
            ["playerhead", "basehead", "urlhead"].into_iter().map(|form| format!("{form}-{skin}"));
        forms.find(|head| Picture::of(head, &cx.names).head.is_some())
    }

    /// The keys that Keyfall may or may not accept.
    fn extras(&self, material: &Material, variant: Option<&str>) -> Vec<(&'static str, Value)> {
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
        let color = self.color.as_deref();
        let tint = if material.id.starts_with("leather_") {
            ("color", color.or(variant).map(Value::from))
        } else {
            let potion = self.potion.as_deref().or(material.potion.as_deref()).or(variant);
            ("potion", some([("base_type", potion), ("color", color)]))
        };
        let trim = [("pattern", self.trim_pattern.as_deref()), ("material", self.trim_material.as_deref())];
        let extras = [
            ("armor_trim", some(trim)),
            tint,
            ("glow", switch(&self.glow)),
            ("unbreakable", switch(&self.unbreakable)),
            ("custom-model-data", self.model().map(Value::from)),
            ("flags", (!self.flags.is_empty()).then(|| self.flags.clone().into())),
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
