//! The store, as a server, an owner and a tool that reads the database would see it.

#![cfg(test)]

mod accounts;
mod audit;
mod books;
mod files;
mod model;
mod openings;
mod writer;
