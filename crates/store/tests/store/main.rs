//! The store, as a server, an owner and a tool that reads the database would see it.

#![cfg(test)]

mod access;
mod accounts;
mod audit;
mod backups;
mod books;
mod chargebacks;
mod choices;
mod clocks;
mod commands;
mod cooldowns;
mod crafting;
mod deliveries;
mod files;
mod grants;
mod helpdesk;
mod history;
mod imported_keys;
mod imports;
mod items;
mod key_items;
mod lost_files;
mod migration;
mod model;
mod money;
mod names;
mod offers;
mod open_all;
mod openings;
mod orders;
mod own_keys;
mod postgres;
mod refs;
mod released;
mod resets;
mod restores;
mod rules;
mod sending;
mod spool;
mod stowing;
mod support;
mod tokens;
mod transactions;
mod votes;
mod writer;
