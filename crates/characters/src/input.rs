//! The values that a player or a preset fills in.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use keyfall_config::suggest;

use crate::value::TEXT_CHARS_MAX;
use crate::{CharacterError, Pool, Rolls, Value};

/// Values by the id of their input.
pub type Inputs = BTreeMap<String, Value>;

/// One thing to fill in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Its key under `inputs`.
    pub id: String,
    /// The name that players see.
    pub label: String,
    /// What it takes.
    pub kind: InputKind,
    /// Its value when none is given.
    pub default: Option<Value>,
}

/// What an [`Input`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// Text of at most 256 characters. A number stays a number.
    Text,
    /// One of these texts; there is at least one.
    Choice(Vec<String>),
    /// A number. An end that the schema leaves open lies a billion from zero.
    Number(RangeInclusive<i64>),
}

/// Why a value does not suit its [`Input`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputFault {
    /// There is no value and no default.
    #[error("needs a value")]
    Missing,
    /// The framework has no such input. The text suggests one, or is empty.
    #[error("is not declared{0}")]
    Unknown(String),
    /// It is not a number of this range.
    #[error("must be a number from {} to {}", .0.start(), .0.end())]
    Range(RangeInclusive<i64>),
    /// It is none of these options.
    #[error("must be one of {}", .0.join(", "))]
    Option(Vec<String>),
    /// The text is too long, or holds a control character.
    #[error("must be one line of at most {TEXT_CHARS_MAX} characters")]
    Text,
}

impl Input {
    /// What a form starts with: the default, else the first option, the number nearest zero, or no text.
    pub(crate) fn initial(&self) -> Value {
        self.default.clone().unwrap_or_else(|| match &self.kind {
            InputKind::Text => "".into(),
            InputKind::Choice(options) => options.first().map_or("", String::as_str).into(),
            InputKind::Number(range) => nearest(0, range).into(),
        })
    }

    /// The value as it is kept: a quoted number becomes a number.
    pub fn accept(&self, value: &Value) -> Result<Value, InputFault> {
        let text = value.to_string();
        match &self.kind {
            InputKind::Text => {
                let is_line = text.chars().count() <= TEXT_CHARS_MAX && !text.contains(char::is_control);
                let is_finite = !matches!(value, Value::Number(number) if !number.is_finite());
                (is_line && is_finite).then(|| value.clone()).ok_or(InputFault::Text)
            }
            InputKind::Choice(options) if options.contains(&text) => Ok(Value::Text(text)),
            InputKind::Choice(options) => Err(InputFault::Option(options.clone())),
            InputKind::Number(range) => value
                .number()
                .filter(|number| (*range.start() as f64..=*range.end() as f64).contains(number))
                .map(Value::Number)
                .ok_or_else(|| InputFault::Range(range.clone())),
        }
    }

    /// A stored value, made to fit an input that the owner may have changed or added since.
    pub(crate) fn fit(&self, stored: Option<&Value>) -> Value {
        let fitted = stored.and_then(|value| match self.accept(value) {
            Err(InputFault::Range(range)) => value.whole().map(|number| nearest(number, &range).into()),
            other => other.ok(),
        });
        fitted.unwrap_or_else(|| self.initial())
    }
}

/// The number of `range` that is nearest to `number`. Unlike `clamp`, it cannot panic.
pub(crate) fn nearest(number: i64, range: &RangeInclusive<i64>) -> i64 {
    number.max(*range.start()).min(*range.end())
}

/// The inputs of a character or of a kind of content, and the pools that bind them.
#[derive(Debug, Default)]
pub(crate) struct Form {
    pub(crate) inputs: Vec<Input>,
    pub(crate) pools: Vec<Pool>,
}

/// Where the totals of a pool that uses `roll` come from.
#[derive(Clone, Copy)]
pub(crate) enum Record<'a> {
    /// Rolled for this creation, so today's dice must be able to give them.
    Fresh(&'a Rolls),
    /// Kept on a character, perhaps from dice that the owner has changed since.
    Kept(&'a Rolls),
    /// Nobody rolls for a preset.
    Preset,
}

impl Form {
    pub(crate) fn input(&self, id: &str) -> Option<&Input> {
        self.inputs.iter().find(|input| input.id == id)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| input.id.as_str())
    }

    /// Fills in the defaults and checks everything. Pools go first, since their codes say more than a range.
    pub(crate) fn accept(&self, given: &Inputs, record: Record<'_>) -> Result<Inputs, CharacterError> {
        let fault = |input: &str, fault| CharacterError::Input { input: input.to_owned(), fault };
        if let Some(id) = given.keys().find(|id| self.input(id).is_none()) {
            return Err(fault(id, InputFault::Unknown(suggest(id, self.ids()))));
        }
        let defaults = self.inputs.iter().filter_map(|it| Some((it.id.clone(), it.default.clone()?)));
        let values: Inputs = defaults.chain(given.clone()).collect();
        for pool in &self.pools {
            let unsatisfied = |fault| CharacterError::Pool { pool: pool.id.clone(), fault };
            pool.check(&values, record).map_err(unsatisfied)?;
        }
        let accept = |input: &Input| {
            let value = values.get(&input.id).ok_or(InputFault::Missing).and_then(|it| input.accept(it));
            Ok((input.id.clone(), value.map_err(|it| fault(&input.id, it))?))
        };
        self.inputs.iter().map(accept).collect()
    }
}
