//! An item's data as owners write it after its material: `[rarity=epic]` as today, or `{Damage:3}` as in 1.20.1.

use anyhow::{Context, Result, anyhow, bail, ensure};
use keyfall_anvil::tag_of_components;
use keyfall_config::suggest;
use valence_nbt::snbt::SnbtReader;
use valence_nbt::{Compound, List, Value, compound};

use super::components;
use super::shape::{integer, members};
use crate::tables::bare;
use crate::{Registry, names, nbt};

const DEPTH_MAX: usize = 32;

/// The data as it is stored, or else what is wrong with it.
pub fn parse_data(written: &str) -> Result<Compound, String> {
    let mut parser = Parser { rest: written, depth: 0 };
    let data = if written.starts_with('[') { parser.components() } else { parser.compound() };
    let whole = data.and_then(|data| {
        if parser.rest.trim().is_empty() { Ok(data) } else { Err(parser.unexpected("the end")) }
    });
    whole.map_err(|error| format!("{error:#}"))
}

/// The one form in which the game saves a value, where a command may have several.
fn normalised(name: &str, value: Value) -> Value {
    let whole = |number: Value| integer(Some(&number), i32::MIN, i32::MAX).map_or(number, Value::Int);
    // Before 1.21.5 a text was JSON in a string.
    let is_json = |text: &str| ["{", "\"", "[{", "[\""].iter().any(|start| text.starts_with(start));
    let text = |text: Value| match text {
        Value::String(plain) if !is_json(&plain) => compound! { "text" => plain }.into(),
        other => other,
    };
    match (name, value) {
        ("custom_name" | "item_name", value) => text(value),
        ("lore", Value::List(List::String(lines))) if lines.iter().all(|line| is_json(line)) => {
            List::String(lines).into()
        }
        ("lore", value) => nbt::list(members(Some(&value)).into_iter().map(text).collect()).into(),
        ("damage" | "dyed_color" | "max_stack_size", value) => whole(value),
        ("enchantments" | "stored_enchantments", Value::Compound(levels)) => {
            levels.into_iter().map(|(id, level)| (id, whole(level))).collect::<Compound>().into()
        }
        (_, value) => value,
    }
}

/// Valence reads the numbers and strings. Its lists cannot mix types, as those of a text do.
struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn components(&mut self) -> Result<Compound> {
        let all = self.sequence('[', ']', Self::component)?;
        Ok(tag_of_components(&all.into_iter().collect()))
    }

    fn component(&mut self) -> Result<(String, Value)> {
        let is_removed = self.takes('!');
        let name = bare(&self.word(|c| "_:/".contains(c)).to_lowercase()).to_owned();
        if !names::exists(Registry::Component, &name) {
            bail!("the game has no component {name:?}{}", suggest(&name, names::list(Registry::Component)));
        }
        if is_removed {
            return Ok((format!("!{name}"), Compound::new().into()));
        }
        self.expect('=')?;
        let value = self.value().and_then(|value| components::check(&name, &value).map(|()| value));
        Ok((name.clone(), normalised(&name, value.context(name.clone())?)))
    }

    fn value(&mut self) -> Result<Value> {
        self.rest = self.rest.trim_start();
        let is_array = self.rest.get(2..3) == Some(";") && self.rest[1..].starts_with(['B', 'I', 'L']);
        match self.rest.chars().next() {
            Some('{') => self.compound().map(Value::from),
            Some('[') if !is_array => Ok(nbt::list(self.sequence('[', ']', Self::value)?).into()),
            _ => self.plain_value(),
        }
    }

    fn plain_value(&mut self) -> Result<Value> {
        // Valence recurses into whatever an array holds.
        if let Some(members) = self.rest.strip_prefix('[') {
            let is_flat =
                members.split(']').next().is_some_and(|members| !members.contains(['[', '{', '"', '\'']));
            ensure!(is_flat, "an array holds only numbers");
        }
        let mut reader = SnbtReader::new(self.rest);
        let value = reader.parse_element().map_err(|_| self.unexpected("a value"))?;
        self.rest = self.rest.get(reader.bytes_read()..).context("a value ends inside a character")?;
        Ok(value)
    }

    fn compound(&mut self) -> Result<Compound> {
        let field = |parser: &mut Self| {
            parser.rest = parser.rest.trim_start();
            let key = match parser.rest.starts_with(['"', '\'']).then(|| parser.plain_value()).transpose()? {
                Some(Value::String(key)) => key,
                _ => Some(parser.word(|c| "_-.+".contains(c)))
                    .filter(|key| !key.is_empty())
                    .context("a key is missing")?,
            };
            parser.expect(':')?;
            Ok((key, parser.value()?))
        };
        Ok(self.sequence('{', '}', field)?.into_iter().collect())
    }

    fn sequence<T>(
        &mut self,
        open: char,
        close: char,
        member: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        self.depth += 1;
        ensure!(self.depth <= DEPTH_MAX, "more than {DEPTH_MAX} levels");
        let mut members = Vec::new();
        while !self.takes(close) {
            members.push(member(self)?);
            if !self.takes(',') {
                self.expect(close)?;
                break;
            }
        }
        self.depth -= 1;
        Ok(members)
    }

    fn word(&mut self, is_sign: impl Fn(char) -> bool) -> String {
        let text = self.rest.trim_start();
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !is_sign(c)).unwrap_or(text.len());
        self.rest = &text[end..];
        text[..end].to_owned()
    }

    fn takes(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Result<()> {
        if self.takes(sign) { Ok(()) } else { Err(self.unexpected(&format!("'{sign}'"))) }
    }

    fn unexpected(&self, wanted: &str) -> anyhow::Error {
        match self.rest.trim().chars().take(16).collect::<String>() {
            found if found.is_empty() => anyhow!("expected {wanted} at the end"),
            found => anyhow!("expected {wanted} before {found:?}"),
        }
    }
}
