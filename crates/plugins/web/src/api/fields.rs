//! The values that a client sends. Each takes exactly what its schema describes, and says why it refuses the rest.

use keyfall_core::{Keys, Money};
use keyfall_store::{Bookmark, PlayerId};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{IntoParams, PartialSchema, ToSchema};

/// As for the commands.
const KEYS_AT_ONCE_MAX: u32 = 100_000;
const WHOLE_MONEY_MAX: u64 = 999_999_999_999;
const UUID_CHARS_MAX: usize = 36;
const REF_SIGNS: &str = "_.:/@#+=-";

/// Gives a type a schema that is written as JSON.
macro_rules! schema {
    ($name:ident, $($json:tt)+) => {
        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                serde_json::from_value(json!($($json)+)).expect("the schema is well formed")
            }
        }

        impl ToSchema for $name {}
    };
}

#[derive(IntoParams)]
#[into_params(names("player"), parameter_in = Path)]
pub(super) struct Player(
    /// A name in any letter case, or a UUID with or without dashes.
    #[param(
        value_type = String,
        example = "Alex",
        pattern = "^([.*+!~-]?[A-Za-z0-9_]{1,16}|[0-9A-Fa-f]{32}|[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})$"
    )]
    pub(super) PlayerId,
);

impl TryFrom<String> for Player {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse() {
            Ok(player) if text.len() <= UUID_CHARS_MAX => Ok(Self(player)),
            Ok(_) => Err("write the UUID with nothing around it".into()),
            Err(why) => Err(format!("the player is neither a UUID nor a name: {why}")),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct KeyAmount(pub(super) Keys);

schema!(KeyAmount, {
    "description": "How many keys.",
    "type": "integer", "minimum": 1, "maximum": KEYS_AT_ONCE_MAX, "examples": [3],
});

impl TryFrom<Value> for KeyAmount {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let keys = whole(&value, KEYS_AT_ONCE_MAX.into()).and_then(|count| Keys::new(count.try_into().ok()?));
        keys.map(Self).ok_or_else(|| format!("it must be a whole number from 1 to {KEYS_AT_ONCE_MAX}"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct MoneyAmount(pub(super) Money);

schema!(MoneyAmount, {
    "description": "How much money: a whole number, or text with up to two decimals, which JSON cannot round.",
    "oneOf": [
        { "type": "integer", "minimum": 1, "maximum": WHOLE_MONEY_MAX, "examples": [500] },
        {
            "type": "string",
            "pattern": r"^([1-9][0-9]{0,11}(\.[0-9]{1,2})?|0\.(0[1-9]|[1-9][0-9]?))$",
            "examples": ["12.50"],
        },
    ],
});

impl TryFrom<Value> for MoneyAmount {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let money = match &value {
            Value::String(text) => decimal(text),
            number => whole(number, WHOLE_MONEY_MAX).and_then(|whole| Money::from_hundredths(whole * 100)),
        };
        money.map(Self).ok_or_else(|| {
            format!("it must be from 0.01 to {WHOLE_MONEY_MAX}.99: a whole number, or text such as \"12.50\"")
        })
    }
}

/// From 1 to `most`. Many languages write 3 as `3.0`, and JSON Schema counts that as whole.
fn whole(value: &Value, most: u64) -> Option<u64> {
    let number = value.as_f64()?;
    (number.fract() == 0.0 && (1.0..=most as f64).contains(&number)).then_some(number as u64)
}

/// Stricter than a command, which also takes `1.5k` and `1,500`: a program that sends those has a bug.
fn decimal(text: &str) -> Option<Money> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_plain =
        is_digits(whole, 12) && is_digits(fraction, 2) && (whole == "0" || !whole.starts_with('0'));
    text.parse().ok().filter(|&money| is_plain && money > Money::ZERO)
}

fn is_digits(text: &str, most: usize) -> bool {
    (1..=most).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Has no brackets and no `%`, so a placeholder that a shop failed to fill in is not taken for every order's ref.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Ref(pub(super) keyfall_store::Ref);

schema!(Ref, {
    "description": "Your own id for this change, such as an order's. A change is applied once for each ref, for ever.",
    "type": "string", "pattern": format!("^[A-Za-z0-9{REF_SIGNS}]{{1,64}}$"), "examples": ["shop-1042"],
});

impl TryFrom<String> for Ref {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || REF_SIGNS.contains(c));
        let reference = text.parse().ok().filter(|_| is_plain);
        reference.map(Self).ok_or_else(|| format!("it must be 1 to 64 letters, digits or any of {REF_SIGNS}"))
    }
}

/// A [`Bookmark`] in a form that fits a URL.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Cursor(pub(super) Bookmark);

impl Cursor {
    pub(super) fn text(bookmark: Bookmark) -> String {
        let fields = json!(bookmark);
        format!("{}-{}", fields["entry"], fields["event"])
    }
}

impl TryFrom<String> for Cursor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = |text: &str, digits| text.parse::<u64>().ok().filter(|_| is_digits(text, digits));
        let read = || {
            let (entry, event) = text.split_once('-')?;
            serde_json::from_value(json!({ "entry": number(entry, 18)?, "event": number(event, 9)? })).ok()
        };
        read().map(Self).ok_or("it must be the `next` of an earlier page")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn money(value: Value) -> Option<u64> {
        MoneyAmount::try_from(value).ok().map(|amount| amount.0.hundredths())
    }

    #[test]
    fn money_is_never_rounded_or_guessed() {
        assert_eq!([json!(5), json!("0.01"), json!("12.5")].map(money), [Some(500), Some(1), Some(1250)]);
        assert_eq!(money(json!("999999999999.99")), Some(Money::MAX.hundredths() - 1));
        for text in ["0", "0.00", "-1", "1.005", "1.", ".5", "01", "1k", "1,500", " 1", "1000000000000"] {
            assert_eq!(money(json!(text)), None, "{text}");
        }
        assert_eq!([json!(0), json!(12.5), json!(1e12), json!(null)].map(money), [None; 4]);
    }

    #[test]
    fn keys_are_whole_and_in_range() {
        let keys = |value| KeyAmount::try_from(value).ok().map(|amount| amount.0.get());
        assert_eq!([json!(1), json!(3.0), json!(100_000)].map(keys), [Some(1), Some(3), Some(100_000)]);
        assert_eq!([json!(0), json!(-1), json!(1.5), json!("1"), json!(100_001)].map(keys), [None; 5]);
    }

    #[test]
    fn a_placeholder_is_no_ref() {
        assert!(Ref::try_from("shop:1042/2".to_owned()).is_ok());
        for text in ["", "{id}", "order-%id%", "a b", &"a".repeat(65)] {
            assert!(Ref::try_from(text.to_owned()).is_err(), "{text}");
        }
    }

    #[test]
    fn a_cursor_reads_back_as_it_was_written() {
        assert_eq!(Cursor::text(Cursor::try_from("1042-3".to_owned()).unwrap().0), "1042-3");
        for text in ["", "1042", "+1-0", "9223372036854775807-0"] {
            assert!(Cursor::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
