//! The tokens of the HTTP API.
