//! Between a component as the game saves it, which is NBT, and as the network carries it.

use anyhow::{Context, Result, bail, ensure};
use keyfall_anvil::{elements, is_id, read_nameless_nbt};
use valence_nbt::{Compound, Value};
use valence_protocol::{Decode, Encode, Ident, RawBytes, VarInt};

use super::picture::namespaced;
use crate::nbt::{self, Nameless};
use crate::{Registry, Version, text};

/// A layout on the network.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// False if it is left out.
    Flag,
    /// A `VarInt` from one bound to the other. It is 0 if it is left out.
    Number(i32, i32),
    Color,
    Float,
    /// A string of at most this many characters.
    Chars(usize),
    /// A name with a namespace, such as a resource pack's model.
    Id,
    Uuid,
    Text,
    Data,
    /// One of these, sent as its place.
    Word(&'static [&'static str]),
    /// A name, sent as its number.
    Entry(Registry),
    /// The same plus one, since 0 would announce an entry that is spelled out.
    Holder(Registry),
    /// A set of blocks by their numbers.
    Blocks,
    /// Enchantments with their levels.
    Levels,
    /// At most so many. One that is left out is empty, and a lone member needs no brackets.
    ListOf(&'static Shape, usize),
    Maybe(&'static Shape),
    /// Fields in this order. A lone string stands for the first that has a name.
    Record(&'static [(&'static str, Shape)]),
    /// Parts that Keyfall leaves empty, of one byte each.
    Zeros(usize),
}

type Ids<'a> = &'a dyn Fn(Registry, &str) -> Option<i32>;

impl Shape {
    /// An error says what the value should have been, for an owner to read.
    pub(super) fn write(self, value: Option<&Value>, ids: Ids<'_>, out: &mut Vec<u8>) -> Result<()> {
        let id = |registry: Registry, value: Option<&Value>| {
            let name = string(value)?;
            ids(registry, name)
                .with_context(|| format!("the game has no {} {name:?}", registry.name().replace('_', " ")))
        };
        match self {
            Self::Flag => (value.map_or(Ok(0.0), |it| number(Some(it)))? != 0.0).encode(out),
            Self::Number(min, max) => VarInt(integer(value.or(Some(&Value::Int(0))), min, max)?).encode(out),
            Self::Color => integer(value, i32::MIN, i32::MAX)?.encode(out),
            Self::Float => (number(value)? as f32).encode(out),
            Self::Chars(max) => {
                let text = string(value)?;
                ensure!(text.encode_utf16().count() <= max, "write {max} characters at most");
                text.encode(out)
            }
            Self::Id => Ident::new(string(value)?)
                .ok()
                .filter(|id| is_id(id.as_str()))
                .context("write an id such as my_pack:ruby")?
                .encode(out),
            Self::Uuid => match value {
                Some(Value::IntArray(words)) if words.len() == 4 => {
                    words.iter().try_for_each(|it| it.encode(&mut *out))
                }
                _ => bail!("write a UUID such as [I;1,2,3,4]"),
            },
            Self::Text => Nameless(&text::of_stored(value.context("write a text")?)).encode(out),
            Self::Data => Nameless(compound(value)?).encode(out),
            Self::Word(words) => {
                let place = words.iter().position(|word| string(value).is_ok_and(|it| it == *word));
                VarInt(place.with_context(|| format!("write one of {}", words.join(", ")))? as i32)
                    .encode(out)
            }
            Self::Entry(registry) => VarInt(id(registry, value)?).encode(out),
            Self::Holder(registry) => VarInt(id(registry, value)? + 1).encode(out),
            Self::Blocks => {
                let blocks = members(value);
                VarInt(blocks.len() as i32 + 1).encode(&mut *out)?;
                blocks
                    .iter()
                    .try_for_each(|block| VarInt(id(Registry::Block, Some(block))?).encode(&mut *out))
            }
            Self::Levels => {
                let levels = compound(value)?;
                VarInt(levels.len() as i32).encode(&mut *out)?;
                levels.iter().try_for_each(|(name, level)| {
                    let enchantment = id(Registry::Enchantment, Some(&name.as_str().into()))?;
                    (VarInt(enchantment), VarInt(integer(Some(level), 1, 255)?)).encode(&mut *out)
                })
            }
            Self::ListOf(member, max) => {
                let members = members(value);
                ensure!(members.len() <= max, "write {max} at most");
                VarInt(members.len() as i32).encode(&mut *out)?;
                members.iter().try_for_each(|it| member.write(Some(it), ids, out))
            }
            Self::Maybe(inner) => {
                value.is_some().encode(&mut *out)?;
                value.map_or(Ok(()), |_| inner.write(value, ids, out))
            }
            Self::Record(fields) => {
                let first = fields.iter().map(|(name, _)| *name).find(|name| !name.is_empty());
                fields.iter().try_for_each(|&(name, shape)| {
                    let field = match value {
                        Some(Value::String(_)) => value.filter(|_| Some(name) == first),
                        _ => compound(value)?.get(name),
                    };
                    shape.write(field, ids, out).context(name)
                })
            }
            Self::Zeros(count) => RawBytes(&[0; 4][..count]).encode(out),
        }
    }

    /// `None` for a part that is absent. Memory is in proportion to the bytes that are read.
    pub(super) fn read(self, version: Version, bytes: &mut &[u8]) -> Result<Option<Value>> {
        let name = |registry, id| {
            Ok::<_, anyhow::Error>(namespaced(version.name(registry, id).context("an unknown id")?))
        };
        let count = |bytes: &mut &[u8], max: usize| {
            usize::try_from(VarInt::decode(bytes)?.0).ok().filter(|count| *count <= max).context("too many")
        };
        Ok(Some(match self {
            Self::Flag => bool::decode(bytes)?.into(),
            Self::Number(..) => VarInt::decode(bytes)?.0.into(),
            Self::Color => i32::decode(bytes)?.into(),
            Self::Float => f32::decode(bytes)?.into(),
            Self::Chars(_) | Self::Id => <&str>::decode(bytes)?.into(),
            Self::Uuid => <[i32; 4]>::decode(bytes)?.to_vec().into(),
            Self::Text | Self::Data => read_nameless_nbt(bytes).context("unsound NBT")?,
            Self::Word(words) => words[count(bytes, words.len() - 1)?].into(),
            Self::Entry(registry) => name(registry, VarInt::decode(bytes)?.0)?.into(),
            Self::Holder(registry) => name(registry, VarInt::decode(bytes)?.0.wrapping_sub(1))?.into(),
            Self::Blocks => bail!("only Keyfall says what an item can dig"),
            Self::Levels => {
                let levels = (0..count(bytes, version.count(Registry::Enchantment))?).map(|_| {
                    let (VarInt(id), VarInt(level)) = Decode::decode(bytes)?;
                    Ok((name(Registry::Enchantment, id)?, level.into()))
                });
                levels.collect::<Result<Compound>>()?.into()
            }
            Self::ListOf(member, max) => {
                let members = (0..count(bytes, max)?).filter_map(|_| member.read(version, bytes).transpose());
                nbt::list(members.collect::<Result<_>>()?).into()
            }
            Self::Maybe(inner) => {
                return if bool::decode(bytes)? { inner.read(version, bytes) } else { Ok(None) };
            }
            Self::Record(fields) => {
                let mut record = Compound::new();
                for (name, shape) in fields {
                    let field = shape.read(version, bytes)?.filter(|_| !name.is_empty());
                    record.extend(field.map(|field| ((*name).to_owned(), field)));
                }
                record.into()
            }
            Self::Zeros(count) => {
                *bytes = bytes.strip_prefix(&[0; 4][..count]).context("a part that Keyfall does not keep")?;
                Compound::new().into()
            }
        }))
    }
}

pub(super) fn string(value: Option<&Value>) -> Result<&str> {
    if let Some(Value::String(text)) = value { Ok(text) } else { bail!("write a name in quotes") }
}

pub(super) fn compound(value: Option<&Value>) -> Result<&Compound> {
    if let Some(Value::Compound(fields)) = value { Ok(fields) } else { bail!("write its fields in braces") }
}

pub(super) fn number(value: Option<&Value>) -> Result<f64> {
    Ok(match value {
        Some(&Value::Byte(number)) => number.into(),
        Some(&Value::Short(number)) => number.into(),
        Some(&Value::Int(number)) => number.into(),
        Some(&Value::Float(number)) => number.into(),
        Some(&Value::Double(number)) => number,
        _ => bail!("write a number"),
    })
}

pub(super) fn integer(value: Option<&Value>, min: i32, max: i32) -> Result<i32> {
    let number = number(value)?;
    ensure!(number.fract() == 0.0, "write a whole number");
    ensure!((min.into()..=max.into()).contains(&number), "write a number from {min} to {max}");
    Ok(number as i32)
}

pub(super) fn members(value: Option<&Value>) -> Vec<Value> {
    match value {
        Some(Value::List(list)) => elements(list),
        Some(Value::IntArray(numbers)) => numbers.iter().copied().map(Value::from).collect(),
        other => other.cloned().into_iter().collect(),
    }
}
