//! Takes one target's commands to it, one at a time: started, sent, and finished.
//!
//! A prize whose winner is not there is deferred. While any is, or while the target is down, the lane asks it who is
//! online, and sends the prizes of whoever is new. So absent winners cost one question a second, however many they are.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use keyfall_core::PlayerName;
use keyfall_core::command_line::without_addresses;
use keyfall_host::storage::Handle;
use keyfall_remote::target::{Failure, Message, Target};
use keyfall_store::{Arrived, FinishSending, Outgoing, Setback, StartSending};

const LOGGED_CHARS_MAX: usize = 200;
/// For one attempt, and as long again for the commit before it. Both fit in the 30 seconds after which other
/// servers take this one for dead.
const SEND_TIME: Duration = Duration::from_secs(10);
/// How long a lane keeps its thread, which a stop has to wait for.
const SHIFT_TIME: Duration = Duration::from_millis(500);
const ASK_EVERY: Duration = Duration::from_millis(900);
const ASK_TIME: Duration = Duration::from_secs(3);
/// The list of players can be wrong, so one deferred prize is tried this often all the same.
const RETRY_EVERY: Duration = Duration::from_secs(3);

pub(super) struct Lane {
    pub(super) name: String,
    pub(super) target: Arc<dyn Target>,
    /// Who was there when the target was last asked.
    players: HashSet<PlayerName>,
    asked_at: Option<Instant>,
    retried_at: Option<Instant>,
    is_down: bool,
    pub(super) last_attempt: Option<Attempt>,
}

#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) at_ms: i64,
    /// What went wrong, with its cause as the log has it.
    pub(super) setback: Option<(Setback, String)>,
}

/// Why a lane has given its thread up.
pub(super) enum Ending {
    Idle,
    More,
    /// Storage would not take the outcome of an attempt.
    Unrecorded(FinishSending),
}

impl Lane {
    pub(super) fn new(name: String, target: Arc<dyn Target>) -> Self {
        Self {
            name,
            target,
            players: HashSet::new(),
            asked_at: None,
            retried_at: None,
            is_down: false,
            last_attempt: None,
        }
    }

    pub(super) fn next(&self) -> StartSending {
        StartSending {
            target: self.name.clone(),
            ignores_repeats: self.target.ignores_repeats(),
            retries_deferred: !self.target.has_players() || has_passed(self.retried_at, RETRY_EVERY),
        }
    }

    pub(super) fn should_ask_for_players(&self) -> bool {
        self.target.has_players() && has_passed(self.asked_at, ASK_EVERY)
    }

    /// Blocks while it sends what is due.
    pub(super) fn work(&mut self, storage: &Handle, can_start: bool, awaits_arrival: bool) -> Ending {
        let has_woken = awaits_arrival && self.should_ask_for_players() && self.greet_arrivals(storage);
        if !can_start && !has_woken {
            return Ending::Idle;
        }
        let began = Instant::now();
        while began.elapsed() < SHIFT_TIME {
            let asked = Instant::now();
            let Some(outgoing) = storage.call(self.next()).ok().and_then(|it| it.outcome) else {
                return Ending::Idle;
            };
            let result = if asked.elapsed() > SEND_TIME {
                Err(Failure::Unreachable("storage was too slow".into()))
            } else {
                self.target.send(&message(&outgoing, &*self.target), SEND_TIME)
            };
            let outcome = self.conclude(&outgoing, result);
            if storage.call(outcome.clone()).is_err() {
                return Ending::Unrecorded(outcome);
            }
        }
        Ending::More
    }

    /// Says whether anyone who is new has a prize waiting.
    fn greet_arrivals(&mut self, storage: &Handle) -> bool {
        // Who was there long ago says nothing of who is new.
        if has_passed(self.asked_at, 3 * ASK_EVERY) {
            self.players.clear();
        }
        self.asked_at = Some(Instant::now());
        let Some(players) = self.target.players(ASK_TIME) else {
            self.players.clear();
            return false;
        };
        let new: Vec<_> = players.difference(&self.players).cloned().collect();
        let answer = if new.is_empty() {
            Ok(false)
        } else {
            storage.call(Arrived { target: self.name.clone(), players: new }).map(|it| it.outcome)
        };
        if answer.is_ok() {
            self.players = players;
        }
        answer.unwrap_or(false)
    }

    fn conclude(&mut self, outgoing: &Outgoing, result: Result<(), Failure>) -> FinishSending {
        let setback = result.err().map(|failure| match failure {
            Failure::Unreachable(cause) => (Setback::Unreachable, cause),
            Failure::Throttled(pause, cause) => (Setback::Throttled(pause), cause),
            Failure::Deferred(cause) => (Setback::Deferred, cause),
            Failure::Refused(cause) => (Setback::Refused, cause),
            Failure::Unknown(cause) => (Setback::Unknown, cause),
        });
        if matches!(setback, Some((Setback::Deferred, _))) {
            if outgoing.is_retry {
                self.retried_at = Some(Instant::now());
            }
            // They may have left since the last list, and be back before the next.
            if outgoing.attempt == 1 {
                self.players.retain(|player| !player.as_str().eq_ignore_ascii_case(&outgoing.player));
            }
        }
        let told = setback.as_ref().map(|(setback, cause)| (*setback, in_brief(cause)));
        self.log(outgoing, told.as_ref());
        self.last_attempt = Some(Attempt { at_ms: Timestamp::now().as_millisecond(), setback: told });
        FinishSending { id: outgoing.id, attempt: outgoing.attempt, setback }
    }

    /// A failure that is tried again is logged only the first time.
    fn log(&mut self, Outgoing { id, attempt, player, .. }: &Outgoing, setback: Option<&(Setback, String)>) {
        let is_down = matches!(setback, Some((Setback::Unreachable | Setback::Throttled(_), _)));
        let was_down = std::mem::replace(&mut self.is_down, is_down);
        let (name, what) = (&self.name, format!("Delivery {id} for {player}"));
        let Some((setback, cause)) = setback else { return tracing::info!("{what} reached {name}") };
        match setback {
            Setback::Refused => {
                tracing::warn!(
                    "{what} was refused by {name}, and waits for `deliveries retry {id}`: {cause}"
                );
            }
            Setback::Unknown => {
                tracing::warn!(
                    "{what} may have reached {name}; check there, then retry or cancel it: {cause}"
                );
            }
            Setback::Deferred if *attempt == 1 => {
                tracing::info!("{what} will be sent to {name} again: {cause}")
            }
            _ if is_down && !was_down => {
                tracing::warn!("The prizes for {name} wait until it answers: {cause}")
            }
            _ => {}
        }
    }
}

fn in_brief(cause: &str) -> String {
    without_addresses(cause).replace(char::is_control, " ").chars().take(LOGGED_CHARS_MAX).collect()
}

fn has_passed(since: Option<Instant>, time: Duration) -> bool {
    since.is_none_or(|since| since.elapsed() >= time)
}

fn message(outgoing: &Outgoing, target: &dyn Target) -> Message {
    Message {
        id: outgoing.message_id.clone(),
        won_at: Timestamp::from_millisecond(outgoing.at_ms).unwrap_or_default().to_string(),
        player: outgoing.player.clone(),
        uuid: outgoing.uuid.map(|uuid| uuid.to_string()),
        command: outgoing.command.replace("%player%", &target.spell(&outgoing.player)),
    }
}
