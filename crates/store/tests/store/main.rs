//! The store, as a server, an owner and a tool that reads the database would see it.

#![cfg(test)]

mod accounts;
mod audit;
mod backups;
mod books;
mod deliveries;
mod files;
mod history;
mod imports;
mod items;
mod key_items;
mod migration;
mod model;
mod openings;
mod refs;
mod resets;
mod writer;
