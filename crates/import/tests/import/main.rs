//! Other plugins' files, as owners have them.

#![cfg(test)]

mod crazycrates;
mod excellentcrates;
mod exylia;
mod old_items;
