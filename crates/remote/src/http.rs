//! The one HTTP client, for Mojang, stores and webhooks.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::http::HeaderMap;
use ureq::http::header::{DATE, RETRY_AFTER};
use ureq::tls::TlsConfig;
use ureq::typestate::AgentScope;

const ANSWER_HEAD_BYTES_MAX: usize = 16 * 1024;

/// The settings that every client starts from. Certificates are checked against Mozilla's roots.
pub fn client() -> ConfigBuilder<AgentScope> {
    #[expect(deprecated, reason = "the default provider adds minutes of C to every clean build")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build())
        .user_agent(concat!("Keyfall/", env!("CARGO_PKG_VERSION")))
}

/// A client that carries a secret, so it talks only to the address that it is given. It leaves every status to its caller.
pub(crate) fn direct_client() -> Agent {
    client()
        .proxy(None)
        .max_redirects(0)
        .max_idle_connections(0)
        .max_response_header_size(ANSWER_HEAD_BYTES_MAX)
        .http_status_as_error(false)
        .build()
        .into()
}

/// `Retry-After` holds seconds or a date. A date is measured by the receiver's own clock, if it sent that.
pub(crate) fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let date = |name| httpdate::parse_http_date(text(name)?).ok();
    if let Ok(seconds) = text(RETRY_AFTER)?.trim().parse() {
        return Some(Duration::from_secs(seconds));
    }
    Some(date(RETRY_AFTER)?.duration_since(date(DATE).unwrap_or_else(SystemTime::now)).unwrap_or_default())
}
