//! Transfers, erasures and the sales report.

mod erase;
mod lifetime;
mod sales;
mod transfer;
