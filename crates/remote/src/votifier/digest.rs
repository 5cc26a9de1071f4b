//! Recognises a vote that is sent again.
//!
//! Taking a new vote for an old one would cost a player their reward, so a timestamp counts only if it clearly
//! changes from vote to vote. The clock is not consulted, since a vote must have the same digest a year later.

use std::ops::Range;

use sha2::{Digest, Sha256};

/// From 2025. An earlier time is a constant in the site's code, and so is the largest 32-bit number.
const SECONDS: Range<f64> = 1_735_689_600.0..i32::MAX as f64;
const YEARS: Range<u16> = 2025..2100;
const DIGEST_BYTES: usize = 16;

/// The digest of what a vote says, if its timestamp sets it apart from that player's other votes.
pub(super) fn of_text(site: &str, player: &str, timestamp: &str) -> Option<String> {
    let timestamp = timestamp.trim();
    is_a_moment(timestamp).then(|| of_bytes(format!("{site}\n{player}\n{timestamp}").as_bytes()))
}

pub(super) fn of_bytes(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(DIGEST_BYTES).map(|byte| format!("{byte:02x}")).collect()
}

/// Whether this is seconds or milliseconds since 1970, or a date with its time of day.
fn is_a_moment(timestamp: &str) -> bool {
    if let Ok(number) = timestamp.parse::<f64>() {
        return SECONDS.contains(&number) || SECONDS.contains(&(number / 1000.0));
    }
    let mut numbers = timestamp.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let has_time = timestamp.matches(':').count() >= 2 && !timestamp.contains("00:00:00");
    has_time && numbers.any(|number| YEARS.contains(&number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_timestamp_that_changes_tells_votes_apart() {
        let changing = [
            "1798723477",
            "1798723477123",
            "1798723477.25",
            " 1798723477\r",
            "2026-12-31 13:24:37 +0000",
            "2026-12-31T13:24:37Z",
            "Thu, 31 Dec 2026 13:24:37 GMT",
        ];
        for timestamp in changing {
            assert!(of_text("site", "Alex", timestamp).is_some(), "{timestamp}");
        }
        let numbers = ["0", "-1", "1234567890", "1700000000", "2147483647", "9999999999", "20261231", "NaN"];
        let texts = ["", "timestamp", "2026-12-31", "2026-12-31 00:00:00", "13:24:37", "2013-05-01 12:00:01"];
        for timestamp in numbers.into_iter().chain(texts) {
            assert_eq!(of_text("site", "Alex", timestamp), None, "{timestamp}");
        }
    }

    #[test]
    fn each_field_changes_the_digest() {
        let digest = of_text("site", "Alex", "1798723477");
        for (site, player, timestamp) in
            [("other", "Alex", "1798723477"), ("sit", "eAlex", "1798723477"), ("site", "Alex", "1798723478")]
        {
            assert_ne!(of_text(site, player, timestamp), digest);
        }
    }

    /// Digests are stored, so they must not change from one release to the next.
    #[test]
    fn a_digest_is_the_first_half_of_sha_256() {
        assert_eq!(of_bytes(b"abc"), "ba7816bf8f01cfea414140de5dae2223");
        assert_eq!(of_text("site", "Alex", "1798723477"), Some(of_bytes(b"site\nAlex\n1798723477")));
    }
}
