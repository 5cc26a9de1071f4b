//! NuVotifier's protocol: JSON that repeats the connection's challenge, signed with the site's token.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::Deserialize;
use serde_json::Value;
use sha2::Sha256;

use super::refusal::Refusal;
use super::{Credentials, Vote, digest};

pub(super) const NAME_CHARS_MAX: usize = 16;
/// The common clients read this much once, and parse what they got.
const ANSWER_BYTES_MAX: usize = 256;

#[derive(Deserialize)]
struct Envelope {
    payload: String,
    signature: String,
}

/// Sites also send `uuid` and `additionalData` in various shapes. Nothing here needs them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    service_name: String,
    username: String,
    address: Option<String>,
    challenge: String,
    /// A number or a text.
    #[serde(default)]
    timestamp: Value,
}

pub(super) fn open(json: &[u8], challenge: &str, keys: &Credentials) -> Result<Vote, Refusal> {
    let malformed = |error: serde_json::Error| Refusal::Malformed(error.to_string());
    let envelope: Envelope = serde_json::from_slice(json).map_err(malformed)?;
    let payload: Payload = serde_json::from_str(&envelope.payload).map_err(malformed)?;
    let (site, player) = (payload.service_name, payload.username);

    // Some clients leave the greeting's line end on the challenge.
    if payload.challenge.trim_end() != challenge {
        return Err(Refusal::WrongChallenge);
    }
    if !envelope.is_signed_with(keys.token(&site)) {
        return Err(Refusal::WrongSignature(site));
    }
    if player.chars().count() > NAME_CHARS_MAX {
        return Err(Refusal::LongName(player));
    }
    let timestamp = match payload.timestamp {
        Value::String(text) => text,
        other => other.to_string(),
    };
    let digest = digest::of_text(&site, &player, &timestamp);
    Ok(Vote { site, player, address: payload.address.unwrap_or_default(), digest })
}

impl Envelope {
    fn is_signed_with(&self, token: &str) -> bool {
        let Ok(signature) = BASE64_STANDARD.decode(self.signature.trim()) else { return false };
        Hmac::<Sha256>::new_from_slice(token.as_bytes())
            .is_ok_and(|mac| mac.chain_update(&self.payload).verify_slice(&signature).is_ok())
    }
}

/// The line that tells a site what became of its vote.
pub(super) fn answer(outcome: &Result<(), Refusal>) -> String {
    let Err(refusal) = outcome else { return "{\"status\":\"ok\"}\r\n".into() };
    let (cause, mut text) = (refusal.cause(), refusal.to_string());
    text.truncate(text.floor_char_boundary(ANSWER_BYTES_MAX));
    loop {
        let error = Value::from(text.as_str());
        let line = format!("{{\"status\":\"error\",\"cause\":\"{cause}\",\"error\":{error}}}\r\n");
        let excess = line.len().saturating_sub(ANSWER_BYTES_MAX);
        if excess == 0 {
            return line;
        }
        // One byte of text takes up to six once it is escaped.
        text.truncate(text.floor_char_boundary(text.len() - excess.div_ceil(6)));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::fuzz::{hostile, repeatable};

    const PAYLOAD: &str = r#"{"serviceName":"site","username":"Alex","address":"192.0.2.1","timestamp":1700000000,"challenge":"abc"}"#;
    const SIGNATURE: &str = "CfJZSu+DVX2GqVr4C2I4PIk3egzN6uQNvFc6mfcsb7k=";

    fn known_message() -> Vec<u8> {
        json!({ "payload": PAYLOAD, "signature": SIGNATURE }).to_string().into()
    }

    fn alex() -> Vote {
        Vote { site: "site".into(), player: "Alex".into(), address: "192.0.2.1".into(), digest: None }
    }

    fn open_signed(payload: &str) -> Result<Vote, Refusal> {
        let mac = Hmac::<Sha256>::new_from_slice(b"token").unwrap().chain_update(payload).finalize();
        let json = json!({ "payload": payload, "signature": BASE64_STANDARD.encode(mac.into_bytes()) });
        open(json.to_string().as_bytes(), "abc", &Credentials::of("token", &[]))
    }

    #[test]
    fn a_known_signature_holds_only_for_its_challenge() {
        let keys = Credentials::of("token", &[]);
        assert_eq!(open(&known_message(), "abc", &keys), Ok(alex()));
        assert_eq!(open(&known_message(), "abd", &keys), Err(Refusal::WrongChallenge));
    }

    #[test]
    fn a_site_with_its_own_token_cannot_use_the_default() {
        let open_with =
            |default, own| open(&known_message(), "abc", &Credentials::of(default, &[("site", own)]));
        assert_eq!(open_with("other", "token"), Ok(alex()));
        let refused = open_with("token", "other");
        assert_eq!(refused, Err(Refusal::WrongSignature("site".into())));
    }

    #[test]
    fn fields_that_are_not_used_may_have_any_shape() {
        assert_eq!(open_signed(&PAYLOAD.replace("1700000000", r#""now", "uuid": """#)), Ok(alex()));
    }

    #[test]
    fn a_timestamp_gives_one_digest_as_a_number_and_as_a_text() {
        for timestamp in ["1798723477123", "\"1798723477123\""] {
            let vote = open_signed(&PAYLOAD.replace("1700000000", timestamp)).unwrap();
            assert_eq!(vote.digest.unwrap(), digest::of_text("site", "Alex", "1798723477123").unwrap());
        }
    }

    #[test]
    fn a_name_may_have_16_characters() {
        assert!(open_signed(&PAYLOAD.replace("Alex", &"ñ".repeat(16))).is_ok());
        assert_eq!(
            open_signed(&PAYLOAD.replace("Alex", &"a".repeat(17))),
            Err(Refusal::LongName("a".repeat(17)))
        );
    }

    #[test]
    fn a_long_error_is_cut_to_what_clients_read() {
        for text in ["a", "ñ", "\0", "\"a"] {
            let line = answer(&Err(Refusal::Declined(text.repeat(999))));
            assert!((250..=256).contains(&line.len()), "{line}");
            assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["status"], "error");
        }
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn tampering_never_makes_another_vote(bytes in hostile(known_message())) {
            let outcome = open(&bytes, "abc", &Credentials::of("token", &[]));
            prop_assert!(outcome.into_iter().all(|vote| vote == alex()));
        }

        #[test]
        fn any_signed_payload_gets_a_short_json_answer(bytes in hostile(PAYLOAD.into())) {
            let line = answer(&open_signed(&String::from_utf8_lossy(&bytes)).map(drop));
            prop_assert!(line.len() <= ANSWER_BYTES_MAX && serde_json::from_str::<Value>(&line).is_ok());
        }
    }
}
