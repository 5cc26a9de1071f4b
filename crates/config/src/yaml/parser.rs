//! The only module that uses `serde_yaml`.
//!
//! The text is read twice. The first pass learns what is a map, a list or a scalar. The second asks for
//! each number and boolean as a string, which keeps `1.10` and `000000` as they were written.

use std::cell::Cell;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde_yaml::Deserializer;

use super::{DEPTH_MAX, Problem};

/// How many values a file may hold once its aliases are expanded.
const VALUES_MAX: usize = 500_000;
/// How much text a file may hold once its aliases are expanded.
const EXPANDED_BYTES_MAX: usize = 16 * 1024 * 1024;

/// A value as written: aliases are expanded, but repeated keys and merge keys are still there.
#[derive(Debug)]
pub(super) enum Raw {
    Null,
    Text(String),
    List(Vec<Raw>),
    Map(Vec<(String, Raw)>),
}

pub(super) enum Failure {
    Syntax(Problem),
    /// The YAML is valid, and the message already says what to do.
    Refused(Problem),
}

pub(super) fn parse(text: &str) -> Result<Raw, Failure> {
    let budget = Budget::default();
    let read = |document| Shapes { budget: &budget, depth: 0 }.deserialize(document);
    let fail = |error: serde_yaml::Error| describe(&error, budget.exceeded.take());

    let mut documents = Deserializer::from_str(text);
    let mut raw = documents.next().map_or(Ok(Raw::Null), read).map_err(fail)?;
    for document in documents {
        if !matches!(read(document).map_err(fail)?, Raw::Null) {
            let at = text.rfind("\n---").map_or(0, |at| at + 1);
            let message = "this `---` starts a second document, and a file holds one; remove the line";
            return Err(Failure::Refused(Problem::error(at..at + 3, message)));
        }
    }
    if let (Some(document), false) = (Deserializer::from_str(text).next(), matches!(raw, Raw::Null)) {
        Spellings(&mut raw).deserialize(document).map_err(fail)?;
    }
    Ok(raw)
}

fn describe(error: &serde_yaml::Error, exceeded: Option<String>) -> Failure {
    let at = error.location().map_or(0, |location| location.index());
    let message = error.to_string();
    let repeats = || {
        let advice = "aliases (`*name`) repeat too much of the file; use fewer";
        message.contains("repetition limit").then(|| advice.to_owned())
    };
    match exceeded.or_else(repeats) {
        Some(limit) => Failure::Refused(Problem::error(at..at, limit)),
        None => {
            Failure::Syntax(Problem::error(at..at, message.split(" at line ").next().unwrap_or_default()))
        }
    }
}

#[derive(Default)]
struct Budget {
    values: Cell<usize>,
    bytes: Cell<usize>,
    exceeded: Cell<Option<String>>,
}

impl Budget {
    fn spend<E: de::Error>(&self, values: usize, bytes: usize) -> Result<(), E> {
        self.values.update(|spent| spent + values);
        self.bytes.update(|spent| spent + bytes);
        if self.values.get() <= VALUES_MAX && self.bytes.get() <= EXPANDED_BYTES_MAX {
            return Ok(());
        }
        Err(self.refuse(format!(
            "the file holds more than {VALUES_MAX} values or {} MiB of text, counting what its aliases \
             (`*name`) repeat; split it",
            EXPANDED_BYTES_MAX >> 20
        )))
    }

    fn refuse<E: de::Error>(&self, message: String) -> E {
        self.exceeded.set(Some(message));
        E::custom("over a limit")
    }
}

/// The first pass. It leaves the text of numbers and booleans empty.
#[derive(Clone, Copy)]
struct Shapes<'a> {
    budget: &'a Budget,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Shapes<'_> {
    type Value = Raw;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Raw, D::Error> {
        if self.depth > DEPTH_MAX {
            return Err(self.budget.refuse(Problem::too_deep(0).message));
        }
        self.budget.spend(1, 0)?;
        deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

macro_rules! spelled_later {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, _: $type) -> Result<Raw, E> {
            Ok(Raw::Text(String::new()))
        }
    )*};
}

impl<'de> Visitor<'de> for Shapes<'_> {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    spelled_later!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Raw, E> {
        self.budget.spend(0, text.len())?;
        Ok(Raw::Text(text.to_owned()))
    }

    /// Serde presents a value with a `!tag` as an enum.
    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<Raw, A::Error> {
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Raw, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Raw::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            self.budget.spend(0, key.len())?;
            entries.push((key, map.next_value_seed(self)?));
        }
        Ok(Raw::Map(entries))
    }
}

/// The second pass, which fills in what the first left empty.
struct Spellings<'a>(&'a mut Raw);

/// No number is this long, and an alias could repeat one past the budget of the first pass.
const NUMBER_BYTES_MAX: usize = 400;

impl<'de> DeserializeSeed<'de> for Spellings<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.0 {
            Raw::List(_) => deserializer.deserialize_seq(self),
            Raw::Map(_) => deserializer.deserialize_map(self),
            Raw::Text(text) if text.is_empty() => {
                *text = String::deserialize(deserializer)?;
                if text.len() > NUMBER_BYTES_MAX {
                    return Err(de::Error::custom(format!(
                        "a number has more than {NUMBER_BYTES_MAX} digits"
                    )));
                }
                Ok(())
            }
            _ => IgnoredAny::deserialize(deserializer).map(drop),
        }
    }
}

impl<'de> Visitor<'de> for Spellings<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Raw::List(items) = self.0 else { return Ok(()) };
        items.iter_mut().try_for_each(|item| list.next_element_seed(Spellings(item)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Raw::Map(entries) = self.0 else { return Ok(()) };
        entries.iter_mut().try_for_each(|(_, value)| map.next_entry_seed(IGNORED, Spellings(value)).map(drop))
    }
}

const IGNORED: std::marker::PhantomData<IgnoredAny> = std::marker::PhantomData;
