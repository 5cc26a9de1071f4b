//! RCON's bytes: a little-endian length, id and type, then a body and two zero bytes.

use std::iter;

pub(crate) const BODY_BYTES_MAX: usize = 1446;
/// What the length counts besides the body: the id, the type and the zeros.
const OVERHEAD: usize = 10;
/// Where a vanilla server cuts its replies.
const REPLY_CHARS_MAX: usize = 4096;
/// Keeps a whole packet within 4,096 bytes. mcrcon refuses a longer one, and Tebex reads no more at once.
const OUTPUT_BYTES_MAX: usize = 4096 - size_of::<i32>() - OVERHEAD;

pub(crate) const LOGIN: i32 = 3;
pub(crate) const COMMAND: i32 = 2;
pub(crate) const LOGIN_RESULT: i32 = 2;
pub(crate) const OUTPUT: i32 = 0;

#[derive(Debug, PartialEq)]
pub(crate) struct Packet {
    pub(crate) id: i32,
    pub(crate) kind: i32,
    pub(crate) body: Vec<u8>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a packet length of {claimed} is not between {OVERHEAD} and {max}")]
pub(crate) struct BadLength {
    claimed: i32,
    max: usize,
}

/// Takes a client's first packet out of `received`, if all of it is there.
pub(super) fn take(received: &mut Vec<u8>) -> Result<Option<Packet>, BadLength> {
    take_up_to(received, OVERHEAD + BODY_BYTES_MAX)
}

/// As [`take`], for what a server sends.
pub(crate) fn take_reply(received: &mut Vec<u8>) -> Result<Option<Packet>, BadLength> {
    take_up_to(received, OVERHEAD + REPLY_CHARS_MAX * char::MAX_LEN_UTF8)
}

fn take_up_to(received: &mut Vec<u8>, max: usize) -> Result<Option<Packet>, BadLength> {
    let (words, _) = received.as_chunks();
    let Some(claimed) = words.first().copied().map(i32::from_le_bytes) else { return Ok(None) };
    let length = usize::try_from(claimed)
        .ok()
        .filter(|length| (OVERHEAD..=max).contains(length))
        .ok_or(BadLength { claimed, max })?;
    let end = 4 + length;
    let (&[_, id, kind, ..], Some(rest)) = (words, received.get(12..end)) else { return Ok(None) };
    // Vanilla reads up to the first zero, and does not check what follows.
    let body = rest.iter().copied().take(length - OVERHEAD).take_while(|&byte| byte != 0).collect();
    received.drain(..end);
    Ok(Some(Packet { id: i32::from_le_bytes(id), kind: i32::from_le_bytes(kind), body }))
}

pub(super) fn welcome(id: i32) -> Vec<u8> {
    encode(id, LOGIN_RESULT, "")
}

pub(super) fn refusal() -> Vec<u8> {
    encode(-1, LOGIN_RESULT, "")
}

/// The packets that carry `text`: at least one, so that empty output is answered too.
pub(super) fn output(id: i32, text: &str) -> impl Iterator<Item = Vec<u8>> {
    let mut unsent = Some(text);
    iter::from_fn(move || {
        let text = unsent?;
        let (part, rest) = text.split_at(text.floor_char_boundary(OUTPUT_BYTES_MAX));
        unsent = (!rest.is_empty()).then_some(rest);
        Some(encode(id, OUTPUT, part))
    })
}

pub(crate) fn encode(id: i32, kind: i32, body: &str) -> Vec<u8> {
    let length = (body.len() + OVERHEAD) as i32;
    [[length, id, kind].map(i32::to_le_bytes).as_flattened(), body.as_bytes(), &[0, 0]].concat()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::fuzz::{hostile, repeatable};

    fn read(pieces: &[&[u8]]) -> (Vec<Packet>, Option<BadLength>) {
        let (mut received, mut packets) = (Vec::new(), Vec::new());
        for piece in pieces {
            received.extend_from_slice(piece);
            while let Some(packet) = take(&mut received).transpose() {
                match packet {
                    Ok(packet) => packets.push(packet),
                    Err(error) => return (packets, Some(error)),
                }
            }
        }
        (packets, None)
    }

    #[test]
    fn bytes_match_the_protocol_documentation() {
        let login = take(&mut b"\x0c\0\0\0\x01\0\0\0\x03\0\0\0pw\0\0".to_vec());
        assert_eq!(login, Ok(Some(Packet { id: 1, kind: LOGIN, body: b"pw".to_vec() })));
        assert_eq!(refusal(), b"\x0a\0\0\0\xff\xff\xff\xff\x02\0\0\0\0\0");
    }

    #[test]
    fn a_length_out_of_range_is_refused_before_its_body_comes() {
        for length in [i32::MIN, -1, 0, 9, 1457, i32::MAX] {
            assert_eq!(
                take(&mut length.to_le_bytes().to_vec()),
                Err(BadLength { claimed: length, max: 1456 })
            );
        }
        assert!(matches!(take(&mut encode(1, COMMAND, &"a".repeat(1446))), Ok(Some(_))));
    }

    #[test]
    fn no_packet_of_output_is_over_4096_bytes() {
        let sizes = |text: String| output(1, &text).map(|packet| packet.len()).collect::<Vec<_>>();
        assert_eq!(sizes(String::new()), [14]);
        assert_eq!(sizes("a".repeat(4082)), [4096]);
        assert_eq!(sizes("a".repeat(4083)), [4096, 15]);
        assert_eq!(sizes("€".repeat(1361)), [4094, 17]);
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn any_bytes_read_the_same_wherever_they_are_split(
            bytes in hostile([encode(1, LOGIN, "pw"), encode(2, COMMAND, "say ñ"), encode(3, 0, "")].concat()),
            cut: Index,
        ) {
            let (first, second) = bytes.split_at(cut.index(bytes.len() + 1));
            prop_assert_eq!(read(&[first, second]), read(&[&bytes]));
        }
    }
}
