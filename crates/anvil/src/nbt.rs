//! Decodes NBT within limits, and reads fields without trusting their types.

use valence_nbt::{Compound, List, Value};

use crate::damage::Damage;

/// The decoder recurses, so this keeps it well inside the stack of any thread.
pub(crate) const DEPTH_MAX: usize = 128;
/// Five bytes on disk can take 700 in memory, so a limit on bytes alone would allow gigabytes.
pub(crate) const VALUES_MAX: usize = 500_000;

const END: u8 = 0;
const BYTE: u8 = 1;
const SHORT: u8 = 2;
const INT: u8 = 3;
const LONG: u8 = 4;
const FLOAT: u8 = 5;
const DOUBLE: u8 = 6;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
pub(crate) const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

/// Decodes NBT from anyone, with memory in proportion to its bytes. `None` if it is unsound or past a limit.
pub fn read_nbt(bytes: &[u8]) -> Option<Compound> {
    decode(bytes.to_vec()).ok()
}

/// As [`read_nbt`], for a value of any type that has no name, as the network carries it. Takes it off `bytes`.
pub fn read_nameless_nbt(bytes: &mut &[u8]) -> Option<Value> {
    let (&tag, body) = bytes.split_first()?;
    let mut copy = body.to_vec();
    let mut inspection = Inspection { rest: &mut copy, values: 0 };
    inspection.value(tag, 0).ok()?;
    let length = body.len() - inspection.rest.len();
    *bytes = &body[length..];
    decode([&[COMPOUND, 0, 0, tag, 0, 0], &copy[..length], &[END]].concat()).ok()?.remove("")
}

pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<Compound, Damage> {
    Inspection { rest: &mut bytes, values: 0 }.root()?;
    Compound::from_binary(&mut bytes.as_slice()).map(|(root, _name)| root).map_err(|_| Damage::Nbt)
}

/// A walk over encoded NBT that applies the limits before the decoder allocates anything.
struct Inspection<'a> {
    rest: &'a mut [u8],
    values: usize,
}

impl<'a> Inspection<'a> {
    fn root(&mut self) -> Result<(), Damage> {
        if self.array()? != [COMPOUND] {
            return Err(Damage::Nbt);
        }
        self.string()?;
        self.value(COMPOUND, 0)
    }

    fn value(&mut self, tag: u8, depth: usize) -> Result<(), Damage> {
        self.values += 1;
        if self.values > VALUES_MAX {
            return Err(Damage::TooManyValues);
        }
        let size = match tag {
            BYTE => 1,
            SHORT => 2,
            INT | FLOAT => 4,
            LONG | DOUBLE => 8,
            BYTE_ARRAY => self.length()?,
            INT_ARRAY => self.length()?.saturating_mul(4),
            LONG_ARRAY => self.length()?.saturating_mul(8),
            STRING => return self.string(),
            LIST | COMPOUND if depth == DEPTH_MAX => return Err(Damage::TooDeep),
            LIST => return self.list(depth + 1),
            COMPOUND => return self.compound(depth + 1),
            _ => return Err(Damage::Nbt),
        };
        self.take(size).map(drop)
    }

    fn list(&mut self, depth: usize) -> Result<(), Damage> {
        let [tag] = self.array()?;
        (0..self.length()?).try_for_each(|_| self.value(tag, depth))
    }

    fn compound(&mut self, depth: usize) -> Result<(), Damage> {
        loop {
            let [tag] = self.array()?;
            if tag == END {
                return Ok(());
            }
            self.string()?;
            self.value(tag, depth)?;
        }
    }

    /// Java saves half an emoji without complaint, and the decoder would refuse the whole chunk for it.
    fn string(&mut self) -> Result<(), Damage> {
        let length = u16::from_be_bytes(self.array()?);
        let text = self.take(length.into())?;
        if cesu8::from_java_cesu8(text).is_err() {
            text.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'?');
        }
        Ok(())
    }

    fn length(&mut self) -> Result<usize, Damage> {
        i32::from_be_bytes(self.array()?).try_into().map_err(|_| Damage::Nbt)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        self.take(N)?.try_into().map_err(|_| Damage::Nbt)
    }

    fn take(&mut self, size: usize) -> Result<&'a mut [u8], Damage> {
        self.rest.split_off_mut(..size).ok_or(Damage::Nbt)
    }
}

/// Typed fields of a compound. A field of the wrong type reads as a missing one.
#[expect(missing_docs, reason = "each method is named after the type that it reads")]
pub trait Fields {
    fn int(&self, key: &str) -> Option<i32>;
    fn float(&self, key: &str) -> Option<f32>;
    fn string(&self, key: &str) -> Option<&str>;
    fn compound(&self, key: &str) -> Option<&Compound>;
    fn list(&self, key: &str) -> Option<&List>;
    fn longs(&self, key: &str) -> &[i64];
    fn ints(&self, key: &str) -> &[i32];

    fn compounds(&self, key: &str) -> &[Compound] {
        match self.list(key) {
            Some(List::Compound(compounds)) => compounds,
            _ => &[],
        }
    }

    /// The elements of a list whose types may differ; see [`elements`].
    fn elements(&self, key: &str) -> Vec<Value> {
        self.list(key).map(elements).unwrap_or_default()
    }
}

impl Fields for Compound {
    fn int(&self, key: &str) -> Option<i32> {
        match *self.get(key)? {
            Value::Byte(number) => Some(number.into()),
            Value::Short(number) => Some(number.into()),
            Value::Int(number) => Some(number),
            Value::Long(number) => number.try_into().ok(),
            _ => None,
        }
    }

    fn float(&self, key: &str) -> Option<f32> {
        if let Value::Float(number) = self.get(key)? { Some(*number) } else { None }
    }

    fn string(&self, key: &str) -> Option<&str> {
        if let Value::String(text) = self.get(key)? { Some(text) } else { None }
    }

    fn compound(&self, key: &str) -> Option<&Compound> {
        if let Value::Compound(compound) = self.get(key)? { Some(compound) } else { None }
    }

    fn list(&self, key: &str) -> Option<&List> {
        if let Value::List(list) = self.get(key)? { Some(list) } else { None }
    }

    fn longs(&self, key: &str) -> &[i64] {
        if let Some(Value::LongArray(longs)) = self.get(key) { longs } else { &[] }
    }

    fn ints(&self, key: &str) -> &[i32] {
        match self.get(key) {
            Some(Value::IntArray(ints) | Value::List(List::Int(ints))) => ints,
            _ => &[],
        }
    }
}

/// Since 1.21.5 a list may mix types. It is then stored as a list of compounds, in which every other kind of
/// element is wrapped as `{"": element}`.
pub(crate) fn wrapped(compound: &Compound) -> Option<&Value> {
    compound.get("").filter(|_| compound.len() == 1)
}

/// The strings, numbers, lists and compounds of a list, unwrapped.
pub fn elements(list: &List) -> Vec<Value> {
    let unwrapped =
        |compound: &Compound| wrapped(compound).cloned().unwrap_or_else(|| compound.clone().into());
    match list {
        List::String(strings) => strings.iter().map(Value::from).collect(),
        List::Byte(numbers) => numbers.iter().copied().map(Value::from).collect(),
        List::Int(numbers) => numbers.iter().copied().map(Value::from).collect(),
        List::Float(numbers) => numbers.iter().copied().map(Value::from).collect(),
        List::Double(numbers) => numbers.iter().copied().map(Value::from).collect(),
        List::List(lists) => lists.iter().cloned().map(Value::List).collect(),
        List::Compound(compounds) => compounds.iter().map(unwrapped).collect(),
        _ => Vec::new(),
    }
}

/// An id without the game's own namespace. The namespace of a mod stays.
pub(crate) fn vanilla(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// An id without any namespace.
pub(crate) fn bare(id: &str) -> &str {
    id.rsplit_once(':').map_or(id, |(_, name)| name)
}
