//! Requests to a store, and the reading of its answers.

use std::net::IpAddr;
use std::time::Duration;

use serde_json::Value;
use ureq::http::{Method, Request, Uri};
use ureq::{Agent, Error};

use super::Trouble;
use crate::http;

const REQUEST_TIME: Duration = Duration::from_secs(10);
/// Tens of thousands of commands.
const ANSWER_BYTES_MAX: u64 = 16 << 20;
/// The most ids in one acknowledgement.
pub(super) const ACKNOWLEDGED_AT_ONCE_MAX: usize = 50;
/// The longest pause that a store gets, whatever it asks for.
pub(super) const PAUSE_MAX: Duration = Duration::from_secs(86_400);
// These two are what Tebex's own plugin waits.
const THROTTLED_PAUSE: Duration = Duration::from_secs(5 * 60);
const WRONG_SECRET_PAUSE: Duration = Duration::from_secs(30 * 60);

/// Why a store cannot be used as it is written.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// Its address is not one.
    #[error("this is no web address; write it like https://plugin.tebex.io")]
    Url,
    /// Its address would show the secret to the network.
    #[error("the secret would travel unencrypted; use https:// for any address but this machine's")]
    Unencrypted,
    /// Its secret cannot be sent in a header.
    #[error("a store's secret is one word of letters, digits and signs; copy it again")]
    Secret,
}

/// The base address of a store's API.
pub struct Address(String);

impl Address {
    /// It has to be encrypted, unless it is on this machine.
    pub fn new(url: &str) -> Result<Self, SettingsError> {
        let url = url.trim().trim_end_matches('/');
        let parsed: Uri = url.parse().map_err(|_| SettingsError::Url)?;
        let host = parsed.host().filter(|_| parsed.query().is_none()).ok_or(SettingsError::Url)?;
        let is_local = host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        match parsed.scheme_str() {
            Some("http") if !is_local => Err(SettingsError::Unencrypted),
            Some("http" | "https") => Ok(Self(url.to_owned())),
            _ => Err(SettingsError::Url),
        }
    }
}

pub(super) struct Api {
    address: Address,
    pub(super) secret: String,
    secret_header: &'static str,
    other_headers: &'static [(&'static str, &'static str)],
    agent: Agent,
}

impl Api {
    pub(super) fn new(
        address: Address,
        (secret_header, secret): (&'static str, String),
        other_headers: &'static [(&'static str, &'static str)],
    ) -> Result<Self, SettingsError> {
        if secret.is_empty() || !secret.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(SettingsError::Secret);
        }
        Ok(Self { address, secret, secret_header, other_headers, agent: http::direct_client() })
    }

    pub(super) fn get(&self, path: &str) -> Result<Value, Trouble> {
        let body = self.read(path, self.run(self.request(Method::GET, path).body(())))?;
        serde_json::from_slice(&body).map_err(|_| format!("the answer to {path} is not JSON").into())
    }

    /// Returns the answer's body.
    pub(super) fn send(
        &self,
        method: Method,
        path: &str,
        content_type: &str,
        body: String,
    ) -> Result<Vec<u8>, Trouble> {
        self.read(path, self.run(self.request(method, path).header("content-type", content_type).body(body)))
    }

    fn request(&self, method: Method, path: &str) -> ureq::http::request::Builder {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.address.0));
        let request = request.header(self.secret_header, &self.secret).header("accept", "application/json");
        self.other_headers.iter().fold(request, |request, (name, value)| request.header(*name, *value))
    }

    fn run(&self, request: ureq::http::Result<Request<impl ureq::AsSendBody>>) -> Result<Answer, Error> {
        let request = self.agent.configure_request(request?).timeout_global(Some(REQUEST_TIME));
        self.agent.run(request.build())
    }

    fn read(&self, path: &str, answer: Result<Answer, Error>) -> Result<Vec<u8>, Trouble> {
        let lost = |error: Error| Trouble::from(format!("no answer to {path}: {error}"));
        let mut answer = answer.map_err(lost)?;
        let (status, asked) =
            (answer.status(), http::retry_after(answer.headers()).map(|it| it.min(PAUSE_MAX)));
        let cause = format!("{path} was answered with {status}");
        match status.as_u16() {
            200..=299 => answer.body_mut().with_config().limit(ANSWER_BYTES_MAX).read_to_vec().map_err(lost),
            300..=399 => Err(format!("{cause}, and redirects are not followed").into()),
            401 | 403 => Err(wrong_secret()),
            404 if path == "/information" => Err(wrong_secret()),
            429 => Err(Trouble { cause, pause: Some(THROTTLED_PAUSE.max(asked.unwrap_or_default())) }),
            _ => Err(Trouble { cause, pause: asked }),
        }
    }
}

type Answer = ureq::http::Response<ureq::Body>;

pub(super) fn wrong_secret() -> Trouble {
    let cause =
        "the store refused the secret; put the right one in its secret-file, and run `reload`".to_owned();
    Trouble { cause, pause: Some(WRONG_SECRET_PAUSE) }
}

/// A number, with or without quotes.
pub(super) fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// The entries of a list that every good answer has.
pub(super) fn list<'a>(answer: &'a Value, key: &str) -> Result<&'a [Value], Trouble> {
    answer[key]
        .as_array()
        .map(Vec::as_slice)
        .ok_or_else(|| format!("the store's answer has no list of {key}").into())
}
