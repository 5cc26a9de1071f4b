//! An item in a menu, and what a click on it does.

use super::action::Script;
use super::condition::Condition;
use super::{Click, Rules, Step};
use crate::{ItemDef, Names, Node, Picture, Sound, Values};

/// An item with its actions, commands, condition and sound.
#[derive(Clone, Debug)]
pub struct Button {
    item: ItemDef,
    is_constant: bool,
    pub(super) script: Script,
    condition: Option<Condition>,
    sound: Option<Sound>,
}

impl Button {
    pub(super) fn read(node: &Node, rules: &Rules) -> Self {
        let item = ItemDef::read(node);
        // A lone material has no further keys.
        let node = if node.is_map() { node } else { &node.absent() };
        node.get("depends-on").skip("is not needed (every slot that changes is drawn again)");
        let mut script = Script::read_actions(&node.get("actions"), rules);
        script.add_commands(&node.get("commands"));
        Self {
            is_constant: item.is_constant(),
            item,
            script,
            condition: Condition::read(&node.get("condition")),
            sound: Sound::read(&node.get("sound")),
        }
    }

    /// The button's look with `values` put in.
    pub fn draw(&self, values: &Values, names: &Names) -> Picture {
        self.item.draw(values, names)
    }

    /// Whether it looks the same with any values.
    pub fn is_constant(&self) -> bool {
        self.is_constant
    }

    /// Whether the button's condition passes, or it has none.
    pub fn visible(&self, values: &Values) -> bool {
        self.condition.as_ref().is_none_or(|condition| condition.passes(values))
    }

    /// What `click` does: the actions, then the commands.
    pub fn steps(&self, click: Click, values: &Values) -> Vec<Step> {
        self.script.steps(Some(click), values)
    }

    /// The sound that replaces the menu's click sound.
    pub fn sound(&self) -> Option<&Sound> {
        self.sound.as_ref()
    }

    /// Whether any part of the button has this placeholder, given without its `%` signs.
    pub fn uses(&self, placeholder: &str) -> bool {
        self.item.uses(placeholder)
            || self.script.uses(placeholder)
            || self.condition.iter().any(|condition| condition.uses(placeholder))
    }
}
