//! YAML files: from bytes to a tree that knows its lines, and back for edits.
//!
//! `encoding` makes text of the bytes. `parser` reads its values and `outline` their positions, and
//! `tree` joins the two. Readers walk the tree through a [`Node`]. `edit` decides what a file is to hold, `splice`
//! what to rewrite for that, and `draft` does it.

mod atomic;
mod data;
mod document;
mod draft;
mod duration;
mod edit;
mod encoding;
mod hints;
mod node;
mod outline;
mod parser;
mod reword;
mod scalars;
mod slips;
mod source;
mod splice;
mod tree;
mod unfold;

use std::ops::Range;

pub use atomic::write_atomically;
pub use data::Yaml;
pub use document::{Context, Document};
pub(crate) use duration::TICK;
pub use duration::parse_duration;
pub use edit::{Edit, EditError, edit_yaml};
pub use encoding::{decode, decode_text, encode_like};
pub use node::Node;
pub(crate) use scalars::parse_integer;
pub use scalars::{parse_bool, parse_number};

use crate::report::Severity;

/// The largest file that is read, in bytes.
pub const FILE_BYTES_MAX: usize = 2 * 1024 * 1024;
/// How deep maps and lists may nest.
const DEPTH_MAX: usize = 64;

/// A range of bytes in the decoded text.
type Span = Range<usize>;

/// Something wrong with the text, found before any reader sees it.
#[derive(Debug)]
struct Problem {
    severity: Severity,
    span: Span,
    message: String,
}

impl Problem {
    fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into() }
    }

    fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, span, message: message.into() }
    }

    fn too_deep(at: usize) -> Self {
        Self::error(at..at, format!("lists and keys nest more than {DEPTH_MAX} deep; flatten them"))
    }
}
