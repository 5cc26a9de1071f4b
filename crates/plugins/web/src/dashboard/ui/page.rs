//! The frame around every page, and the page that says what went wrong.

use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use crate::dashboard::door::Staff;
use crate::dashboard::{crates, players};
use crate::problem::Problem;

/// A part of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::dashboard) enum Part {
    Overview,
    Crates,
    Players,
}

const MENU: [(Part, &str, &str); 3] = [
    (Part::Overview, "Overview", "/"),
    (Part::Crates, "Crates", "/crates"),
    (Part::Players, "Players", "/players"),
];

impl Part {
    fn is_open_to(self, staff: &Staff) -> bool {
        match self {
            Self::Overview => true,
            Self::Crates => staff.may(crates::NODE),
            Self::Players => players::may_search(staff),
        }
    }
}

#[derive(Default)]
pub(in crate::dashboard) struct Page {
    title: String,
    part: Option<Part>,
    lead: Option<Markup>,
    buttons: Option<Markup>,
    script: Option<&'static str>,
    status: StatusCode,
}

impl Page {
    pub(in crate::dashboard) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(in crate::dashboard) fn within(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// A line under the title.
    pub(in crate::dashboard) fn lead(self, lead: Markup) -> Self {
        Self { lead: Some(lead), ..self }
    }

    /// What stands beside the title.
    pub(in crate::dashboard) fn buttons(self, buttons: Markup) -> Self {
        Self { buttons: Some(buttons), ..self }
    }

    /// One of the assets.
    pub(in crate::dashboard) fn script(self, name: &'static str) -> Self {
        Self { script: Some(name), ..self }
    }

    pub(in crate::dashboard) fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub(in crate::dashboard) fn show(self, staff: &Staff, body: Markup) -> Response {
        let menu = html! {
            nav aria-label="Dashboard" {
                @for (part, name, path) in MENU.into_iter().filter(|(part, ..)| part.is_open_to(staff)) {
                    a href=(path) aria-current=[(self.part == Some(part)).then_some("page")] { (name) }
                }
            }
            form.who method="post" action="/leave" { span { (staff.name()) } button.quiet { "Sign out" } }
        };
        let body = html! { @if let Some(notice) = staff.take_notice() { (notice) } (body) };
        (self.status, self.frame(menu, body)).into_response()
    }

    /// For anyone, so without the menu.
    pub(in crate::dashboard) fn public(self, body: Markup) -> Response {
        (self.status, self.public_markup(body)).into_response()
    }

    /// The same, to be kept and sent many times.
    pub(in crate::dashboard) fn public_markup(self, body: Markup) -> Markup {
        self.frame(html! {}, body)
    }

    fn frame(self, menu: Markup, body: Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) " · Keyfall" }
                    link rel="icon" href="/assets/icon.svg";
                    link rel="stylesheet" href="/assets/style.css";
                    @for script in ["page.js"].into_iter().chain(self.script) {
                        script type="module" src={ "/assets/" (script) } {}
                    }
                }
                body {
                    a.skip href="#main" { "Skip to the page" }
                    header.top { div { span.brand { img src="/assets/icon.svg" alt=""; "Keyfall" } (menu) } }
                    main #main {
                        div.heading {
                            div { h1 { (self.title) } @if let Some(lead) = self.lead { p.muted { (lead) } } }
                            @if let Some(buttons) = self.buttons { div.buttons { (buttons) } }
                        }
                        (body)
                    }
                }
            }
        }
    }
}

/// Why a page cannot be shown, and what to do about it.
pub(in crate::dashboard) struct Failure {
    status: StatusCode,
    title: &'static str,
    advice: String,
    /// After how many seconds it is worth asking again.
    pause: Option<u64>,
    offers_dashboard: bool,
}

impl Failure {
    pub(in crate::dashboard) fn new(
        status: StatusCode,
        title: &'static str,
        advice: impl Into<String>,
    ) -> Self {
        // To those who are shut out, the dashboard would only say the same again.
        let offers_dashboard = !matches!(status, StatusCode::UNAUTHORIZED | StatusCode::MISDIRECTED_REQUEST);
        Self { status, title, advice: advice.into(), pause: None, offers_dashboard }
    }

    /// Without the way to the dashboard.
    pub(in crate::dashboard) fn for_strangers(self) -> Self {
        Self { offers_dashboard: false, ..self }
    }

    pub(in crate::dashboard) fn too_often(cause: &str, wait: Duration) -> Self {
        let advice = format!("{cause} Try again in a few seconds.");
        let pause = Some(wait.as_secs_f64().ceil() as u64);
        Self {
            pause,
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, "Too many requests", advice).for_strangers()
        }
    }
}

impl From<Problem> for Failure {
    fn from(Problem { error, mut message, .. }: Problem) -> Self {
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let title = if error.status() == StatusCode::NOT_FOUND { "Not found" } else { "That did not work" };
        Self::new(error.status(), title, message)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let page = Page::new(self.title).status(self.status).public(html! {
            section.card.narrow {
                p role="alert" { (self.advice) }
                @if self.offers_dashboard { a.button href="/" { "Go to the dashboard" } }
            }
        });
        (self.pause.map(|seconds| [(RETRY_AFTER, seconds)]), page).into_response()
    }
}
