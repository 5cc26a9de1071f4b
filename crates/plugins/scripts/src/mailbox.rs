//! Where a script's requests wait for the tick. They are parsed on the script's own thread, and on its time.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::protocol::{Declaration, Question, Request};
use crate::text::{Shown, work_of};

/// How much one tick does for one script. A request weighs 1, and 1 more for each [`BYTES_PER_WEIGHT`].
const WEIGHT_PER_TICK: usize = 256;
const BYTES_PER_WEIGHT: usize = 256;
/// How many times as much one weighs that goes over every player.
const CROWD_WEIGHT: usize = 64;
/// For the texts of one request together, since one tick makes them all.
const CHARS_MAX: usize = 512 << 10;
const WAITING_WEIGHT_MAX: usize = 20_000;

#[derive(Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    requests: VecDeque<(usize, Request)>,
    weight: usize,
    /// By how much the last tick went over, which the next ones make up for.
    debt: usize,
    /// Why the script has to be stopped.
    offence: Option<String>,
}

impl Mailbox {
    pub(crate) fn post(&self, json: &str) {
        let (request, mut contents) = (serde_json::from_str::<Request>(json), self.contents());
        if contents.offence.is_some() {
            return;
        }
        match request {
            Ok(_) if contents.weight >= WAITING_WEIGHT_MAX => {
                contents.offence = Some("asked for more than the server can do for one script".into());
            }
            Ok(request) if chars(&request) > CHARS_MAX => {
                contents.offence =
                    Some(format!("made a request with more than {} KiB of text", CHARS_MAX >> 10));
            }
            Ok(request) => {
                let weight = weigh(&request, json.len());
                contents.weight += weight;
                contents.requests.push_back((weight, request));
            }
            Err(error) => {
                // The place is one in the JSON, which the owner never sees.
                let error = error.to_string();
                let problem = error.rsplit_once(" at line ").map_or(&*error, |(problem, _)| problem);
                let problem: String = problem.chars().filter(|c| !c.is_control()).take(200).collect();
                contents.offence = Some(format!("passed something that Keyfall cannot use: {problem}"));
            }
        }
    }

    /// Takes out the declarations, each with its stack trace.
    pub(crate) fn declarations(&self) -> Vec<(String, Declaration)> {
        let (mut contents, mut declarations) = (self.contents(), Vec::new());
        for (weight, request) in std::mem::take(&mut contents.requests) {
            match request {
                Request::Declare { stack, what } => {
                    contents.weight -= weight;
                    declarations.push((stack, what));
                }
                other => contents.requests.push_back((weight, other)),
            }
        }
        declarations
    }

    /// The oldest requests, as many as one tick does.
    pub(crate) fn take(&self) -> Vec<Request> {
        let (mut contents, mut taken) = (self.contents(), Vec::new());
        while contents.debt < WEIGHT_PER_TICK
            && let Some((weight, request)) = contents.requests.pop_front()
        {
            contents.debt += weight;
            contents.weight -= weight;
            taken.push(request);
        }
        contents.debt = contents.debt.saturating_sub(WEIGHT_PER_TICK);
        taken
    }

    pub(crate) fn take_all(&self) -> Vec<Request> {
        let mut contents = self.contents();
        contents.weight = 0;
        contents.requests.drain(..).map(|(_, request)| request).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.contents().requests.len()
    }

    pub(crate) fn offence(&self) -> Option<String> {
        self.contents().offence.clone()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn weigh(request: &Request, bytes: usize) -> usize {
    let is_for_crowd =
        matches!(request, Request::Broadcast { .. } | Request::Ask { what: Question::Players {}, .. });
    (1 + bytes.max(chars(request)) / BYTES_PER_WEIGHT) * if is_for_crowd { CROWD_WEIGHT } else { 1 }
}

/// How much text it takes to carry a request out. Texts within texts make that far more than its size.
fn chars(request: &Request) -> usize {
    match request {
        Request::Tell { line, .. } | Request::Broadcast { line } | Request::Reply { line, .. } => line.work(),
        Request::Set { value, .. } => value.as_ref().map_or(0, Shown::work),
        Request::Play { values, .. } => work_of(values),
        Request::Open { values, sections, .. } => {
            sections.iter().flat_map(|(_, rows)| rows).chain([values]).map(work_of).sum()
        }
        Request::Declare { what: Declaration::Placeholder { shows: Some(shows), .. }, .. } => work_of(shows),
        _ => 0,
    }
}
