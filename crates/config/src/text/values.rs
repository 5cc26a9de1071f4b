//! What placeholders stand for.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::{Picture, Rgb, Styled};

/// Named values for the placeholders of a text. A name is given without its `%` signs.
///
/// A menu puts each row's values over those of its page, so they are kept in layers that clones share.
#[derive(Clone, Debug, Default)]
pub struct Values(SmallVec<[Arc<Layer>; 4]>);

type Layer = Vec<(Cow<'static, str>, Value)>;

/// How many values a layer usually holds at most.
const LAYER_VALUES: usize = 8;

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
        let (name, value) = (name.into(), value.into());
        let Some(top) = self.0.last_mut().and_then(Arc::get_mut) else {
            let mut layer = Vec::with_capacity(LAYER_VALUES);
            layer.push((name, value));
            return self.0.push(Arc::new(layer));
        };
        match top.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => top.push((name, value)),
        }
    }

    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.entries().rfind(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The value of that name, if it is a whole number that is not negative.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.get(name)?.to_string().parse().ok()
    }

    /// Adds all of `later`, which replace the values of the same names.
    pub fn extend(&mut self, later: &Values) {
        self.0.extend(later.0.iter().cloned());
    }

    /// From the bottom layer up, with those that a later one has replaced.
    fn entries(&self) -> impl DoubleEndedIterator<Item = &(Cow<'static, str>, Value)> {
        self.0.iter().flat_map(|layer| layer.iter())
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        let mut all = self.entries().chain(other.entries());
        self.0 == other.0 || all.rfind(|(name, _)| self.get(name) != other.get(name)).is_none()
    }
}

impl Eq for Values {}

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
    /// What it reads as, and its look.
    Item(Arc<(String, Picture)>),
}

impl Value {
    /// Reads as `material`. An item whose `material` is this value alone takes the whole of `picture`.
    pub fn item(material: &str, picture: Picture) -> Self {
        Self(Kind::Item(Arc::new((material.to_owned(), picture))))
    }

    pub(super) fn is_empty(&self) -> bool {
        match &self.0 {
            Kind::Text(text) => text.is_empty(),
            Kind::Styled(styled) => styled.is_empty(),
            Kind::Color(_) | Kind::Item(_) => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Text(text) => f.write_str(text),
            Kind::Styled(styled) => f.write_str(&styled.plain()),
            Kind::Color(color) => color.fmt(f),
            Kind::Item(item) => f.write_str(&item.0),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_value_wins_and_no_clone_sees_it() {
        let page = Values::new().with("a", 1).with("b", 1);
        let mut row = page.clone().with("a", 2);
        row.extend(&Values::new().with("b", 3).with("b", 4));
        assert_eq!(row, Values::new().with("b", 4).with("a", 2));
        assert_eq!([page.index("a"), row.index("a"), row.index("b")], [Some(1), Some(2), Some(4)]);
        assert_ne!(page, page.clone().with("c", 1));
    }
}
