//! The `:format` of a placeholder.

use super::values::Kind;
use crate::Value;
use crate::yaml::{parse_bool, parse_number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Comma,
    Compact,
    Percent,
    Upper,
    Lower,
    YesNo,
    Time,
    Fixed(usize),
    /// Two forms of a word, or three for Russian.
    Plural(Vec<String>),
}

impl Format {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "comma" => Self::Comma,
            "compact" => Self::Compact,
            "percent" => Self::Percent,
            "upper" => Self::Upper,
            "lower" => Self::Lower,
            "yesno" => Self::YesNo,
            "time" => Self::Time,
            "fixed1" => Self::Fixed(1),
            "fixed2" => Self::Fixed(2),
            _ => return None,
        })
    }

    /// A value that the format does not fit stays as it is.
    pub(super) fn apply(&self, value: &Value) -> Value {
        match (self, &value.0) {
            (_, Kind::Color(_)) => value.clone(),
            (Self::Upper, Kind::Styled(styled)) => styled.map_text(str::to_uppercase).into(),
            (Self::Lower, Kind::Styled(styled)) => styled.map_text(str::to_lowercase).into(),
            _ => self.apply_to_text(&value.to_string()).map_or_else(|| value.clone(), Value::from),
        }
    }

    fn apply_to_text(&self, text: &str) -> Option<String> {
        let number = parse_number(text);
        Some(match self {
            Self::Upper => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
            Self::YesNo => if parse_bool(text)? { "yes" } else { "no" }.to_owned(),
            Self::Comma => number.map(|_| with_commas(text.trim()))?,
            Self::Compact => compact(number?),
            Self::Percent => format!("{}%", rounded(number?, 2)),
            Self::Time => time(number?),
            Self::Fixed(decimals) => format!("{:.decimals$}", number?),
            Self::Plural(forms) => forms.get(plural_form(number, forms.len()))?.clone(),
        })
    }
}

/// Works on the digits, since a balance may be too large for a float to hold exactly.
fn with_commas(number: &str) -> String {
    let start = usize::from(number.starts_with(['-', '+']));
    let digits = number[start..].bytes().take_while(u8::is_ascii_digit).count();
    let mut grouped = String::new();
    for (at, c) in number.char_indices() {
        if at > start && at < start + digits && (start + digits - at).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(c);
    }
    grouped
}

fn compact(mut number: f64) -> String {
    let mut suffix = "";
    for larger in ["K", "M", "B", "T"] {
        if number.abs() >= 999.95 {
            (number, suffix) = (number / 1000.0, larger);
        }
    }
    rounded(number, 1) + suffix
}

fn rounded(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn time(seconds: f64) -> String {
    let total = seconds.round() as u64;
    let parts = [(total / 86_400, 'd'), (total / 3600 % 24, 'h'), (total / 60 % 60, 'm'), (total % 60, 's')];
    let shown: Vec<_> =
        parts.iter().filter(|(count, _)| *count > 0).map(|(count, unit)| format!("{count}{unit}")).collect();
    if shown.is_empty() { "0s".to_owned() } else { shown.join(" ") }
}

fn plural_form(number: Option<f64>, forms: usize) -> usize {
    let whole = number.filter(|number| number.fract() == 0.0).map(|number| number.abs() as u64);
    match (forms, whole) {
        (2, _) => usize::from(whole != Some(1)),
        (_, None) => 1,
        (_, Some(count)) => match (count % 100, count % 10) {
            (11..=14, _) => 2,
            (_, 1) => 0,
            (_, 2..=4) => 1,
            _ => 2,
        },
    }
}
