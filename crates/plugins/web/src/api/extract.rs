//! Reads the parts of a request. axum's own extractors would refuse in plain text, and wait for a body for ever.

use std::time::Duration;

use axum::Json;
use axum::body::to_bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::problem::{Cause, Problem};

const BODY_BYTES_MAX: usize = 4096;
const BODY_TIME: Duration = Duration::from_secs(10);

/// The parameter in the path.
pub(super) struct Path<T>(pub(super) T);

impl<S: Send + Sync, T: TryFrom<String, Error: ToString>> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let text = axum::extract::Path::<String>::from_request_parts(parts, state).await;
        let text = text.map_err(|rejection| Cause::BadRequest.saying(rejection.body_text()))?.0;
        T::try_from(text).map(Self).map_err(|why| Cause::BadRequest.saying(why.to_string()))
    }
}

/// The parameters after the `?`.
pub(super) struct Query<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        match axum::extract::Query::try_from_uri(&parts.uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => Err(Cause::BadRequest.saying(rejection.body_text())),
        }
    }
}

/// A body that is one JSON object.
pub(super) struct Body<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        if !is_json(&request) {
            return Err(Cause::NotJson.saying("send JSON, with the header `Content-Type: application/json`"));
        }
        let Ok(read) = timeout(BODY_TIME, to_bytes(request.into_body(), BODY_BYTES_MAX)).await else {
            return Err(Cause::SlowBody.saying(format!("the body has to arrive within {BODY_TIME:?}")));
        };
        let bytes = read.map_err(|_| {
            Cause::BodyTooLarge
                .saying(format!("the body is longer than {BODY_BYTES_MAX} bytes, or was cut off"))
        })?;
        // serde would also fill a struct from an array, by position.
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(Cause::BadRequest.saying("the body has to be a JSON object"));
        }
        match Json::from_bytes(&bytes) {
            Ok(Json(body)) => Ok(Self(body)),
            Err(rejection) => {
                let text = rejection.body_text();
                // What comes before the field's name is about Rust's types.
                Err(Cause::BadRequest.saying(text.split_once("target type: ").map_or(&*text, |(_, why)| why)))
            }
        }
    }
}

fn is_json(request: &Request) -> bool {
    let written = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let essence = written.and_then(|written| written.split(';').next());
    essence.is_some_and(|essence| essence.trim().eq_ignore_ascii_case("application/json"))
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::pin::Pin;
    use std::task::{Context, Poll};

    use axum::body::{Bytes, HttpBody};
    use hyper::body::Frame;

    use super::*;

    struct Silence;

    impl HttpBody for Silence {
        type Data = Bytes;
        type Error = Infallible;

        fn poll_frame(
            self: Pin<&mut Self>,
            _: &mut Context<'_>,
        ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
            Poll::Pending
        }
    }

    async fn refusal(content_type: &str, body: impl Into<axum::body::Body>) -> Option<Cause> {
        let request = Request::builder().header(CONTENT_TYPE, content_type).body(body.into()).unwrap();
        Body::<serde_json::Value>::from_request(request, &()).await.err().map(|problem| problem.error)
    }

    #[tokio::test]
    async fn a_body_is_one_json_object_of_limited_size() {
        let padded = |bytes: usize| format!("{:>bytes$}", "{}");
        assert_eq!(refusal("Application/JSON; charset=utf-8", padded(BODY_BYTES_MAX)).await, None);
        assert_eq!(refusal("application/json", padded(BODY_BYTES_MAX + 1)).await, Some(Cause::BodyTooLarge));
        assert_eq!(refusal("application/json", "[]").await, Some(Cause::BadRequest));
        assert_eq!(refusal("application/json", "{} {}").await, Some(Cause::BadRequest));
        assert_eq!(refusal("text/plain", "{}").await, Some(Cause::NotJson));
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_never_comes_is_refused() {
        assert_eq!(refusal("application/json", axum::body::Body::new(Silence)).await, Some(Cause::SlowBody));
    }
}
