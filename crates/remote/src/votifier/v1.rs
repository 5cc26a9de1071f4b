//! The original protocol: five lines of text in one RSA block.

use rsa::PrivateKey;

use super::{Vote, digest};

/// Takes milliseconds of work. Every bad block fails alike, so that none says anything about the key.
pub(super) fn open(key: &PrivateKey, block: &[u8]) -> Option<Vote> {
    parse(&key.pkcs1v15_decrypt(block).ok()?, block)
}

fn parse(text: &[u8], block: &[u8]) -> Option<Vote> {
    match String::from_utf8_lossy(text).lines().collect::<Vec<_>>()[..] {
        ["VOTE", site, player, address, timestamp, ..] => {
            // The padding is random, so two votes with the same text still have different blocks.
            let digest = digest::of_text(site, player, timestamp).unwrap_or_else(|| digest::of_bytes(block));
            Some(Vote {
                site: site.into(),
                player: player.into(),
                address: address.into(),
                digest: Some(digest),
            })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz::{hostile, repeatable};

    const VOTE: &str = "VOTE\nsite\nAlex\n192.0.2.1\nlast Tuesday";

    #[test]
    fn five_lines_are_a_vote_whatever_follows() {
        let digest = Some(digest::of_bytes(b"block"));
        let vote = Vote { site: "site".into(), player: "Alex".into(), address: "192.0.2.1".into(), digest };
        for text in [VOTE.into(), format!("{VOTE}\n"), format!("{VOTE}\n\0\0"), VOTE.replace('\n', "\r\n")] {
            assert_eq!(parse(text.as_bytes(), b"block").as_ref(), Some(&vote));
        }
        assert_eq!(parse(b"VOTE\nsite\nAlex\n192.0.2.1", b"block"), None);
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn only_text_that_says_vote_is_one(bytes in hostile(VOTE.into())) {
            if let Some(Vote { site, player, address, .. }) = parse(&bytes, b"block") {
                prop_assert!(bytes.starts_with(b"VOTE"));
                prop_assert!(![site, player, address].concat().contains('\n'));
            }
        }
    }
}
