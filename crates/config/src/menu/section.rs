//! A list in a menu, which a plugin fills with rows.

use std::collections::HashMap;
use std::sync::Arc;

use super::fixed::{Placed, read_filler};
use super::{Button, Rules, slots};
use crate::spelling::fold;
use crate::{Node, suggest};

/// The id of the section that `pagination` declares.
pub(super) const MAIN: &str = "main";
const DEFAULT_TEMPLATE: &str = "item";

/// A run of slots, and the templates that its rows are drawn with.
#[derive(Debug)]
pub struct Section {
    /// The id in the form that is compared.
    pub(super) key: String,
    slots: Vec<usize>,
    templates: HashMap<String, Arc<Button>>,
    default: Option<Arc<Button>>,
    pub(super) filler: Option<Arc<Button>>,
    pub(super) previous: Option<Placed>,
    pub(super) next: Option<Placed>,
}

pub(super) fn read_all(menu: &Node, rules: &Rules) -> Vec<Section> {
    declared(menu).iter().map(|(id, node)| Section::read(id, node, rules)).collect()
}

pub(super) fn warn_unused(menu: &Node, shipped: &Node, open: &[&str]) {
    let filled = declared(shipped);
    for (id, section) in declared(menu) {
        let Some((known, model)) = filled.iter().find(|(known, _)| fold(known) == fold(&id)) else {
            let hint = suggest(&id, filled.iter().map(|(known, _)| known.as_str()));
            section.warn(format!("this menu has no list {id:?}, so these slots show no rows{hint}"));
            continue;
        };
        if open.contains(&known.as_str()) {
            continue;
        }
        let drawn: Vec<String> =
            model.keys().filter_map(template_name).chain([DEFAULT_TEMPLATE.into()]).collect();
        // A section's only template draws every row, whatever it is called.
        let written: Vec<_> = section.keys().filter_map(|key| Some((key, template_name(key)?))).collect();
        for (key, _) in written.iter().filter(|(_, name)| written.len() > 1 && !drawn.contains(name)) {
            let hint = suggest(key, model.keys());
            section.get(key).warn(format!("no row of this list asks for {key:?}{hint}"));
        }
    }
}

fn declared<'a>(menu: &Node<'a>) -> Vec<(String, Node<'a>)> {
    let main = Some(menu.get("pagination")).filter(Node::exists).map(|node| (MAIN.to_owned(), node));
    main.into_iter().chain(menu.get("sections").entries()).collect()
}

impl Section {
    fn read(id: &str, node: &Node, rules: &Rules) -> Self {
        let id = id.to_lowercase();
        let slots = node.get("slots");
        if !slots.exists() {
            node.warn(format!("{} shows no rows; give it \"slots\"", node.subject()));
        }
        let templates: Vec<_> = node
            .keys()
            .filter_map(|key| Some((template_name(key)?, Arc::new(Button::read(&node.get(key), rules)))))
            .collect();
        // Asked for by name, so that a misspelling of it gets a suggestion.
        node.get("item_template");
        let default = templates.iter().find(|(name, _)| name == DEFAULT_TEMPLATE).or(templates.first());
        let arrow = |key, forward| {
            let node = node.get("navigation").get(key);
            let mut arrow = node.exists().then(|| Placed::read(&node, rules))?;
            Arc::make_mut(&mut arrow.button).script.make_arrow(&id, forward);
            Some(arrow)
        };
        Self {
            slots: slots::read(&slots, rules.size),
            default: default.map(|(_, button)| Arc::clone(button)),
            templates: templates.into_iter().collect(),
            filler: read_filler(&node.get("filler"), rules),
            previous: arrow("previous", false),
            next: arrow("next", true),
            key: fold(&id),
        }
    }

    /// The slots, in the order that rows fill them.
    pub fn slots(&self) -> &[usize] {
        &self.slots
    }

    /// Whether the file declares `<name>_template`.
    pub fn has_template(&self, name: &str) -> bool {
        self.templates.contains_key(&fold(name))
    }

    /// The template of that name, or else `item_template`, or else the first one.
    #[doc(hidden)]
    pub fn template(&self, name: &str) -> Option<&Button> {
        self.shared_template(name).map(Arc::as_ref)
    }

    pub(super) fn default_action(&mut self, template: &str, action: &str) {
        if let Some(button) = self.templates.get_mut(template) {
            Arc::make_mut(button).script.default_to(action);
        }
    }

    pub(super) fn shared_template(&self, name: &str) -> Option<&Arc<Button>> {
        self.templates.get(name).or_else(|| self.templates.get(&fold(name))).or(self.default.as_ref())
    }
}

fn template_name(key: &str) -> Option<String> {
    match fold(key).strip_suffix("template")?.trim_end_matches('_') {
        "" => Some(DEFAULT_TEMPLATE.to_owned()),
        name => Some(name.to_owned()),
    }
}
