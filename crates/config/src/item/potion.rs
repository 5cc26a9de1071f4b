//! What is in a bottle.

use keyfall_core::loot;

use crate::spelling::{fold_id, quoted};
use crate::{Node, Pattern, Rgb, Values, suggest};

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
            let advice = suggest(text, loot::Potion::bases().collect::<Vec<_>>());
            name.warn(format!("the game has no potion {}{advice}", quoted(text)));
        }
        Some(potion)
    }

    /// A form that the potion does not have gives the plain one.
    pub(super) fn id(&self, values: &Values) -> Option<String> {
        let name = fold_id(&self.base.expand(values));
        let base = name.trim_start_matches("strong_").trim_start_matches("long_");
        let forms = [("strong_", self.upgraded), ("long_", self.extended), ("", true)];
        let mut wanted = forms.into_iter().filter(|&(form, is_on)| is_on || name.starts_with(form));
        wanted.find_map(|(form, _)| loot::Potion::named(&format!("{form}{base}"))).map(|it| it.to_string())
    }

    pub(super) fn is_constant(&self) -> bool {
        self.base.is_constant()
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.base.uses(name)
    }
}
