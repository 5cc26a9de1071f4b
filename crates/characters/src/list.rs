//! The content that a character holds, and what may join it.

use crate::{Character, Framework, Inputs, Preset};

/// A list of presets on a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct List {
    /// Its key under `lists`.
    pub(crate) id: String,
    /// The name that players see.
    pub(crate) label: String,
    /// The id of the content framework whose presets it takes.
    pub of: String,
    /// How many entries it holds.
    pub max: usize,
    /// Whether its entries feed the modifiers.
    pub(crate) effects: bool,
    /// The input in which no two entries may be alike.
    pub(crate) distinct_by: Option<String>,
    /// Limits on entries of one sort.
    pub(crate) caps: Vec<Cap>,
}

/// A limit on the entries of a [`List`] that have certain values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cap {
    /// What players call such entries.
    pub(crate) label: String,
    /// The values that an entry must all have to count.
    pub(crate) matching: Inputs,
    /// How many may.
    pub(crate) max: usize,
}

/// Why a list stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The list does not take this content, or the framework has no such list or content.
    #[error("the list does not take this content")]
    WrongType,
    /// An entry has the same value in the `distinctBy` input.
    #[error("the list already holds {name}")]
    SameName {
        /// The value they share.
        name: String,
    },
    /// A cap is reached.
    #[error("the list holds at most {max} of {label}")]
    ListCap {
        /// The cap's label.
        label: String,
        /// The cap's limit.
        max: usize,
    },
    /// The list is full.
    #[error("the list holds at most {max}")]
    ListFull {
        /// The list's capacity.
        max: usize,
    },
    /// There is no such entry to remove.
    #[error("the list does not hold this content")]
    NotInList,
}

impl Refusal {
    pub(crate) const CODES: [&str; 5] = ["WRONG_TYPE", "SAME_NAME", "LIST_CAP", "LIST_FULL", "NOT_IN_LIST"];

    /// The code that scenarios use, such as `LIST_CAP`.
    pub fn code(&self) -> &'static str {
        let [wrong_type, same_name, list_cap, list_full, not_in_list] = Self::CODES;
        match self {
            Self::WrongType => wrong_type,
            Self::SameName { .. } => same_name,
            Self::ListCap { .. } => list_cap,
            Self::ListFull { .. } => list_full,
            Self::NotInList => not_in_list,
        }
    }
}

/// A change to a list that the schema gives a name.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) id: String,
    pub(crate) op: Op,
    pub(crate) list: String,
    /// The name of the choice that picks the content.
    pub(crate) choose: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Remove,
}

impl Op {
    pub(crate) const ALL: [(&str, Self); 2] =
        [(Self::Add.name(), Self::Add), (Self::Remove.name(), Self::Remove)];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Add => "list.add",
            Self::Remove => "list.remove",
        }
    }
}

impl Cap {
    /// Whether `preset` counts towards this cap.
    pub(crate) fn counts(&self, preset: &Preset) -> bool {
        self.matching.iter().all(|(id, value)| preset.field(id) == Some(value))
    }
}

impl Framework {
    /// Puts a preset at the end of a list, or changes nothing. No rule runs: ask for the new [sheet](Self::sheet).
    pub fn add(&self, character: &mut Character, list: &str, preset: &str) -> Result<(), Refusal> {
        let list = self.list(list).ok_or(Refusal::WrongType)?;
        let new = self.entry(list, preset).ok_or(Refusal::WrongType)?;
        let ids = character.list(&list.id);
        let held = || ids.iter().filter_map(|id| self.entry(list, id));

        if let Some(input) = &list.distinct_by
            && let Some(name) = new.field(input)
            && held().any(|entry| entry.field(input) == Some(name))
        {
            return Err(Refusal::SameName { name: name.to_string() });
        }
        let is_reached =
            |cap: &&Cap| cap.counts(new) && held().filter(|it| cap.counts(it)).count() >= cap.max;
        if let Some(cap) = list.caps.iter().find(is_reached) {
            return Err(Refusal::ListCap { label: cap.label.clone(), max: cap.max });
        }
        if ids.len() >= list.max {
            return Err(Refusal::ListFull { max: list.max });
        }
        character.lists.entry(list.id.clone()).or_default().push(new.id.clone());
        Ok(())
    }

    /// The preset behind an entry, unless the owner has removed it or made it another kind of content.
    pub(crate) fn entry(&self, list: &List, id: &str) -> Option<&Preset> {
        self.preset(id).filter(|preset| preset.kind == list.of)
    }
}

impl Character {
    /// Takes the first such entry out of a list. It needs no framework, so it works whatever became of the preset.
    pub fn remove(&mut self, list: &str, preset: &str) -> Result<(), Refusal> {
        let entries = self.lists.get_mut(list).ok_or(Refusal::NotInList)?;
        let at = entries.iter().position(|id| id == preset).ok_or(Refusal::NotInList)?;
        entries.remove(at);
        if entries.is_empty() {
            self.lists.remove(list);
        }
        Ok(())
    }
}
