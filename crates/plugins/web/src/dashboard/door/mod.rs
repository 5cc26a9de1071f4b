//! Who may use the dashboard: a link that works once is exchanged for a cookie, and each request is checked against
//! the rights that the link's issuer has at that moment.

mod command;
mod site;
mod staff;
mod tickets;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, Form, State};
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use cookie::{Cookie, SameSite};
use keyfall_remote::Origin;
use keyfall_store::tokens::Digest;
use maud::html;
use serde::Deserialize;
use uuid::Uuid;
use valence::prelude::{Resource, bevy_ecs};

pub(super) use self::command::DoorPlugin;
pub(super) use self::site::{add_policy, require_own_site};
pub(super) use self::staff::Staff;
use self::tickets::Tickets;
use super::Site;
use super::ui::{Failure, Notice, Page};
use crate::LOG;
use crate::listener::Peer;
use crate::rate::Rate;

const LINK_TIME: Duration = Duration::from_secs(5 * 60);
const SESSION_TIME: Duration = Duration::from_secs(12 * 60 * 60);
const WRONG_LINKS_A_MINUTE: u32 = 10;
const FORM_BYTES_MAX: usize = 1024;

/// Whose rights a link or a session has.
#[derive(Clone, Copy)]
enum Issuer {
    Console,
    Player(Uuid),
}

struct Session {
    issuer: Issuer,
    /// What the next page begins with.
    notice: Option<Notice>,
}

pub(super) struct Door {
    address: SocketAddr,
    /// `web.url`.
    url: Option<String>,
    links: Tickets<Issuer>,
    sessions: Tickets<Session>,
    wrong_links: Rate<Origin>,
}

/// The door, once the port is open.
#[derive(Resource)]
pub(super) struct OpenDoor(pub(super) Arc<Door>);

impl Door {
    pub(super) fn new(address: SocketAddr, url: Option<String>) -> Self {
        Self {
            address,
            url,
            links: Tickets::new(LINK_TIME),
            sessions: Tickets::new(SESSION_TIME),
            wrong_links: Rate::new(Duration::from_secs(60) / WRONG_LINKS_A_MINUTE, WRONG_LINKS_A_MINUTE),
        }
    }

    /// Only a wrong link gets here, so a stranger cannot lock out those who share a proxy's address with them.
    fn refuse_link(&self, Peer(peer): Peer, now: Instant) -> Failure {
        if let Err(wait) = self.wrong_links.spend(peer.ip().into(), now) {
            return Failure::too_often("This address has tried too many links that do not work.", wait);
        }
        LOG.warn(format_args!("Dashboard: {} opened a link that is wrong, used or too old", peer.ip()));
        let advice = "A link works once, and for five minutes. Type \"dashboard\" again for a new one.";
        Failure::new(StatusCode::UNAUTHORIZED, "This link no longer works", advice)
    }

    fn end_session(&self, headers: &HeaderMap) {
        if let Some(session) = self.session_of(headers) {
            self.sessions.take(&session, Instant::now());
        }
    }

    /// The token is in the fragment, which a browser sends to no server and no proxy's log.
    fn link_for(&self, issuer: Issuer) -> String {
        let site = self.url.clone().unwrap_or_else(|| match self.address.ip().is_unspecified() {
            true => format!("http://127.0.0.1:{}", self.address.port()),
            false => format!("http://{}", self.address),
        });
        format!("{site}/enter#{}", self.links.issue(issuer, Instant::now()).reveal())
    }

    /// Browsers share cookies between the ports of one host, so two servers on it need two names.
    fn cookie_name(&self) -> String {
        format!("keyfall-{}", self.address.port())
    }

    fn cookie(&self, value: &str, headers: &HeaderMap) -> Cookie<'static> {
        let cookie = Cookie::build((self.cookie_name(), value.to_owned())).path("/").http_only(true);
        cookie.same_site(SameSite::Strict).secure(site::is_encrypted(headers)).build()
    }

    fn session_of(&self, headers: &HeaderMap) -> Option<Digest> {
        let lines = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
        let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
        cookies.find(|cookie| cookie.name() == self.cookie_name()).map(|cookie| Digest::of(cookie.value()))
    }
}

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/enter", get(welcome).post(enter))
        .route("/leave", post(leave))
        .layer(DefaultBodyLimit::max(FORM_BYTES_MAX))
}

async fn welcome() -> Response {
    Page::new("Sign in").script("enter.js").public(html! {
        section.card.narrow {
            p { "Type " code { "dashboard" } " on the server's console, or " code { "/dashboard" } " in the game, and open the link that it prints." }
            p.muted { "A link works once, and for five minutes." }
            noscript { p { "Signing in needs JavaScript." } }
            form #enter hidden method="post" action="/enter" { input type="hidden" name="token"; }
        }
    })
}

#[derive(Deserialize)]
struct Link {
    token: String,
}

async fn enter(
    State(Site { door, .. }): State<Site>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    Form(link): Form<Link>,
) -> Result<Response, Failure> {
    let now = Instant::now();
    let issuer = door.links.take(&Digest::of(&link.token), now).ok_or_else(|| door.refuse_link(peer, now))?;
    door.end_session(&headers);
    let secret = door.sessions.issue(Session { issuer, notice: None }, now);
    Ok(([(SET_COOKIE, door.cookie(secret.reveal(), &headers).to_string())], Redirect::to("/"))
        .into_response())
}

async fn leave(State(Site { door, .. }): State<Site>, headers: HeaderMap) -> impl IntoResponse {
    door.end_session(&headers);
    let mut cookie = door.cookie("", &headers);
    cookie.make_removal();
    ([(SET_COOKIE, cookie.to_string())], Redirect::to("/enter"))
}
