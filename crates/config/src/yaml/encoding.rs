//! Turns a file's bytes into text. They are UTF-8, unless a byte order mark says that they are UTF-16.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::FILE_BYTES_MAX;
use crate::Report;

/// The text of a file of any size, or the reason why its bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    // UTF-16 without its mark passes for UTF-8 that is full of zeros.
    let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) else {
        return Ok(text);
    };
    let line = text[..at].split('\n').count();
    Err(format!("line {line} is not valid {} text; save the file as UTF-8", encoding.name()))
}

/// The text of a file of up to [`FILE_BYTES_MAX`]. Bytes that are not text are reported under `path`.
pub fn decode_text(path: &str, bytes: &[u8], report: &Report) -> Option<String> {
    decode_bounded(bytes).map_err(|reason| report.error(path, reason)).ok()
}

pub(super) fn decode_bounded(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > FILE_BYTES_MAX {
        return Err(format!("the file is larger than {} MiB; split it", FILE_BYTES_MAX >> 20));
    }
    decode(bytes).map(Cow::into_owned)
}

/// The bytes of `text`, with the byte order mark of `original` and in the encoding that it names.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.as_bytes());
    }
    bytes
}
