//! Tells the two protocols apart, and finds where a message ends.

use std::str;

pub(super) const MAGIC: [u8; 2] = [0x73, 0x3a];
pub(super) const BLOCK_BYTES: usize = 256;
pub(super) const FRAME_BYTES_MAX: usize = 1024;
const HEADER_BYTES: usize = 4;

#[derive(Debug, PartialEq)]
pub(super) enum Message<'a> {
    /// One RSA block.
    V1(&'a [u8; BLOCK_BYTES]),
    /// The JSON of a frame.
    V2(&'a [u8]),
    V2TooLong,
}

/// The message that `received` starts with, or `None` until more has come.
pub(super) fn find(received: &[u8]) -> Option<Message<'_>> {
    let block = received.first_chunk();
    let (&[first, second, high, low], body) = received.split_first_chunk::<HEADER_BYTES>()?;
    let length = usize::from(u16::from_be_bytes([high, low]));

    // About one RSA block in 50,000 starts with the magic too, but it goes on as noise and not as text.
    let sample = &body[..body.len().min(length).min(BLOCK_BYTES - HEADER_BYTES)];
    if [first, second] != MAGIC || !starts_text(sample) {
        block.map(Message::V1)
    } else if HEADER_BYTES + length > FRAME_BYTES_MAX {
        block.map(|_| Message::V2TooLong)
    } else {
        body.get(..length).map(Message::V2)
    }
}

/// Whether `bytes` are UTF-8, allowing for a last character that is not complete yet.
fn starts_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::fuzz::{hostile, repeatable};

    fn frame(json: &str) -> Vec<u8> {
        [&MAGIC, &(json.len() as u16).to_be_bytes(), json.as_bytes()].concat()
    }

    #[test]
    fn a_block_that_starts_like_a_frame_is_still_v1() {
        let mut rng = StdRng::seed_from_u64(1);
        for length in [100_u16, 252, 253, 1020, 1021, u16::MAX] {
            let mut block: [u8; BLOCK_BYTES] = rng.random();
            block[..HEADER_BYTES].copy_from_slice([MAGIC, length.to_be_bytes()].as_flattened());
            assert!((0..BLOCK_BYTES).all(|cut| find(&block[..cut]).is_none()));
            assert_eq!(find(&block), Some(Message::V1(&block)));
        }
    }

    #[test]
    fn a_frame_is_v2_up_to_the_cap() {
        // The second is as long as a block, and the third has a character across a block's end.
        for json in ["{}".into(), "a".repeat(252), format!("a{}", "ñ".repeat(200)), "a".repeat(1020)] {
            let frame = frame(&json);
            assert!((0..frame.len()).all(|cut| find(&frame[..cut]).is_none()));
            assert_eq!(find(&frame), Some(Message::V2(json.as_bytes())));
        }
        assert_eq!(find(&frame(&"a".repeat(1021))), Some(Message::V2TooLong));
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn any_bytes_read_the_same_wherever_they_are_split(
            bytes in prop_oneof![hostile(frame("{\"ñ\":1}")), hostile(frame(&"añ".repeat(340)))],
            cut: Index,
        ) {
            let whole = find(&bytes);
            let early = find(&bytes[..cut.index(bytes.len() + 1)]);
            prop_assert!(early.is_none() || early == whole);
            prop_assert!(whole.is_some() || bytes.len() < FRAME_BYTES_MAX);
        }
    }
}
