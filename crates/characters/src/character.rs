//! What is stored of a character, and how it is made and edited.

use std::collections::BTreeMap;

use keyfall_config::quoted;
use serde::{Deserialize, Serialize};

use crate::input::Record;
use crate::{Framework, InputFault, Inputs, Method, Origin, Pool, PoolFault, Rolls, RuleError};

/// All that is stored of a character. Modifiers and derived fields are in its [`Sheet`](crate::Sheet).
///
/// It names inputs and presets by id and holds nothing else of the framework, so it outlives changes to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    /// What the player filled in.
    pub inputs: Inputs,
    /// The constructor's fields that are neither inputs nor derived, as they were first set.
    pub fields: Inputs,
    /// The preset ids in each list. Whoever stores the entries elsewhere sets them here after reading.
    pub lists: BTreeMap<String, Vec<String>>,
    /// The rolls it was made with.
    pub rolls: Rolls,
}

/// Why a character cannot be made or edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CharacterError {
    /// A pool is not satisfied.
    #[error("Pool \"{pool}\" is not satisfied: {fault}")]
    Pool {
        /// The pool's id.
        pool: String,
        /// Why not.
        fault: PoolFault,
    },
    /// An input has no value that suits it.
    #[error("Input {} {fault}", quoted(.input))]
    Input {
        /// The input's id.
        input: String,
        /// What is wrong.
        fault: InputFault,
    },
    /// The constructor or a rule failed, which is the owner's to mend.
    #[error(transparent)]
    Rule(#[from] RuleError),
}

impl Character {
    /// The preset ids in a list, oldest first.
    pub fn list(&self, id: &str) -> &[String] {
        self.lists.get(id).map_or(&[], Vec::as_slice)
    }
}

impl Framework {
    /// Makes a character. `rolls` is the server's record; that of each pool which uses `roll` is copied to it.
    pub fn create(&self, inputs: &Inputs, rolls: &Rolls) -> Result<Character, CharacterError> {
        let inputs = self.form.accept(inputs, Record::Fresh(rolls))?;
        let is_rolled = |pool: &&Pool| matches!(pool.method(&inputs), Ok(Method::Roll(_)));
        let record = |pool: &Pool| Some((pool.id.clone(), rolls.get(&pool.id)?.clone()));
        let rolls = self.pools().iter().filter(is_rolled).filter_map(record).collect();
        self.settle(Character { inputs, rolls, ..Character::default() })
    }

    /// The character with some inputs changed. Every pool is checked again; rolled totals can only be rearranged.
    pub fn edit(&self, character: &Character, changes: &Inputs) -> Result<Character, CharacterError> {
        let mut inputs = self.inputs_of(character);
        inputs.extend(changes.clone());
        let inputs = self.form.accept(&inputs, Record::Kept(&character.rolls))?;
        self.settle(Character { inputs, ..character.clone() })
    }

    /// A value for each of today's inputs: the stored one, the nearest that fits, or [the initial one](crate::Input::initial).
    pub fn inputs_of(&self, character: &Character) -> Inputs {
        self.inputs().iter().map(|it| (it.id.clone(), it.fit(character.inputs.get(&it.id)))).collect()
    }

    /// Proves that the rules run, and keeps the fields that are set once.
    fn settle(&self, mut character: Character) -> Result<Character, CharacterError> {
        let set_once = self.sheet(&character)?.fields.into_iter().filter(|it| it.origin == Origin::Start);
        character.fields.extend(set_once.map(|field| (field.id, field.value)));
        Ok(character)
    }
}
