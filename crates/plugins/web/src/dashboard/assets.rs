//! The style sheet, scripts and icon, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use super::Site;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = concat!(
    include_str!("../../assets/base.css"),
    include_str!("../../assets/overview.css"),
    include_str!("../../assets/crates.css"),
    include_str!("../../assets/players.css"),
    include_str!("../../assets/odds.css"),
);

const FILES: &[(&str, &str, &str)] = &[
    ("style.css", "text/css; charset=utf-8", STYLE),
    ("icon.svg", "image/svg+xml", include_str!("../../assets/icon.svg")),
    ("page.js", SCRIPT, include_str!("../../assets/page.js")),
    ("overview.js", SCRIPT, include_str!("../../assets/overview.js")),
    ("players.js", SCRIPT, include_str!("../../assets/players.js")),
    ("crates.js", SCRIPT, include_str!("../../assets/crates.js")),
    ("enter.js", SCRIPT, include_str!("../../assets/enter.js")),
];

pub(super) fn routes() -> Router<Site> {
    FILES.iter().fold(Router::new(), |routes, &(name, kind, contents)| {
        routes.route(&format!("/assets/{name}"), get(async move || ([(CONTENT_TYPE, kind)], contents)))
    })
}
