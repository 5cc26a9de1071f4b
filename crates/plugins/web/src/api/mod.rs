//! The routes under `/api/v1`, and the scope that each needs.

mod announce;
mod auth;
mod changes;
mod crates;
mod extract;
mod fields;
mod players;
mod spec;

use std::sync::Arc;

use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::Response;
use axum::{Extension, Router};
use keyfall_store::tokens::Scope;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};
use utoipa_axum::routes;

use self::auth::Guard;
use crate::hub::Hub;
use crate::problem::Cause;

/// A route gets its guard and its place in the OpenAPI file from this one list.
fn guarded_routes() -> [(Scope, UtoipaMethodRouter<Hub>); 9] {
    [
        (Scope::Read, routes!(players::get_player)),
        (Scope::Read, routes!(players::get_keys)),
        (Scope::Read, routes!(players::get_history)),
        (Scope::Read, routes!(crates::list_crates)),
        (Scope::Read, routes!(crates::get_odds)),
        (Scope::Give, routes!(changes::give_keys)),
        (Scope::Give, routes!(changes::give_money)),
        (Scope::Take, routes!(changes::take_keys)),
        (Scope::Take, routes!(changes::take_money)),
    ]
}

pub(crate) fn router(hub: Hub) -> Router {
    let guard = Arc::new(Guard::new(hub.clone()));
    let mut api = OpenApiRouter::with_openapi(spec::outline()).routes(routes!(spec::get_openapi));
    for (scope, (schemas, mut paths, handler)) in guarded_routes() {
        spec::describe_guard(&mut paths, scope);
        let handler = handler.route_layer(from_fn_with_state((Arc::clone(&guard), scope), auth::require));
        api = api.routes((schemas, paths, handler));
    }
    let (routes, openapi) = api.split_for_parts();
    routes
        .fallback(async || {
            Cause::UnknownRoute.saying("there is no such route; /api/v1/openapi.json lists them")
        })
        .method_not_allowed_fallback(async || Cause::WrongMethod.saying("this route takes another method"))
        .layer(Extension(spec::File::new(&openapi)))
        .layer(map_response(keep_private))
        .with_state(hub)
}

/// A proxy must not keep a player's data, nor a browser take it for a page.
async fn keep_private(mut response: Response) -> Response {
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
