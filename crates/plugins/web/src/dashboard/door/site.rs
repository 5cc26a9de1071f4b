//! Keeps other sites from using an owner's browser against the dashboard.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

use crate::dashboard::Site;
use crate::dashboard::ui::Failure;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(in crate::dashboard) async fn add_policy(mut response: Response) -> Response {
    // With `no-referrer`, a browser would send its own forms with the origin `null`.
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(in crate::dashboard) async fn require_own_site(
    State(site): State<Site>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let (url, host) = (site.door.url.as_deref(), header(request.headers(), HOST));
    if !is_own_host(host, url) {
        let advice = "If a proxy stands in front of the dashboard, write its address as web.url in config/server.yml, and restart.";
        return Err(Failure::new(
            StatusCode::MISDIRECTED_REQUEST,
            "The dashboard does not answer to this name",
            advice,
        ));
    }
    if !request.method().is_safe() && !is_own_origin(header(request.headers(), ORIGIN), host, url) {
        let advice = "Nothing was changed. If a proxy stands in front of the dashboard, web.url has to be its address.";
        return Err(Failure::new(StatusCode::FORBIDDEN, "This form came from another site", advice));
    }
    Ok(next.run(request).await)
}

/// Whether the browser sent this form over HTTPS.
pub(super) fn is_encrypted(headers: &HeaderMap) -> bool {
    header(headers, ORIGIN).starts_with("https://")
}

fn header(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// A stranger can point a name of theirs at this machine, but neither a number nor `localhost`. Any port will do,
/// since a tunnel has one of its own.
fn is_own_host(host: &str, url: Option<&str>) -> bool {
    let name_of = |authority: &str| Some(authority.parse::<Authority>().ok()?.host().to_ascii_lowercase());
    let Some(name) = name_of(host) else { return false };
    let public = url.and_then(|url| name_of(url.split_once("://")?.1));
    name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok() || public == Some(name)
}

fn is_own_origin(origin: &str, host: &str, url: Option<&str>) -> bool {
    Some(origin) == url || origin.strip_prefix("http://") == Some(host)
}

#[cfg(test)]
mod tests {
    use super::*;

    const URL: Option<&str> = Some("https://hub.example.org");

    #[test]
    fn only_numbers_localhost_and_the_proxy_are_this_site() {
        for host in ["127.0.0.1:8765", "LOCALHOST:9000", "[::1]:8765", "10.0.0.2", "hub.example.org"] {
            assert!(is_own_host(host, URL), "{host}");
        }
        for host in ["", "other.example.org", "127.0.0.1.example.org", "localhost.example.org:8765"] {
            assert!(!is_own_host(host, URL), "{host}");
        }
    }

    #[test]
    fn a_form_comes_from_the_same_port_or_from_the_proxy() {
        let is_own = |origin| is_own_origin(origin, "localhost:8765", URL);
        assert!(is_own("http://localhost:8765") && is_own("https://hub.example.org"));
        assert!(!["", "null", "http://localhost:3000", "http://hub.example.org"].into_iter().any(is_own));
    }
}
