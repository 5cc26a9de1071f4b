//! Figures for Prometheus, and a health check for whatever restarts the server.

mod figures;
mod http;

pub use self::figures::Metrics;
pub use self::http::serve;
