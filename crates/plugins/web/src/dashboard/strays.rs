//! Pages for the requests that reach no handler.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::door::add_policy;
use super::ui::Failure;

/// Stands before the API, which gets every path that is no page. Programs keep its answer wherever they ask.
pub(super) async fn catch_lost_browser(request: Request, api: Next) -> Response {
    let accepts = request.headers().get(ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if !accepts.contains("text/html") || request.uri().path().split('/').nth(1) == Some("api") {
        return api.run(request).await;
    }
    let advice = "There is no page at this address. Check the link for a slip.";
    add_policy(Failure::new(StatusCode::NOT_FOUND, "Not found", advice).into_response()).await
}

/// Puts a page in place of the bare text with which axum refuses a form, a query or a method.
pub(super) async fn explain_rejection(response: Response) -> Response {
    let kind = response.headers().get(CONTENT_TYPE);
    if kind.is_some_and(|kind| !kind.as_bytes().starts_with(b"text/plain")) {
        return response;
    }
    let (title, advice) = match response.status() {
        StatusCode::BAD_REQUEST | StatusCode::UNSUPPORTED_MEDIA_TYPE | StatusCode::UNPROCESSABLE_ENTITY => (
            "That could not be read",
            "A part of the form or the address is missing or wrong. Nothing was changed. Go back, reload the page and try again.",
        ),
        StatusCode::PAYLOAD_TOO_LARGE => {
            ("That form is too large", "Nothing was changed. Go back, and send less.")
        }
        StatusCode::METHOD_NOT_ALLOWED => {
            ("That does not work here", "Nothing was changed. Go back, and use the page's own buttons.")
        }
        _ => return response,
    };
    Failure::new(response.status(), title, advice).into_response()
}
