//! Who is asking, whether they may, and how often.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use keyfall_remote::Origin;
use keyfall_store::Actor;
use keyfall_store::tokens::{Digest, ListTokens, Scope, Token, TokenName};
use tokio::sync::Mutex;

use crate::LOG;
use crate::hub::Hub;
use crate::listener::Peer;
use crate::problem::{Cause, Problem};
use crate::rate::Rate;

const REQUESTS_A_SECOND: u32 = 100;
const REQUESTS_AT_ONCE: u32 = 200;
const FAILURES_A_MINUTE: u32 = 30;

pub(super) struct Guard {
    hub: Hub,
    tokens: Mutex<Reading>,
    requests: Rate<TokenName>,
    failures: Rate<Origin>,
}

/// What storage last said of the tokens.
struct Reading {
    begun_at: Instant,
    tokens: Result<Vec<Token>, Problem>,
}

impl Guard {
    pub(super) fn new(hub: Hub) -> Self {
        Self {
            hub,
            tokens: Mutex::new(Reading { begun_at: Instant::now(), tokens: Ok(Vec::new()) }),
            requests: Rate::new(Duration::from_secs(1) / REQUESTS_A_SECOND, REQUESTS_AT_ONCE),
            failures: Rate::new(Duration::from_secs(60) / FAILURES_A_MINUTE, FAILURES_A_MINUTE),
        }
    }

    /// A tool or another server may have revoked a token a moment ago, so only a reading that began after the request
    /// arrived will do. Requests that wait together share one, so a flood costs storage one query at a time.
    async fn find(&self, digest: &Digest) -> Result<Option<Token>, Problem> {
        let arrived_at = Instant::now();
        let mut reading = self.tokens.lock().await;
        if reading.begun_at <= arrived_at {
            let begun_at = Instant::now();
            let tokens = self.hub.read(ListTokens).await.map(|read| read.outcome);
            *reading = Reading { begun_at, tokens };
        }
        let tokens = reading.tokens.as_ref().map_err(Problem::clone)?;
        // How long this comparison takes tells of a digest at most, from which no token can be made.
        Ok(tokens.iter().find(|token| token.digest == *digest && token.revoked_at_ms.is_none()).cloned())
    }

    /// Only a wrong token gets here, so a stranger cannot lock out those who share a proxy's address with them.
    fn fail(&self, Peer(peer): Peer) -> Problem {
        if let Err(wait) = self.failures.spend(peer.ip().into(), Instant::now()) {
            let message =
                format!("this address has sent more than {FAILURES_A_MINUTE} wrong tokens a minute");
            return Cause::TooManyFailedLogins.saying(message).retry_after(wait);
        }
        LOG.warn(format_args!("API: {} sent a token that is wrong or revoked", peer.ip()));
        Cause::WrongToken.saying("this token is wrong, or has been revoked")
    }
}

/// Lets a request through if its token has the scope, with that token's [`Actor`] as an extension.
pub(super) async fn require(
    State((guard, scope)): State<(Arc<Guard>, Scope)>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let Some(digest) = bearer(request.headers()).map(Digest::of) else {
        return Err(Cause::MissingToken.saying("send a token in the header `Authorization: Bearer <token>`"));
    };
    let Some(Token { name, scopes, .. }) = guard.find(&digest).await? else {
        return Err(guard.fail(peer));
    };
    if let Err(wait) = guard.requests.spend(name.clone(), Instant::now()) {
        let message = format!("a token may make {REQUESTS_A_SECOND} requests a second");
        return Err(Cause::TooManyRequests.saying(message).retry_after(wait));
    }
    if !scopes.allow(scope) {
        let message =
            format!("this needs the scope {}, and the token {name} has only: {scopes}", scope.as_str());
        return Err(Cause::MissingScope.saying(message));
    }
    request.extensions_mut().insert(Actor::Token(name.to_string()));
    Ok(next.run(request).await)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(authorization: &str) -> Option<String> {
        bearer(&HeaderMap::from_iter([(AUTHORIZATION, authorization.parse().unwrap())])).map(str::to_owned)
    }

    #[test]
    fn only_a_bearer_token_counts_however_its_scheme_is_spelt() {
        assert_eq!(sent("Bearer abc").as_deref(), Some("abc"));
        assert_eq!(sent("bearer  abc").as_deref(), Some("abc"));
        assert_eq!([sent("abc"), sent("Basic abc"), sent("Bearer")], [None, None, None]);
    }
}
