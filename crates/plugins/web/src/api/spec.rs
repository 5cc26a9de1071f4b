//! The OpenAPI file: what all routes share, and the route that serves it.

use axum::Extension;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use keyfall_store::tokens::Scope;
use utoipa::OpenApi as _;
use utoipa::openapi::header::Header;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, Object, OpenApi, Paths, Ref, ResponseBuilder, Type};

use super::changes::Receipt;
use crate::problem::Problem;

const SCHEME: &str = "token";

const REFUSALS: [(&str, &str); 4] = [
    ("400", "A value is missing, malformed or out of range"),
    ("401", "The token is missing, wrong or revoked"),
    ("403", "The token lacks this route's scope"),
    ("404", "The path names no route"),
];
const REFUSALS_OF_A_BODY: [(&str, &str); 3] =
    [("408", "The body came too slowly"), ("413", "The body is too long"), ("415", "The body is not JSON")];
const REFUSALS_THAT_PASS: [(&str, &str); 3] = [
    ("429", "Too many requests with this token, or too many wrong tokens from this address"),
    ("503", "Storage is away, or the server is busy. Nothing changed."),
    (
        "504",
        "Storage did not answer in time, and a change may have been saved. Send it again with the same ref.",
    ),
];

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Keyfall",
        description = "Reads players, keys, odds and history, and gives and takes keys and money. \
                       Every change carries a ref, so it is always safe to send it again."
    ),
    components(schemas(Problem, Receipt))
)]
struct Outline;

/// The file without its routes.
pub(super) fn outline() -> OpenApi {
    let (mut openapi, mut bearer) = (Outline::openapi(), Http::new(HttpAuthScheme::Bearer));
    bearer.description =
        Some("`keyfall token create NAME --scope SCOPE` makes one. `admin` has every scope.".into());
    openapi.components.get_or_insert_default().add_security_scheme(SCHEME, SecurityScheme::Http(bearer));
    openapi
}

/// Adds to a route the scope that it needs, and the refusals that it does not describe itself.
pub(super) fn describe_guard(paths: &mut Paths, scope: Scope) {
    for operation in paths.paths.values_mut().flat_map(|item| [&mut item.get, &mut item.post]).flatten() {
        operation.security = Some(vec![SecurityRequirement::new(SCHEME, [scope.as_str()])]);
        add_refusals(operation, &REFUSALS, ResponseBuilder::new);
        if operation.request_body.is_some() {
            add_refusals(operation, &REFUSALS_OF_A_BODY, ResponseBuilder::new);
        }
        add_refusals(operation, &REFUSALS_THAT_PASS, || {
            let mut seconds = Header::new(Object::with_type(Type::Integer));
            seconds.description = Some("How many seconds to wait before trying again.".into());
            ResponseBuilder::new().header("Retry-After", seconds)
        });
    }
}

fn add_refusals(operation: &mut Operation, refusals: &[(&str, &str)], start: fn() -> ResponseBuilder) {
    for &(status, description) in refusals {
        let problem = Content::new(Some(Ref::from_schema_name("Problem")));
        let response = start().description(description).content("application/json", problem);
        operation.responses.responses.entry(status.into()).or_insert(response.build().into());
    }
}

/// The finished file, written once.
#[derive(Clone)]
pub(super) struct File(Bytes);

impl File {
    pub(super) fn new(openapi: &OpenApi) -> Self {
        Self(openapi.to_pretty_json().expect("every key of the file is text").into())
    }
}

/// This file
///
/// It needs no token, since it is the same on every server.
#[utoipa::path(get, path = "/api/v1/openapi.json", tag = "about", responses(
    (status = OK, description = "The OpenAPI file", body = Object),
))]
pub(super) async fn get_openapi(Extension(File(json)): Extension<File>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], json)
}
