//! What placeholders stand for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::{Rgb, Styled};

/// Named values for the placeholders of a text. A name is given without its `%` signs.
///
/// Clones share their values until one of them is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values(Arc<BTreeMap<Cow<'static, str>, Value>>);

impl Values {
    /// No values.
    pub fn new() -> Self {
        Self::default()
    }

    /// These values, and one more.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    /// Adds a value, or replaces the one of that name.
    pub fn set(&mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) {
        Arc::make_mut(&mut self.0).insert(name.into(), value.into());
    }

    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The value of that name, if it is a whole number that is not negative.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.get(name)?.to_string().parse().ok()
    }

    /// Adds all of `later`, which replace the values of the same names.
    pub fn extend(&mut self, later: &Values) {
        later.0.iter().for_each(|(name, value)| self.set(name.clone(), value.clone()));
    }
}

/// One value, cheap to clone. It displays as plain text.
///
/// Strings, numbers and booleans are shown as they are. [`Styled`] text keeps its own style and takes the
/// rest from the text around it. An [`Rgb`] colours the text after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Text(Arc<str>),
    Styled(Arc<Styled>),
    Color(Rgb),
}

impl Value {
    pub(super) fn is_empty(&self) -> bool {
        match &self.0 {
            Kind::Text(text) => text.is_empty(),
            Kind::Styled(styled) => styled.is_empty(),
            Kind::Color(_) => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Text(text) => f.write_str(text),
            Kind::Styled(styled) => f.write_str(&styled.plain()),
            Kind::Color(color) => color.fmt(f),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self(Kind::Text(text.into()))
    }
}

impl From<Styled> for Value {
    fn from(styled: Styled) -> Self {
        Self(Kind::Styled(Arc::new(styled)))
    }
}

impl From<Rgb> for Value {
    fn from(color: Rgb) -> Self {
        Self(Kind::Color(color))
    }
}

macro_rules! shown_as_displayed {
    ($($type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                value.to_string().as_str().into()
            }
        }
    )*};
}

shown_as_displayed!(String, &String, i32, i64, u32, u64, usize, bool);
