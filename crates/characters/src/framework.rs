//! A loaded folder.

use std::collections::HashMap;

use crate::input::Form;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::{Input, List, Modifier, Pool, Preset, ReadyMade};

/// One character framework with its content, rules and scenarios, all checked. It never changes.
///
/// [`load`](Self::load) makes one.
#[derive(Debug)]
pub struct Framework {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) form: Form,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) lists: Vec<List>,
    pub(crate) presets: Vec<Preset>,
    /// Where each id stands in `presets`.
    pub(crate) preset_index: HashMap<String, usize>,
    pub(crate) ready_made: Vec<ReadyMade>,
    pub(crate) rules: Rules,
    pub(crate) scenarios: Vec<Scenario>,
}

impl Framework {
    /// The character schema's `id`.
    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// The character schema's `name`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What a player fills in, in the order of the file.
    pub fn inputs(&self) -> &[Input] {
        &self.form.inputs
    }

    /// The input of that id.
    pub fn input(&self, id: &str) -> Option<&Input> {
        self.form.input(id)
    }

    /// At most four, in the order of the file.
    pub fn pools(&self) -> &[Pool] {
        &self.form.pools
    }

    /// The modifier of that id.
    pub fn modifier(&self, id: &str) -> Option<&Modifier> {
        self.modifiers.iter().find(|modifier| modifier.id == id)
    }

    /// The list of that id.
    pub fn list(&self, id: &str) -> Option<&List> {
        self.lists.iter().find(|list| list.id == id)
    }

    /// The presets of every content framework, in the order of the files.
    pub fn presets(&self) -> &[Preset] {
        &self.presets
    }

    /// The characters that a player can take as they are, in the order of the file.
    pub fn ready_made(&self) -> &[ReadyMade] {
        &self.ready_made
    }

    /// The preset of that id.
    pub fn preset(&self, id: &str) -> Option<&Preset> {
        self.presets.get(*self.preset_index.get(id)?)
    }
}
