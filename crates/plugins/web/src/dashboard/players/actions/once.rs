//! Commands that wait to be confirmed, each of which runs once however often its form is sent.
//!
//! They are kept in memory, as sessions are. One that is forgotten cannot run at all.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use keyfall_host::commands::{Answer, Exchange};
use keyfall_store::Actor;
use tokio::sync::watch;
use tokio::time::timeout;
use uuid::Uuid;

use crate::dashboard::ui::Notice;
use crate::hub::Hub;
use crate::mutex::lock;

const LIFE: Duration = Duration::from_secs(15 * 60);
/// Past this many, the oldest is forgotten.
const OFFERED_MAX: usize = 1024;
const ANSWER_TIME: Duration = Duration::from_secs(10);

/// A command line, and where to go after it.
pub(super) struct Action {
    /// A program's command is not checked for nodes, so the page has to ask for this one.
    pub(super) node: &'static str,
    line: String,
    pub(super) back: String,
    /// The form with what was typed, for when the command is refused.
    pub(super) retype_at: Option<String>,
}

impl Action {
    /// Refuses a value that the command would not read as exactly one word.
    pub(super) fn new(node: &'static str, words: &[&str], back: String) -> Result<Self, String> {
        let is_word =
            |word: &str| !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c.is_control());
        match words.iter().find(|word| !is_word(word)) {
            Some(bad) => Err(format!("“{bad}” has to be one word, without spaces.")),
            None => Ok(Self { node, line: words.join(" "), back, retype_at: None }),
        }
    }

    pub(super) fn line(&self) -> &str {
        &self.line
    }
}

pub(super) struct Offered {
    pub(super) action: Action,
    id: String,
    actor: Actor,
    ends: Instant,
    has_started: AtomicBool,
    outcome: watch::Sender<Option<Notice>>,
}

impl Offered {
    /// Every caller gets the outcome of the one run, since a browser shows only the answer to its last click.
    pub(super) async fn run(&self, hub: &Hub) -> Notice {
        if !self.has_started.swap(true, Ordering::Relaxed) {
            let (line, actor, outcome) = (self.action.line.clone(), self.actor.clone(), self.outcome.clone());
            let finish = move |answer| drop(outcome.send_replace(Some(notice(answer))));
            // If the tick is late, the command may still run, which the wait below allows for.
            _ = hub.on_tick(move |world| Exchange::run(world, &line, actor.into(), finish)).await;
        }
        let mut outcome = self.outcome.subscribe();
        _ = timeout(ANSWER_TIME, outcome.wait_for(Option::is_some)).await;
        let in_doubt =
            "Storage has not said whether this was done. Look at the history before you do it again.";
        outcome.borrow().clone().unwrap_or_else(|| Notice::Warning(in_doubt.to_owned()))
    }
}

fn notice(answer: Answer) -> Notice {
    match answer {
        Answer::Done { replies, .. } | Answer::Report(replies) if replies.is_empty() => {
            Notice::Done("Done.".into())
        }
        Answer::Done { replies, .. } | Answer::Report(replies) => Notice::Done(replies),
        Answer::Refused(why) | Answer::Failed(why) => Notice::Refused(why),
    }
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Actions(Mutex<VecDeque<Arc<Offered>>>);

impl Actions {
    /// Returns the id with which this actor can confirm it.
    pub(super) fn offer(&self, actor: Actor, action: Action) -> String {
        let (id, ends, mut live) = (Uuid::new_v4().to_string(), Instant::now() + LIFE, self.live());
        if live.len() == OFFERED_MAX {
            live.pop_front();
        }
        let (has_started, outcome) = Default::default();
        live.push_back(Arc::new(Offered { action, id: id.clone(), actor, ends, has_started, outcome }));
        id
    }

    pub(super) fn find(&self, actor: &Actor, id: &str) -> Option<Arc<Offered>> {
        self.live().iter().find(|offered| offered.id == id && offered.actor == *actor).cloned()
    }

    fn live(&self) -> MutexGuard<'_, VecDeque<Arc<Offered>>> {
        let (now, mut offered) = (Instant::now(), lock(&self.0));
        offered.retain(|offered| offered.ends > now);
        offered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_cannot_add_or_remove_a_word() {
        let action = |value| Action::new("node", &["revoke", value], String::new());
        assert_eq!(action("ref:a").unwrap().line(), "revoke ref:a");
        assert!(["", "a b", "a\nstop", "a\u{a0}b", "a\0"].into_iter().all(|value| action(value).is_err()));
    }

    #[test]
    fn only_who_was_asked_can_confirm() {
        let actions = Actions::default();
        let id = actions.offer(Actor::Console, Action::new("node", &["list"], String::new()).unwrap());
        assert!(actions.find(&Actor::Console, &id).is_some());
        assert!(actions.find(&Actor::Rcon, &id).is_none() && actions.find(&Actor::Console, "").is_none());
    }
}
