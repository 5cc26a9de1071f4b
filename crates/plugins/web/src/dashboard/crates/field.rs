//! One input of the editor: how a value of the file reads in it, and what is written for what was typed.

use keyfall_config::{Yaml, parse_bool};
use maud::{Markup, html};

/// Where a value is written.
#[derive(Clone, PartialEq)]
pub(super) struct Place {
    /// An index into the draft's files.
    pub(super) file: usize,
    pub(super) keys: Vec<String>,
}

impl Place {
    /// In the crate's first file, by keys with dots between them.
    pub(super) fn of(path: &str) -> Self {
        Self { file: 0, keys: path.split('.').map(str::to_owned).collect() }
    }

    pub(super) fn at(&self, key: &str) -> Self {
        Self { file: self.file, keys: [&self.keys[..], &[key.to_owned()]].concat() }
    }

    pub(super) fn steps(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).collect()
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.file == other.file && self.keys.starts_with(&other.keys)
    }

    /// What a form calls it. Names are only compared, never taken apart.
    pub(super) fn name(&self) -> String {
        let keys = self.keys.join("/");
        if self.file == 0 { keys } else { format!("{}/{keys}", self.file) }
    }
}

#[derive(Clone)]
pub(super) enum Kind {
    Text,
    Number,
    /// A list with an entry on each line.
    Lines,
    /// As `Lines`, where an empty one counts.
    Lore,
    /// `50`, or `50 gems`.
    Money,
    /// `emotes 1, vote 2`.
    Amounts,
    /// Values with their labels.
    Choice(Vec<(String, String)>),
}

impl Kind {
    /// `None` for a value that this kind of input would distort.
    pub(super) fn read(&self, value: &Yaml) -> Option<String> {
        let line = |value: &Yaml| match value {
            Yaml::Text(text) if !text.contains(['\r', '\n']) => Some(text.clone()),
            Yaml::Integer(number) => Some(number.to_string()),
            Yaml::Number(number) => Some(number.to_string()),
            _ => None,
        };
        match (self, value) {
            (Self::Lines | Self::Lore, Yaml::List(items)) => {
                Some(items.iter().map(line).collect::<Option<Vec<_>>>()?.join("\n"))
            }
            (Self::Lore, Yaml::Text(text)) => Some(text.clone()),
            (Self::Money, Yaml::Map(entries)) if entries.len() == 2 => {
                Some(format!("{} {}", line(value.get("amount")?)?, line(value.get("currency")?)?))
            }
            (Self::Amounts, Yaml::Map(entries)) => {
                let pair = |(id, amount): &(String, Yaml)| Some(format!("{id} {}", line(amount)?));
                Some(entries.iter().map(pair).collect::<Option<Vec<_>>>()?.join(", "))
            }
            (Self::Choice(choices), _) => {
                let written = line(value)?;
                let is_meant = |known: &&String| {
                    known.eq_ignore_ascii_case(written.trim())
                        || parse_bool(&written).is_some_and(|switch| **known == switch.to_string())
                };
                Some(choices.iter().map(|(known, _)| known).find(is_meant).unwrap_or(&written).clone())
            }
            _ => line(value),
        }
    }

    /// `None` removes the key. What makes no sense is written too, so that the check can say why.
    pub(super) fn write(&self, typed: &str) -> Option<Yaml> {
        let words = Some(typed.trim()).filter(|words| !words.is_empty())?;
        Some(match self {
            Self::Text => typed.into(),
            Self::Number => scalar(words),
            Self::Choice(_) => words.parse::<bool>().map_or_else(|_| words.into(), Yaml::from),
            Self::Lines => Vec::from_iter(words.lines().map(str::trim).filter(|it| !it.is_empty())).into(),
            Self::Lore => Vec::from_iter(typed.lines()).into(),
            Self::Money => match words.rsplit_once(' ') {
                Some((amount, currency)) if currency.starts_with(char::is_alphabetic) => {
                    Yaml::map([("amount", scalar(amount.trim())), ("currency", currency.into())])
                }
                _ => scalar(words),
            },
            Self::Amounts => {
                Yaml::map(words.split(',').map(str::trim).filter(|it| !it.is_empty()).map(|pair| {
                    let (id, amount) = pair.rsplit_once(' ').unwrap_or((pair, "1"));
                    (id.trim_end_matches([':', ' ']), scalar(amount))
                }))
            }
        })
    }
}

/// A number if that reads back the same, and else text.
pub(super) fn scalar(text: &str) -> Yaml {
    let plain = text.strip_suffix(".0").unwrap_or(text);
    match (plain.parse::<i64>(), plain.parse::<f64>()) {
        (Ok(number), _) if number.to_string() == plain => number.into(),
        (_, Ok(number)) if number.is_finite() && number.to_string() == plain => number.into(),
        _ => text.into(),
    }
}

pub(super) struct Field {
    pub(super) place: Place,
    pub(super) label: &'static str,
    pub(super) kind: Kind,
    /// `None` if only the YAML tab can change it.
    pub(super) value: Option<String>,
    pub(super) hint: &'static str,
}

impl Field {
    /// An example, or what applies while it is empty.
    pub(super) fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// What it shows while the file says nothing.
    pub(super) fn or(self, default: &str) -> Self {
        Self { value: self.value.map(|it| if it.is_empty() { default.to_owned() } else { it }), ..self }
    }

    /// `typed` is what a refused form held.
    pub(super) fn show(&self, typed: Option<&String>) -> Markup {
        let (name, is_long) = (self.place.name(), matches!(self.kind, Kind::Lines | Kind::Lore));
        html! {
            label.long[is_long] {
                span { (self.label) }
                @match (self.value.as_ref().map(|value| typed.unwrap_or(value)), &self.kind) {
                    (None, _) => { input disabled value="See the YAML tab"; },
                    (Some(value), Kind::Choice(choices)) => select name=(name) {
                        @if choices.iter().all(|(known, _)| known != value) { option value=(value) selected { (value) } }
                        @for (known, label) in choices { option value=(known) selected[known == value] { (label) } }
                    },
                    // A browser drops the first line break.
                    (Some(value), Kind::Lines | Kind::Lore) => {
                        textarea name=(name) rows=(value.lines().count().clamp(2, 8)) placeholder=(self.hint) spellcheck="false" { "\n" (value) }
                    },
                    (Some(value), kind) => {
                        input name=(name) value=(value) placeholder=(self.hint) inputmode=[matches!(kind, Kind::Number).then_some("decimal")] spellcheck="false";
                    },
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_reads_back_the_same() {
        let cases = [
            (Kind::Number, "0.25"),
            (Kind::Number, "1,5"),
            (Kind::Number, "007"),
            (Kind::Money, "50 gems"),
            (Kind::Money, "1 000"),
            (Kind::Amounts, "emotes 1, minecraft:mending 2"),
            (Kind::Lore, "\n<b>a: #b\n\nc"),
        ];
        for (kind, typed) in cases {
            assert_eq!(kind.read(&kind.write(typed).unwrap()).as_deref(), Some(typed));
        }
        assert_eq!(Kind::Text.write(" "), None);
    }

    #[test]
    fn a_value_that_an_input_would_distort_is_not_offered() {
        assert_eq!(Kind::Money.read(&vec![5, 6].into()), None);
        assert_eq!(Kind::Text.read(&"a\nb".into()), None);
        assert_eq!(Kind::Lines.read(&Yaml::List(vec![Yaml::map([("a", 1.into())])])), None);
    }
}
