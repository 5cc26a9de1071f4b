//! Lists that are read one screen at a time.

use serde::{Deserialize, Serialize};

pub(crate) const ITEMS: u8 = 10;

/// How many items to fetch for a page: one more than it shows, to learn whether another follows.
pub(crate) const FETCH: u8 = ITEMS + 1;

/// Up to ten items of a list. Pages are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<T> {
    /// The items on this page.
    pub items: Vec<T>,
    /// Whether there is a page after it.
    pub more: bool,
}

impl<T> Page<T> {
    pub(crate) fn of(mut fetched: Vec<T>) -> Self {
        let more = fetched.len() > ITEMS.into();
        fetched.truncate(ITEMS.into());
        Self { items: fetched, more }
    }
}

/// How many items come before a page.
pub(crate) fn offset(page: u32) -> i64 {
    i64::from(page) * i64::from(ITEMS)
}
