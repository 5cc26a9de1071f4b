//! A number or switch of an item that may be a placeholder.

use crate::{Node, Pattern, Values};

#[derive(Clone, Debug)]
pub(super) enum Setting<T> {
    Fixed(Option<T>),
    Bound(Pattern),
}

impl<T: Copy> Setting<T> {
    pub(super) fn read<'a>(node: &Node<'a>, fixed: impl FnOnce(&Node<'a>) -> Option<T>) -> Self {
        let is_scalar = !node.is_map() && !node.is_list();
        match is_scalar.then(|| node.text()).flatten().map(Pattern::parse) {
            Some(pattern) if !pattern.is_constant() => Self::Bound(pattern),
            _ => Self::Fixed(fixed(node)),
        }
    }

    pub(super) fn get(&self, values: &Values, parse: fn(&str) -> Option<T>) -> Option<T> {
        match self {
            Self::Fixed(value) => *value,
            Self::Bound(pattern) => parse(&pattern.expand(values)),
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        !matches!(self, Self::Bound(_))
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        matches!(self, Self::Bound(pattern) if pattern.uses(name))
    }
}
