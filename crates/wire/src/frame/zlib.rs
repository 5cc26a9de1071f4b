//! Writes zlib streams (RFC 1950) whose first bytes are stored as they are, and whose others are deflated.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use flate2::{Compress, Compression, FlushCompress, Status};

/// Deflate, with a window of 32 KB.
const HEADER: [u8; 2] = [0x78, 0x01];
/// Where the stored bytes begin: after the header, the kind of their block, its length and that length inverted.
pub(crate) const STORED_AT: usize = HEADER.len() + 5;
const ADLER_MODULUS: usize = 65_521;

#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For what is sent once.
    Quick,
    Thorough,
}

thread_local! {
    static COMPRESSORS: RefCell<[Compress; 2]> =
        RefCell::new([Compression::fast(), Compression::default()].map(|level| Compress::new(level, false)));
}

/// Replaces `stream` with one that inflates to `plain`, of which the first `stored` bytes stay readable.
pub(crate) fn compress(plain: &[u8], stored: usize, effort: Effort, stream: &mut Vec<u8>) -> Result<()> {
    let (head, rest) = plain.split_at(stored);
    stream.clear();
    stream.extend(HEADER);
    let is_all_stored = !head.is_empty() && rest.is_empty();
    if !head.is_empty() {
        let length = u16::try_from(stored)?;
        // The lowest bit marks the last block.
        stream.push(is_all_stored.into());
        stream.extend([length, !length].map(u16::to_le_bytes).as_flattened());
        stream.extend_from_slice(head);
    }
    if !is_all_stored {
        deflate(rest, effort, stream)?;
    }
    stream.extend(adler2::adler32_slice(plain).to_be_bytes());
    Ok(())
}

fn deflate(plain: &[u8], effort: Effort, stream: &mut Vec<u8>) -> Result<()> {
    COMPRESSORS.with_borrow_mut(|compressors| {
        let (compressor, start) = (&mut compressors[effort as usize], stream.len());
        compressor.reset();
        // Bytes that do not compress grow by an eighth at most.
        stream.resize(start + plain.len() * 9 / 8 + 128, 0);
        let status = compressor.compress(plain, &mut stream[start..], FlushCompress::Finish)?;
        ensure!(status == Status::StreamEnd, "a packet that does not compress");
        stream.truncate(start + usize::try_from(compressor.total_out())?);
        Ok(())
    })
}

/// Corrects a stream's checksum after one byte of its text, `from_end` bytes before the end, has grown by `by`.
///
/// Adler-32 is the sum of the bytes, and the sum of that sum after each byte.
pub(crate) fn adjust(checksum: &mut [u8; 4], from_end: usize, by: u8) {
    let (halves, _) = checksum.as_chunks_mut();
    for (half, times) in halves.iter_mut().zip([from_end, 1]) {
        let sum = usize::from(u16::from_be_bytes(*half)) + usize::from(by) * times;
        *half = ((sum % ADLER_MODULUS) as u16).to_be_bytes();
    }
}
