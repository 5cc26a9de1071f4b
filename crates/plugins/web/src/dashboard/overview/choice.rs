//! The period and the crate that the address asks for.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Query};
use axum::http::StatusCode;
use axum::http::request::Parts;
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use keyfall_keycrate::Crate;
use maud::{Markup, html};
use serde::Deserialize;

use crate::dashboard::Site;
use crate::dashboard::ui::Failure;

const PERIODS: [(&str, &str); 5] =
    [("7", "7 days"), ("30", "30 days"), ("90", "90 days"), ("365", "Year"), ("all", "All")];
const USUAL_DAYS: &str = "30";
const DAYS_MAX: i32 = 3660;

pub(super) struct Choice {
    /// How many days, today among them. `None` for all.
    days: Option<i32>,
    pub(super) today: Date,
    /// Whose drops.
    pub(super) of: Option<Arc<Crate>>,
}

#[derive(Deserialize)]
struct Written {
    days: Option<String>,
    #[serde(rename = "crate")]
    crate_id: Option<String>,
}

impl FromRequestParts<Site> for Choice {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, Site { hub, .. }: &Site) -> Result<Self, Failure> {
        let refuse = |advice| Failure::new(StatusCode::BAD_REQUEST, "This address will not do", advice);
        let Query(written) =
            Query::<Written>::try_from_uri(&request.uri).map_err(|why| refuse(why.body_text()))?;
        let days = match written.days.as_deref().unwrap_or(USUAL_DAYS) {
            "all" => None,
            days => match days.parse() {
                Ok(days @ 1..=DAYS_MAX) => Some(days),
                _ => {
                    return Err(refuse(format!(
                        "days is \"all\" or a number from 1 to {DAYS_MAX}, not {days:?}."
                    )));
                }
            },
        };
        let of = written.crate_id.map(|id| hub.find_crate(&id)).transpose()?;
        Ok(Self { days, today: hub.time_zone().to_datetime(Timestamp::now()).date(), of })
    }
}

impl Choice {
    pub(super) fn since(&self) -> Option<Date> {
        self.days.map(|days| self.today.saturating_sub((days - 1).days()))
    }

    /// Each day of the period, oldest first. All time begins on the `first` day with a figure, or ten years ago.
    pub(super) fn each_day(&self, first: Option<Date>) -> impl Iterator<Item = Date> {
        let earliest = self.today.saturating_sub((DAYS_MAX - 1).days());
        let since = self.since().or(first).unwrap_or(self.today).clamp(earliest, self.today);
        since.series(1.day()).take_while(|day| *day <= self.today)
    }

    pub(super) fn describe(&self) -> String {
        match self.days {
            None => "Since the beginning".to_owned(),
            Some(1) => "Today".to_owned(),
            Some(days) => format!("The last {days} days"),
        }
    }

    /// As the address has it.
    pub(super) fn days(&self) -> String {
        self.days.map_or_else(|| "all".to_owned(), |days| days.to_string())
    }

    /// What keeps this choice in another address.
    pub(super) fn query(&self) -> String {
        query(&self.days(), self.of.as_deref())
    }

    pub(super) fn periods(&self) -> Markup {
        html! {
            nav.segments aria-label="Period" {
                @for (days, name) in PERIODS {
                    a href={ "/?" (query(days, self.of.as_deref())) } aria-current=[(days == self.days()).then_some("true")] { (name) }
                }
            }
        }
    }
}

pub(super) fn query(days: &str, of: Option<&Crate>) -> String {
    let Some(of) = of else { return format!("days={days}") };
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("days={days}&crate={}", of.id().as_str().bytes().map(escape).collect::<String>())
}
