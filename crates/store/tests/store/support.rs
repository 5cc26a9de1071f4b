//! Transfers, erasures and the sales report.

mod daily;
mod erase;
mod lifetime;
mod sales;
mod transfer;
