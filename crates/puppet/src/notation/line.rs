//! One entry of `effects`, taken apart.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use keyfall_config::{Context, Node, parse_bool, quoted, suggest};

use super::{fold, number};

const LINE_BYTES_MAX: usize = 16 * 1024;

/// A line's readers warn at the line, and give `None` for what is absent or unreadable.
pub(crate) struct Line<'a> {
    node: Node<'a>,
    /// In upper case, without its brackets.
    pub(crate) token: String,
    /// What stands between the semicolons.
    fields: Vec<String>,
    asked: RefCell<Asked>,
}

#[derive(Default)]
struct Asked {
    keys: Vec<&'static str>,
    places: usize,
}

impl<'a> Line<'a> {
    pub(crate) fn read(node: &Node<'a>) -> Option<Self> {
        let text = node.string().filter(|text| !text.trim().is_empty())?;
        if text.len() > LINE_BYTES_MAX {
            node.warn(format!("this line is longer than {LINE_BYTES_MAX} bytes, so it is skipped"));
            return None;
        }
        let Some((token, rest)) = text.trim().strip_prefix('[').and_then(|text| text.split_once(']')) else {
            node.warn(format!("{} is skipped; start it with a token such as [RAGDOLL]", quoted(&text)));
            return None;
        };
        Some(Self {
            node: node.clone(),
            token: token.trim().to_uppercase(),
            fields: rest.split(';').map(|field| field.trim().to_owned()).collect(),
            asked: RefCell::default(),
        })
    }

    pub(crate) fn context(&self) -> &'a Context {
        self.node.context()
    }

    /// The message is only made while the report has room, since suggestions are costly.
    pub(crate) fn warn(&self, message: impl FnOnce() -> String) {
        self.node.warn_with(message);
    }

    /// The field at `place`, unless it is a `key:value`.
    pub(crate) fn positional(&self, place: usize) -> Option<&str> {
        let mut asked = self.asked.borrow_mut();
        asked.places = asked.places.max(place + 1);
        let field = self.fields.get(place)?;
        (!field.is_empty() && key_value(field).is_none()).then_some(field)
    }

    pub(crate) fn text(&self, key: &'static str) -> Option<&str> {
        self.asked.borrow_mut().keys.push(key);
        let pairs = self.fields.iter().filter_map(|field| key_value(field));
        let mut values = pairs.filter(|(written, _)| written == key).map(|(_, value)| value);
        let last = values.next_back();
        if values.next().is_some() {
            self.warn(|| format!("\"{key}\" is written twice, and only the last counts; remove one"));
        }
        last
    }

    /// The value of `key`, read by `parse`. `expected` completes "must be ...".
    pub(crate) fn parsed<T>(
        &self,
        key: &'static str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.text(key)?;
        let value = parse(text);
        if value.is_none() {
            self.warn(|| format!("\"{key}\" must be {expected}, so {} is ignored", quoted(text)));
        }
        value
    }

    pub(crate) fn flag(&self, key: &'static str) -> bool {
        self.parsed(key, "true or false", parse_bool).unwrap_or(false)
    }

    pub(crate) fn number(&self, key: &'static str, range: RangeInclusive<f32>) -> Option<f32> {
        self.number_in(key, self.text(key)?, range)
    }

    /// Reads `text` as a number, which is brought into `range`. Warnings call it `name`.
    pub(crate) fn number_in(&self, name: &str, text: &str, range: RangeInclusive<f32>) -> Option<f32> {
        let Some(number) = number(text) else {
            self.warn(|| format!("\"{name}\" must be a number such as 0.5, so {} is ignored", quoted(text)));
            return None;
        };
        let (min, max) = range.into_inner();
        let clamped = number.clamp(min, max);
        if clamped != number {
            self.warn(|| format!("\"{name}\" must be from {min} to {max}; it is read as {clamped}"));
        }
        Some(clamped)
    }

    /// Three numbers, or one that stands for all three.
    pub(crate) fn triple(&self, key: &'static str, range: RangeInclusive<f32>) -> Option<[f32; 3]> {
        let read = |text| self.number_in(key, text, range.clone());
        match self.text(key)?.split(',').collect::<Vec<_>>()[..] {
            [all] => Some([read(all)?; 3]),
            [x, y, z] => Some([read(x)?, read(y)?, read(z)?]),
            _ => {
                self.warn(|| format!("\"{key}\" is ignored; write one number, or three as in 0,1.5,0"));
                None
            }
        }
    }

    /// Warns of each field that no reader asked for.
    pub(crate) fn finish(&self) {
        let (asked, token) = (self.asked.borrow(), &self.token);
        for (place, field) in self.fields.iter().enumerate() {
            match key_value(field) {
                Some((key, _)) if asked.keys.contains(&key.as_str()) => {}
                Some((key, _)) => self.warn(|| {
                    let hint = suggest(&key, asked.keys.iter().copied());
                    format!(
                        "{} is not supported on this [{token}] line, so it is ignored{hint}",
                        quoted(&key)
                    )
                }),
                None if field.is_empty() || place < asked.places => {}
                None => self.warn(|| format!("{} is ignored; write it as key:value", quoted(field))),
            }
        }
    }
}

fn key_value(field: &str) -> Option<(String, &str)> {
    let (key, value) = field.split_once(':')?;
    Some((fold(key), value.trim())).filter(|(key, _)| key != "minecraft")
}
