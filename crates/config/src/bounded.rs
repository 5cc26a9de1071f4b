//! Reads a file that may be of any size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::FILE_BYTES_MAX;

/// Reads one byte past the limit, which is enough for the parser to refuse the file by its size.
#[doc(hidden)]
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
