//! Ready-made things that a character's lists can hold.

use keyfall_config::Styled;

use crate::{Inputs, Value};

/// One item of a content framework's `content`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preset {
    /// Unique in the whole folder.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// The id of its content framework, which a list names in `of`.
    pub kind: String,
    /// Its parameters with the defaults filled in, and what its constructor made of them.
    pub(crate) fields: Inputs,
    /// What it gives while it is in an effect list. An effect of `None` is left out.
    pub(crate) effects: Vec<Effect>,
    /// Its look, if its framework has a frame.
    pub card: Option<Card>,
}

/// One item of the character framework's own `content`: a character that a player can take as it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadyMade {
    /// Unique among them.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// A value for every input. They satisfy each pool, without a roll.
    pub inputs: Inputs,
}

/// What a [`Preset`] gives to one modifier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    /// The modifier's id.
    pub(crate) modifier: String,
    /// How much.
    pub(crate) amount: i64,
}

/// The default frame's layout, with a preset's fields in place of its `%placeholders%`.
#[derive(Clone, Debug)]
pub struct Card {
    /// The material, as it is written: `GOLD_NUGGET`.
    pub icon: String,
    /// The item's name.
    pub name: Styled,
    /// The lines under it.
    pub lore: Vec<Styled>,
}

impl Preset {
    /// One of its fields.
    pub(crate) fn field(&self, id: &str) -> Option<&Value> {
        self.fields.get(id)
    }
}
