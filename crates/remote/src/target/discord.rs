//! A channel on Discord, reached through its webhook. The address is the secret.

use std::time::Duration;

use serde_json::json;
use ureq::Agent;
use ureq::http::Uri;

use super::webhook::judge;
use super::{Failure, Message, Target, TargetError};
use crate::http;

const CONTENT_CHARS_MAX: usize = 2000;
/// Discord restricts a sender who keeps using a webhook that is gone.
const GONE_PAUSE: Duration = Duration::from_secs(3600);

/// Shows each command as a message.
pub struct Discord {
    url: Uri,
    agent: Agent,
}

impl Discord {
    /// `url` is the webhook's address, which may name a thread.
    pub fn new(url: &str) -> Result<Self, TargetError> {
        // Without `wait`, Discord answers with a success even for a message that it does not save.
        let url = format!("{url}{}wait=true", if url.contains('?') { '&' } else { '?' });
        let url: Uri = url.parse().map_err(|_| TargetError::DiscordUrl)?;
        if !matches!(url.scheme_str(), Some("http" | "https")) || url.host().is_none_or(str::is_empty) {
            return Err(TargetError::DiscordUrl);
        }
        Ok(Self { url, agent: http::direct_client() })
    }
}

impl Target for Discord {
    fn send(&self, message: &Message, time: Duration) -> Result<(), Failure> {
        let content: String = message.command.chars().take(CONTENT_CHARS_MAX).collect();
        let body = json!({ "content": content, "allowed_mentions": { "parse": [] } }).to_string();
        let request = self.agent.post(&self.url).config().timeout_global(Some(time)).build();
        match request.content_type("application/json").send(&body) {
            Ok(answer) if matches!(answer.status().as_u16(), 401 | 404) => {
                Err(Failure::Throttled(GONE_PAUSE, "Discord does not know this webhook".to_owned()))
            }
            Ok(answer) => judge(answer.status(), answer.headers()),
            // Some other errors quote the address.
            Err(ureq::Error::Io(error)) => {
                Err(Failure::Unreachable(format!("Discord did not answer: {error}")))
            }
            Err(_) => Err(Failure::Unreachable("Discord did not answer".to_owned())),
        }
    }

    fn spell(&self, name: &str) -> String {
        let escaped = |c: char| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]);
        name.chars().flat_map(escaped).collect()
    }

    /// Discord has no ids, but a message that shows twice costs nothing.
    fn ignores_repeats(&self) -> bool {
        true
    }
}
