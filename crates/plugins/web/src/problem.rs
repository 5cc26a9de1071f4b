//! A refusal: a status, a word for programs and a sentence for people.

use std::time::Duration;

use axum::Json;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use keyfall_store::StoreError;
use serde::Serialize;
use utoipa::ToSchema;

use crate::LOG;

const OUTAGE_PAUSE: Duration = Duration::from_secs(5);

/// The cause of a refusal, for a program to tell by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    BadRequest,
    MissingToken,
    WrongToken,
    MissingScope,
    UnknownRoute,
    UnknownPlayer,
    UnknownCrate,
    UnknownCurrency,
    WrongMethod,
    SlowBody,
    RefConflict,
    RefRevoked,
    NotEnough,
    AccountFull,
    Refused,
    BodyTooLarge,
    NotJson,
    TooManyRequests,
    TooManyFailedLogins,
    Busy,
    StorageAway,
    InDoubt,
}

impl Cause {
    pub(crate) fn status(self) -> StatusCode {
        match self {
            Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::MissingToken | Self::WrongToken => StatusCode::UNAUTHORIZED,
            Self::MissingScope => StatusCode::FORBIDDEN,
            Self::UnknownRoute | Self::UnknownPlayer | Self::UnknownCrate | Self::UnknownCurrency => {
                StatusCode::NOT_FOUND
            }
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::SlowBody => StatusCode::REQUEST_TIMEOUT,
            Self::RefConflict | Self::RefRevoked | Self::NotEnough | Self::AccountFull | Self::Refused => {
                StatusCode::CONFLICT
            }
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::TooManyRequests | Self::TooManyFailedLogins => StatusCode::TOO_MANY_REQUESTS,
            Self::Busy | Self::StorageAway => StatusCode::SERVICE_UNAVAILABLE,
            Self::InDoubt => StatusCode::GATEWAY_TIMEOUT,
        }
    }

    pub(crate) fn saying(self, message: impl Into<String>) -> Problem {
        Problem { error: self, message: message.into(), pause: None }
    }
}

/// Why a request was refused.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    pub(crate) error: Cause,
    /// The same for a person. Its wording may change.
    pub(crate) message: String,
    #[serde(skip)]
    pause: Option<Duration>,
}

impl Problem {
    /// Says that the same request is worth sending again after this long.
    pub(crate) fn retry_after(self, pause: Duration) -> Self {
        Self { pause: Some(pause), ..self }
    }

    pub(crate) fn busy(what: &str) -> Self {
        Cause::Busy
            .saying(format!("too many {what}; nothing changed, so try again"))
            .retry_after(Duration::from_secs(1))
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Invalid(why) => Cause::Refused.saying(why),
            StoreError::InDoubt => Cause::InDoubt
                .saying("storage has not said whether it saved this; send it again, with the same ref")
                .retry_after(OUTAGE_PAUSE),
            error => {
                // The cause may name the database's file or address, and the client may have no token.
                LOG.warn(format_args!("API: refused a request: {error}"));
                Cause::StorageAway
                    .saying("storage is not available, and the server's log says why; nothing changed, so try again")
                    .retry_after(OUTAGE_PAUSE)
            }
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.error.status();
        let mut response = (status, Json(&self)).into_response();
        if let Some(pause) = self.pause {
            response.headers_mut().insert(RETRY_AFTER, (pause.as_secs_f64().ceil() as u64).into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outage_asks_for_a_retry_and_keeps_the_database_to_itself() {
        let problem = Problem::from(StoreError::Unreachable("db.internal:5432 is down".into()));
        assert!(!problem.message.contains("db.internal"));
        let response = problem.into_response();
        assert_eq!(response.status(), 503);
        assert_eq!(response.headers()[RETRY_AFTER], "5");
    }

    #[test]
    fn a_commit_in_doubt_is_not_passed_off_as_unwritten() {
        assert_eq!(Problem::from(StoreError::InDoubt).into_response().status(), 504);
    }

    #[test]
    fn a_pause_is_rounded_up() {
        let problem = Cause::TooManyRequests.saying("").retry_after(Duration::from_millis(10));
        assert_eq!(problem.into_response().headers()[RETRY_AFTER], "1");
    }
}
