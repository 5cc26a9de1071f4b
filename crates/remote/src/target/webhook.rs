//! A POST that is signed as the Standard Webhooks specification says.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;
use sha2::Sha256;
use ureq::Agent;
use ureq::http::{HeaderMap, StatusCode, Uri};

use super::{Failure, Message, Target, TargetError};
use crate::http::{self, retry_after};

const SECRET_BYTES_MIN: usize = 16;

/// A web service that takes prizes.
pub struct Webhook {
    url: Uri,
    key: Hmac<Sha256>,
    agent: Agent,
}

impl Webhook {
    /// `secret` is what the receiver gives to its Standard Webhooks library.
    pub fn new(url: &str, secret: &str) -> Result<Self, TargetError> {
        let url: Uri = url.trim().parse().map_err(|_| TargetError::Url)?;
        if !matches!(url.scheme_str(), Some("http" | "https")) || url.host().is_none_or(str::is_empty) {
            return Err(TargetError::Url);
        }
        let key = key(secret).and_then(|key| Hmac::new_from_slice(&key).ok());
        Ok(Self { url, key: key.ok_or(TargetError::Secret)?, agent: http::direct_client() })
    }

    fn sign(&self, id: &str, timestamp: u64, body: &str) -> String {
        let mac = self.key.clone().chain_update(format!("{id}.{timestamp}.{body}")).finalize();
        format!("v1,{}", BASE64_STANDARD.encode(mac.into_bytes()))
    }
}

impl Target for Webhook {
    fn send(&self, message: &Message, time: Duration) -> Result<(), Failure> {
        let text = json!({ "type": "prize.won", "timestamp": message.won_at, "data": message }).to_string();
        let timestamp = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let answer = self
            .agent
            .post(&self.url)
            .config()
            .timeout_global(Some(time))
            .build()
            .content_type("application/json")
            .header("webhook-id", &message.id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", self.sign(&message.id, timestamp, &text))
            .send(&text);
        match answer {
            Ok(answer) => judge(answer.status(), answer.headers()),
            Err(error) => Err(Failure::Unreachable(format!("the webhook did not answer: {error}"))),
        }
    }

    fn ignores_repeats(&self) -> bool {
        true
    }
}

/// The standard's libraries decode a secret as Base64, with or without its prefix. A text that they cannot decode is
/// the key as it stands.
fn key(secret: &str) -> Option<Vec<u8>> {
    match secret.strip_prefix("whsec_") {
        Some(encoded) => BASE64_STANDARD.decode(encoded).ok().filter(|key| key.len() >= SECRET_BYTES_MIN),
        None if secret.len() < SECRET_BYTES_MIN => None,
        None => Some(BASE64_STANDARD.decode(secret).unwrap_or_else(|_| secret.into())),
    }
}

pub(super) fn judge(status: StatusCode, headers: &HeaderMap) -> Result<(), Failure> {
    let cause = format!("the webhook answered {status}");
    match (status.as_u16(), retry_after(headers)) {
        (200..=299, _) => Ok(()),
        (300..=399, _) => Err(Failure::Unreachable(format!("{cause}, and redirects are not followed"))),
        (_, Some(pause)) => Err(Failure::Throttled(pause, cause)),
        // A wrong secret or address is no fault of this prize, so all of them wait until it is put right.
        (401 | 403..=405 | 408 | 429 | 502..=504, _) => Err(Failure::Unreachable(cause)),
        (500..=599, _) => Err(Failure::Deferred(cause)),
        _ => Err(Failure::Refused(cause)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signature_matches_the_example_of_standard_webhooks_with_or_without_the_prefix() {
        for secret in ["whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"] {
            let webhook = Webhook::new("http://127.0.0.1", secret).unwrap();
            assert_eq!(
                webhook.sign("msg_p5jXN8AQM9LWM0D4loKWxJek", 1_614_265_330, r#"{"test": 2432232314}"#),
                "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
            );
        }
    }
}
