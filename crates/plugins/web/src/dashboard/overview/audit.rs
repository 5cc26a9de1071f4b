//! The audit at one click. One runs at a time, with a thread and a connection of its own, and all staff see it.

use std::sync::{Arc, Mutex};
use std::thread;

use axum::response::Redirect;
use axum::{Extension, Form};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use keyfall_store::{Audit, AuditStep, Database, Reader};
use maud::{Markup, html};
use serde::Deserialize;

use super::choice::Choice;
use super::table::{Cell, Table, export};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, number, time};
use crate::mutex::lock;

pub(super) const NODE: &str = "keyfall.command.audit";

const PROBLEMS_MAX: usize = 5;

pub(super) struct Auditor {
    database: Database,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How many have been started.
    runs: u64,
    latest: Option<Run>,
}

enum Run {
    Running(AuditStep),
    Ended { at_ms: i64, result: Result<Audit, String> },
}

#[derive(Deserialize)]
pub(super) struct Click {
    /// How many runs the page knew of, so that the second of two clicks starts none even if the first is over.
    runs: u64,
}

pub(super) async fn start(
    staff: Staff,
    Extension(auditor): Extension<Arc<Auditor>>,
    choice: Choice,
    Form(click): Form<Click>,
) -> Result<Redirect, Failure> {
    staff.require(NODE)?;
    if lock(&auditor.state).begin(click.runs) {
        tracing::info!("{} has started an audit from the dashboard", staff.name());
        // It only reads, so a stop need not wait for it.
        thread::spawn(move || auditor.run());
    }
    Ok(Redirect::to(&format!("/?{}#audit", choice.query())))
}

impl State {
    fn begin(&mut self, known_runs: u64) -> bool {
        if known_runs != self.runs || matches!(self.latest, Some(Run::Running(_))) {
            return false;
        }
        self.runs += 1;
        self.latest = Some(Run::Running(AuditStep { done: 0, subject: "the database" }));
        true
    }
}

impl Auditor {
    pub(super) fn new(database: Database) -> Self {
        Self { database, state: Mutex::default() }
    }

    fn run(&self) {
        let progress = |step| lock(&self.state).latest = Some(Run::Running(step));
        let result = match Reader::open(&self.database) {
            Ok(reader) => reader.audit_with(progress).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        lock(&self.state).latest = Some(Run::Ended { at_ms: Timestamp::now().as_millisecond(), result });
    }

    /// What the latest audit found, once it has ended.
    pub(super) fn problems(&self) -> Option<Table> {
        let Some(Run::Ended { result: Ok(audit), .. }) = &lock(&self.state).latest else { return None };
        let rows = audit.problems.iter().map(|problem| vec![Cell::text(problem)]).collect();
        Some(Table { columns: vec!["Problem"], rows })
    }

    pub(super) fn card(&self, choice: &Choice, zone: &TimeZone) -> Markup {
        let State { runs, latest } = &*lock(&self.state);
        let is_running = matches!(latest, Some(Run::Running(_)));
        html! {
            section.card #audit data-live[is_running] tabindex="-1" {
                div.heading {
                    h2 { "Audit" }
                    form method="post" action={ "/audit?" (choice.query()) } {
                        input type="hidden" name="runs" value=(runs);
                        button.primary disabled[is_running] { "Run the audit" }
                    }
                }
                @match latest {
                    None => p.muted { "Checks that the ledger explains every key, item, coin and rank. Players can play on meanwhile." },
                    Some(Run::Running(AuditStep { done, subject })) => {
                        progress aria-label="Steps of the audit" max=(AuditStep::COUNT) value=(done) {}
                        p.muted { "Step " (done + 1) " of " (AuditStep::COUNT) ": checking " (subject) "." }
                    },
                    Some(Run::Ended { at_ms, result }) => {
                        @match result {
                            Ok(audit) => (verdict(audit)),
                            Err(cause) => (Notice::Refused(format!("The audit could not finish: {cause}"))),
                        }
                        small { "Ended " (time(*at_ms, zone)) }
                    },
                }
            }
        }
    }
}

fn verdict(audit: &Audit) -> Markup {
    let problems = audit.problems.len() as u64 + audit.unlisted;
    let size = format!("Accounts: {}. Ledger entries: {}.", number(audit.accounts), number(audit.entries));
    html! {
        @if problems == 0 {
            (Notice::Done(format!("Everything adds up. {size}")))
        } @else {
            (Notice::Refused(format!("The ledger does not add up. Problems: {}. {size}", number(problems))))
            ul.rows { @for problem in audit.problems.iter().take(PROBLEMS_MAX) { li { (problem) } } }
            div.heading {
                small { @if problems > PROBLEMS_MAX as u64 { "These are the first " (PROBLEMS_MAX) "." } }
                (export("audit", "", "the problems"))
            }
        }
        @for (crate_id, keys) in &audit.legacy_keys {
            small { "Legacy keys used on " (crate_id) ": " (number(*keys)) ". The ledger cannot say where those came from." }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_audit_runs_at_a_time_and_a_second_click_starts_none() {
        let mut state = State::default();
        assert_eq!([0, 0, 1].map(|known| state.begin(known)), [true, false, false]);
        state.latest = Some(Run::Ended { at_ms: 0, result: Err(String::new()) });
        assert_eq!([0, 1].map(|known| state.begin(known)), [false, true]);
    }
}
