//! Items as owners define them.

mod color;
mod enchantments;
mod flags;
mod picture;
mod potion;
mod setting;

use picture::Base;
pub use picture::{Head, Picture};
use setting::Setting;

use crate::spelling::{fold_id, quoted};
use crate::yaml::{parse_bool, parse_integer};
use crate::{Names, Node, Pattern, Rgb, Styled, Template, Values, suggest};

const STACK_MAX: i64 = 64;

/// Keys that are the component of their name.
const COMPONENT_KEYS: [&str; 3] = ["item_model", "tooltip_style", "max_stack_size"];
const UNSUPPORTED_KEYS: [&str; 5] =
    ["banner_patterns", "banner_design", "attributes", "nbt", "force-consumable"];

/// An item's look, with placeholders that are filled in each time it is drawn.
#[derive(Clone, Debug)]
pub struct ItemDef {
    material: Pattern,
    amount: Setting<i64>,
    name: Option<Template>,
    lore: Template,
    glow: Setting<bool>,
    hide_tooltip: Setting<bool>,
    hide_flags: i32,
    unbreakable: bool,
    custom_model_data: Setting<i64>,
    enchantments: Vec<(String, i16)>,
    /// The pattern and the material.
    trim: Option<(Pattern, Pattern)>,
    potion: Option<potion::Potion>,
    potion_color: Option<Rgb>,
    color: Option<Rgb>,
    /// Each is written like `max_stack_size=16`.
    components: Vec<String>,
}

impl ItemDef {
    /// Reads an item's keys, or a lone material. An absent node is stone.
    pub fn read(node: &Node) -> Self {
        if node.exists() && !node.is_map() {
            return Self { material: read_material(node), ..Self::read(&node.absent()) };
        }
        skip_unsupported(node);
        node.get("display-name").skip("is not supported (an item is called by its \"name\")");
        let (potion, potion_color) = potion::read(&node.get("potion"));
        let model_range = i32::MIN.into()..=i32::MAX.into();
        let material = read_material(&node.get("material"));
        Self {
            color: color::read(node, &material),
            material,
            amount: Setting::read(&node.get("amount"), |it| it.integer_clamped(1..=STACK_MAX)),
            name: node.get("name").template(),
            lore: node.get("lore").template().unwrap_or_default(),
            glow: Setting::read(&node.get("glow").or(node.get("glowing")), Node::bool),
            hide_tooltip: Setting::read(&node.get("hide-tooltip"), Node::bool),
            hide_flags: flags::read(node),
            unbreakable: node.get("unbreakable").bool().unwrap_or(false),
            custom_model_data: Setting::read(&node.get("custom-model-data"), |it| it.integer_in(model_range)),
            enchantments: enchantments::read(&node.get("enchantments"), |node, problem| node.warn(problem)),
            trim: read_trim(&node.get("armor_trim")),
            potion,
            potion_color,
            components: COMPONENT_KEYS.iter().filter_map(|key| read_component(node, key)).collect(),
        }
    }

    /// As [`read`](Self::read), for an item that is paid out. A slip in what it is must not pay stone or a barrier.
    #[doc(hidden)]
    pub fn read_prize(node: &Node) -> Self {
        let (item, names) = (Self::read(node), &node.context().names);
        let material = if node.is_map() { node.get("material") } else { node.clone() };
        if !material.exists() {
            node.error(format!("{} has no material; add one, like material: DIAMOND", node.subject()));
        }
        if let Some(text) = material.text()
            && let Err(problem) = Base::parse(text, names)
        {
            material.error(problem.explain(text, names));
        }
        if node.is_map() {
            if item.amount.get(&Values::new(), parse_integer) != Some(1) {
                node.get("amount").skip("belongs in the line that pays this item");
            }
            enchantments::read(&node.get("enchantments"), |node, problem| node.error(problem));
        }
        item
    }

    /// The item with `values` put in.
    pub fn draw(&self, values: &Values, names: &Names) -> Picture {
        let given = self.material.picture(values).cloned();
        let mut base = given.unwrap_or_else(|| Picture::of(&self.material.expand(values), names));
        if !self.components.is_empty() {
            let written = base.components.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let all = self.components.iter().map(String::as_str).chain(written);
            base.components = format!("[{}]", all.collect::<Vec<_>>().join(","));
        }
        let trim = self.trim.as_ref().and_then(|(pattern, material)| {
            names.trim_pattern(&pattern.expand(values)).zip(names.trim_material(&material.expand(values)))
        });
        let mut picture = Picture {
            amount: self.amount.get(values, parse_integer).unwrap_or(base.amount.into()).clamp(1, STACK_MAX)
                as u8,
            glow: self.glow.get(values, parse_bool).unwrap_or(false),
            unbreakable: self.unbreakable,
            custom_model_data: self
                .custom_model_data
                .get(values, parse_integer)
                .and_then(|it| it.try_into().ok()),
            enchantments: self.enchantments.clone(),
            trim: trim.map(|(pattern, material)| (pattern.to_owned(), material.to_owned())).or(base.trim),
            potion: self.potion.as_ref().and_then(|potion| potion.id(values)),
            potion_color: self.potion_color,
            ..base
        };
        if let Some(color) = self.color {
            color::apply(color, &mut picture);
        }
        if self.hide_tooltip.get(values, parse_bool) == Some(true) {
            // The nearest that 1.20.1 gets to no tooltip is an empty one. Later versions are told to show none for that.
            return Picture { name: Some(Styled::default()), hide_flags: flags::ALL, ..picture };
        }
        Picture {
            name: self.name.as_ref().map(|name| name.render(values)),
            lore: self.lore.render_lines(values),
            hide_flags: self.hide_flags,
            ..picture
        }
    }

    /// Whether it looks the same with any values.
    pub(crate) fn is_constant(&self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here and drawn from a stale cache.
        let Self {
            material,
            amount,
            name,
            lore,
            glow,
            hide_tooltip,
            custom_model_data,
            trim,
            potion,
            hide_flags: _,
            unbreakable: _,
            enchantments: _,
            potion_color: _,
            color: _,
            components: _,
        } = self;
        material.is_constant()
            && name.iter().chain([lore]).all(Template::is_constant)
            && [amount, custom_model_data].into_iter().all(Setting::is_constant)
            && [glow, hide_tooltip].into_iter().all(Setting::is_constant)
            && trim.iter().all(|(pattern, material)| pattern.is_constant() && material.is_constant())
            && potion.iter().all(potion::Potion::is_constant)
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.material.uses(name)
            || self.name.iter().chain([&self.lore]).any(|text| text.uses(name))
            || [&self.amount, &self.custom_model_data].iter().any(|number| number.uses(name))
            || [&self.glow, &self.hide_tooltip].iter().any(|switch| switch.uses(name))
            || self.trim.iter().any(|(pattern, material)| pattern.uses(name) || material.uses(name))
            || self.potion.iter().any(|potion| potion.uses(name))
    }
}

impl Node<'_> {
    /// A material or head as it is written, for [`Picture::of`]. An unknown one gives a warning.
    pub fn material(&self) -> Option<String> {
        let text = self.text()?;
        let names = &self.context().names;
        if Pattern::parse(text).is_constant()
            && let Err(problem) = Base::parse(text, names)
        {
            self.warn_with(|| problem.explain(text, names));
        }
        Some(text.to_owned())
    }
}

fn read_material(node: &Node) -> Pattern {
    Pattern::parse(node.material().as_deref().unwrap_or("stone"))
}

fn read_trim(node: &Node) -> Option<(Pattern, Pattern)> {
    let part = |key: &str, known: &[&str]| {
        let value = node.get(key);
        if node.is_map() && !value.exists() {
            node.warn(format!("this trim is skipped because it has no \"{key}\"; add one"));
        }
        let text = value.text()?;
        let pattern = Pattern::parse(text);
        if pattern.is_constant() && !known.contains(&fold_id(text).as_str()) {
            value.warn(format!("no trim {key} {}{}", quoted(text), suggest(text, known.iter().copied())));
        }
        Some(pattern)
    };
    let names = &node.context().names;
    part("pattern", &names.trim_patterns).zip(part("material", &names.trim_materials))
}

fn read_component(item: &Node, key: &str) -> Option<String> {
    let node = item.get(key);
    let text = node.string()?.trim().to_lowercase();
    let written =
        parse_integer(&text).map_or_else(|| format!("{key}={text:?}"), |number| format!("{key}={number}"));
    let checked = node.context().names.check_components(&format!("[{written}]"));
    checked.map(|()| written).map_err(|problem| node.warn(format!("{problem}, so it is skipped"))).ok()
}

fn skip_unsupported(node: &Node) {
    let consumable = node.keys().filter(|key| key.to_ascii_lowercase().starts_with("consumable"));
    for key in consumable.chain(UNSUPPORTED_KEYS) {
        node.get(key).skip("is not supported");
    }
}
