//! NBT as a command spells it. Valence's writer knows no version, and leaves some strings without quotes that
//! need them.

use anyhow::{Result, ensure};
use keyfall_anvil::elements;
use valence_nbt::{Compound, List, Value};

use super::ServerVersion;

pub(super) fn write(value: &Value, version: ServerVersion) -> Result<String> {
    Ok(match value {
        Value::Byte(number) => format!("{number}b"),
        Value::Short(number) => format!("{number}s"),
        Value::Int(number) => number.to_string(),
        Value::Long(number) => format!("{number}L"),
        Value::Float(number) => finite(number.is_finite(), format!("{number}f"))?,
        Value::Double(number) if number.fract() == 0.0 => format!("{number}d"),
        Value::Double(number) => finite(number.is_finite(), number.to_string())?,
        Value::ByteArray(numbers) => array('B', numbers.iter().map(|number| format!("{number}b"))),
        Value::IntArray(numbers) => array('I', numbers.iter().map(i32::to_string)),
        Value::LongArray(numbers) => array('L', numbers.iter().map(|number| format!("{number}L"))),
        Value::String(text) => string(text, version)?,
        Value::List(members) => list(members, version)?,
        Value::Compound(fields) => compound(fields, version)?,
    })
}

pub(super) fn compound(fields: &Compound, version: ServerVersion) -> Result<String> {
    let mut written = Vec::new();
    for (key, value) in fields {
        ensure!(!key.is_empty(), "a command cannot hold a field without a name");
        written.push(format!("{}:{}", string(key, version)?, write(value, version)?));
    }
    written.sort();
    Ok(format!("{{{}}}", written.join(",")))
}

/// Whether a character would break the line, or be taken for something other than text on the way.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn finite(is_finite: bool, written: String) -> Result<String> {
    ensure!(is_finite, "a command cannot hold the number {written}");
    Ok(written)
}

fn array(kind: char, numbers: impl Iterator<Item = String>) -> String {
    format!("[{kind};{}]", numbers.collect::<Vec<_>>().join(","))
}

fn list(list: &List, version: ServerVersion) -> Result<String> {
    fn values<T: Clone + Into<Value>>(members: &[T]) -> Vec<Value> {
        members.iter().cloned().map(Into::into).collect()
    }
    let members = match list {
        List::Short(members) => values(members),
        List::Long(members) => values(members),
        List::ByteArray(members) => values(members),
        List::IntArray(members) => values(members),
        List::LongArray(members) => values(members),
        _ => elements(list),
    };
    let is_mixed = members.windows(2).any(|pair| pair[0].tag() != pair[1].tag());
    ensure!(
        !is_mixed || version >= ServerVersion::NBT_TEXT,
        "a list cannot mix types in Minecraft {version}"
    );
    let written = members.iter().map(|member| write(member, version)).collect::<Result<Vec<_>>>()?;
    Ok(format!("[{}]", written.join(",")))
}

fn string(text: &str, version: ServerVersion) -> Result<String> {
    if is_word(text) {
        return Ok(text.to_owned());
    }
    let has_escapes = version >= ServerVersion::NBT_TEXT;
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    let mut written = String::from(quote);
    for c in text.chars() {
        match c {
            _ if c == quote || c == '\\' => written.extend(['\\', c]),
            _ if is_unprintable(c) => {
                ensure!(
                    has_escapes,
                    "a command of Minecraft {version} can hold {c:?} only in a name or lore"
                );
                written += &format!("\\u{:04x}", u32::from(c));
            }
            // Paper splits a command at its spaces, and joins the words again with one.
            ' ' if has_escapes && written.ends_with(' ') => written += "\\s",
            _ => written.push(c),
        }
    }
    written.push(quote);
    Ok(written)
}

/// Whether every version reads it as this string without quotes.
fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.+".contains(c))
        && !["true", "false"].iter().any(|flag| text.eq_ignore_ascii_case(flag))
}
