//! The list of crates, and their editor.
//!
//! The server keeps nothing between requests: each form carries the `draft` of the crate's YAML. `form` and `field`
//! turn that into inputs and what was typed back into edits, and `steps` decides what a button leads to. `preview` has
//! the crate library load the draft, `review` compares it with what is live, and `save` writes it.

mod diff;
mod draft;
mod editor;
mod field;
mod form;
mod list;
mod preview;
mod review;
mod save;
mod sections;
mod steps;
mod versions;

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::rejection::FormRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Form, Router};
use keyfall_host::files::Trial;
use tokio::sync::{Mutex, Semaphore};
use valence::prelude::World;

use self::draft::Draft;
use self::editor::Editor;
use self::steps::Outcome;
use super::Site;
use super::door::Staff;
use super::ui::Failure;
use crate::hub::Hub;

/// For the list. The editor takes an operator.
pub(super) const NODE: &str = "keyfall.command.odds";
/// Two files of the largest size with every byte escaped, and the fields beside them.
const BODY_BYTES_MAX: usize = 16 << 20;
const LOADS_MAX: usize = 2;

/// The values of a form, by name.
type Sent = HashMap<String, String>;

/// What the editor's requests share.
struct Desk {
    trial: Trial,
    loads: Arc<Semaphore>,
    /// Held from the last look at the files until they are live or put back.
    saving: Mutex<()>,
}

impl Desk {
    /// Runs what reads files or loads crates, on neither the tick nor a thread that serves sockets.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Trial) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (turn, desk) = (Arc::clone(&self.loads).acquire_owned().await, Arc::clone(self));
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&desk.trial)
        });
        done.await.map_err(failed)?
    }
}

fn failed(cause: impl ToString) -> Failure {
    Failure::new(StatusCode::INTERNAL_SERVER_ERROR, "That did not work", cause.to_string())
}

pub(super) fn routes(world: &World) -> Router<Site> {
    let desk =
        Desk { trial: Trial::new(world), loads: Arc::new(Semaphore::new(LOADS_MAX)), saving: Mutex::new(()) };
    Router::new()
        .route("/crates", get(list::show))
        .route("/new-crate", get(list::create))
        .route("/crates/{id}", get(open).post(submit))
        .route("/crates/{id}/preview", post(follow))
        .layer(DefaultBodyLimit::max(BODY_BYTES_MAX))
        .layer(Extension(Arc::new(desk)))
}

async fn open(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(desk): Extension<Arc<Desk>>,
    Path(id): Path<String>,
) -> Result<Response, Failure> {
    staff.require_operator()?;
    desk.work(move |trial| {
        let draft = Draft::open(&id, &hub, trial.folder())?;
        if draft.is_new() {
            hub.find_crate(&id)?;
        }
        Ok(Editor::new(draft, hub.time_zone()).show(&staff, trial))
    })
    .await
}

async fn submit(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(desk): Extension<Arc<Desk>>,
    Path(id): Path<String>,
    sent: Result<Form<Sent>, FormRejection>,
) -> Result<Response, Failure> {
    staff.require_operator()?;
    let sent = accept(sent)?;
    // A task of its own, so that hanging up cannot leave a file written and not reloaded.
    let answer = tokio::spawn(async move {
        let _saving = desk.saving.lock().await;
        let (staff, site) = (Arc::new(staff), hub.clone());
        let viewer = Arc::clone(&staff);
        let step = desk.work(move |trial| {
            let editor = Editor::new(Draft::open(&id, &site, trial.folder())?, site.time_zone());
            Ok(steps::take(editor, sent, &viewer, trial))
        });
        match step.await? {
            Outcome::Page(page) => Ok(page),
            Outcome::Written(editor) => save::go_live(*editor, staff, &hub, &desk).await,
        }
    });
    answer.await.map_err(failed)?
}

/// The parts of the editor that follow what is typed.
async fn follow(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(desk): Extension<Arc<Desk>>,
    Path(id): Path<String>,
    sent: Result<Form<Sent>, FormRejection>,
) -> Result<Response, Failure> {
    staff.require_operator()?;
    let sent = accept(sent)?;
    desk.work(move |trial| {
        let mut editor = Editor::new(Draft::open(&id, &hub, trial.folder())?, hub.time_zone());
        let refusal = editor.resume(&sent).err();
        Ok(editor.live_parts(trial, refusal).into_response())
    })
    .await
}

fn accept(sent: Result<Form<Sent>, FormRejection>) -> Result<Sent, Failure> {
    let Form(mut sent) = sent.map_err(|rejection| {
        let advice = match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => format!("A form holds {} MiB at most.", BODY_BYTES_MAX >> 20),
            _ => rejection.body_text(),
        };
        Failure::new(rejection.status(), "This form cannot be read", advice)
    })?;
    // A browser sends every line break as CRLF.
    sent.values_mut().for_each(|value| *value = draft::with_plain_breaks(value));
    Ok(sent)
}
