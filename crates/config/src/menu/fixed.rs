//! The buttons that a file places by itself: fillers, items and groups.

use std::sync::Arc;

use super::{Button, Rules, slots};
use crate::spelling::{fold, quoted};
use crate::{Node, Values, suggest};

/// How many groups a menu may have: each needs a slot of its own.
const GROUPS_MAX: usize = 54;

/// A button and the slots it is drawn in.
#[derive(Debug)]
pub(super) struct Placed {
    pub(super) button: Arc<Button>,
    pub(super) slots: Vec<usize>,
}

impl Placed {
    pub(super) fn read(node: &Node, rules: &Rules) -> Self {
        let place = node.get("slot").or(node.get("slots"));
        if node.is_map() && !place.exists() {
            node.warn(format!("{} is never drawn; give it a \"slot\" or \"slots\"", node.subject()));
        }
        Self { button: Arc::new(Button::read(node, rules)), slots: slots::read(&place, rules.size) }
    }
}

#[derive(Debug)]
pub(super) struct Fillers {
    pub(super) global: Option<Arc<Button>>,
    /// For the unused slots of sections.
    pub(super) pagination: Option<Arc<Button>>,
    pub(super) custom: Vec<Placed>,
}

impl Fillers {
    pub(super) fn read(node: &Node, rules: &Rules) -> Self {
        Self {
            global: read_filler(&node.get("global").or(node.get("border")), rules),
            pagination: read_filler(&node.get("pagination"), rules),
            custom: node
                .get("custom")
                .entries()
                .iter()
                .map(|(_, filler)| Placed::read(filler, rules))
                .collect(),
        }
    }
}

pub(super) fn read_filler(node: &Node, rules: &Rules) -> Option<Arc<Button>> {
    node.exists().then(|| Arc::new(Button::read(node, rules)))
}

/// The entries under `items`.
#[derive(Debug)]
pub(super) struct Fixed {
    pub(super) items: Vec<Placed>,
    pub(super) groups: Vec<Group>,
}

impl Fixed {
    pub(super) fn read(menu: &Node, rules: &Rules) -> Self {
        let declared = menu.get("groups").entries();
        if let Some((_, extra)) = declared.get(GROUPS_MAX) {
            extra.error(format!("a menu has at most {GROUPS_MAX} groups; remove some"));
        }
        let mut groups: Vec<_> =
            declared.iter().take(GROUPS_MAX).map(|(id, node)| Group::read(id, node, rules)).collect();
        let mut items = Vec::new();
        for (_, item) in menu.get("items").entries() {
            if !rules.offered.meets_needs(&item) {
                continue;
            }
            if ["slot", "slots", "group"].iter().filter(|key| item.get(key).exists()).count() > 1 {
                item.warn(format!(
                    "{} has more than one of \"slot\", \"slots\" and \"group\"; keep one",
                    item.subject()
                ));
            }
            let group = item.get("group");
            let Some(id) = group.text() else {
                items.push(Placed::read(&item, rules));
                continue;
            };
            let button = Arc::new(Button::read(&item, rules));
            match groups.iter_mut().find(|group| group.key == fold(id)) {
                Some(group) => group.members.push(button),
                None => group.warn_with(|| {
                    let advice = suggest(id, groups.iter().map(|group| group.key.as_str()));
                    format!("no group {} under \"groups\", so the item is never drawn{advice}", quoted(id))
                }),
            }
        }
        Self { items, groups }
    }
}

/// Buttons that share a run of slots, and stay centred in it however many are visible.
#[derive(Debug)]
pub(super) struct Group {
    key: String,
    slots: Vec<usize>,
    /// The empty slots between two members, or `None` for one where there is room.
    gap: Option<usize>,
    members: Vec<Arc<Button>>,
}

impl Group {
    fn read(id: &str, node: &Node, rules: &Rules) -> Self {
        let spacing = node.get("spacing");
        let gap = spacing.text().filter(|text| fold(text) != "auto").and_then(|_| spacing.integer_in(0..=53));
        let slots = slots::read(&node.get("slots"), rules.size);
        Self { key: fold(id), slots, gap: gap.map(|gap| gap as usize), members: Vec::new() }
    }

    /// The slot of each visible member. The gap shrinks before a member is left out.
    pub(super) fn arrange(&self, values: &Values) -> impl Iterator<Item = (usize, &Arc<Button>)> {
        let visible: Vec<_> =
            self.members.iter().filter(|it| it.visible(values)).take(self.slots.len()).collect();
        let spare = self.slots.len() - visible.len();
        let gaps = visible.len().saturating_sub(1);
        let gap = self.gap.unwrap_or(1).min(spare / gaps.max(1));
        let margin = (spare - gap * gaps) / 2;
        self.slots.iter().copied().skip(margin).step_by(gap + 1).zip(visible)
    }
}
