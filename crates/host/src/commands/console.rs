//! Commands from other threads.

use std::sync::{Arc, Weak};
use std::time::Duration;

use keyfall_config::Values;
use valence::client::SpawnClientsSet;
use valence::prelude::*;

use super::{Sender, completion, run_line};
use crate::files::server_phrase;
use crate::settings::Stop;

const LINE_BYTES_MAX: usize = 4096;
/// A script that pipes in thousands of lines must not hold up the players.
const LINES_PER_TICK: usize = 256;
const COMPLETION_TIME: Duration = Duration::from_secs(1);

pub(super) struct ConsolePlugin;

impl Plugin for ConsolePlugin {
    fn build(&self, app: &mut App) {
        let (requests, inbox) = flume::unbounded();
        app.insert_resource(Console { requests })
            .insert_resource(Inbox(inbox))
            .init_resource::<Pause>()
            .add_systems(PreUpdate, answer_console.after(SpawnClientsSet));
    }
}

enum Request {
    Run(String, Sender),
    Complete(String, flume::Sender<(usize, Vec<String>)>),
}

#[derive(Resource)]
struct Inbox(flume::Receiver<Request>);

#[derive(Resource, Default)]
struct Pause(Weak<()>);

/// Has the console's next lines wait until what this returns is dropped.
pub(super) fn pause(world: &mut World) -> Arc<()> {
    let held = Arc::new(());
    world.insert_resource(Pause(Arc::downgrade(&held)));
    held
}

/// Runs commands with every permission, from any thread.
#[derive(Resource, Clone)]
pub struct Console {
    requests: flume::Sender<Request>,
}

impl Console {
    /// Queues a line for the next tick. Lines run in the order they were queued.
    pub fn run(&self, line: &str) -> Replies {
        let (replies, received) = flume::unbounded();
        let _ = self.requests.send(Request::Run(line.to_owned(), Sender::console(replies)));
        Replies(received)
    }

    /// The byte at which the last word of `line` starts, and what it could become. Waits for a tick.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let (answer, answered) = flume::bounded(1);
        let _ = self.requests.send(Request::Complete(line.to_owned(), answer));
        answered.recv_timeout(COMPLETION_TIME).unwrap_or_default()
    }
}

/// What a command says, as plain text. The iterator waits for each reply, and ends once the command has
/// finished, commit included.
pub struct Replies(flume::Receiver<String>);

impl Replies {
    /// Whether the command has finished, so that iterating will not wait.
    pub fn is_complete(&self) -> bool {
        self.0.is_disconnected()
    }
}

impl Iterator for Replies {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.recv().ok()
    }
}

fn answer_console(world: &mut World) {
    for _ in 0..LINES_PER_TICK {
        if world.resource::<Stop>().is_requested() || world.resource::<Pause>().0.strong_count() > 0 {
            return;
        }
        match world.resource::<Inbox>().0.try_recv() {
            Ok(Request::Run(line, sender)) if line.len() > LINE_BYTES_MAX => {
                sender.refuse(
                    world,
                    &server_phrase(world, "line-too-long", Values::new().with("max", LINE_BYTES_MAX)),
                );
            }
            Ok(Request::Run(line, sender)) => run_line(world, &sender, &line),
            Ok(Request::Complete(line, answer)) => {
                drop(answer.send(completion::complete(world, &Sender::server(), &line)))
            }
            Err(_) => return,
        }
    }
}

/// Tells whoever still waits that their line was not run.
pub(crate) fn close(world: &mut World) {
    let Some(Inbox(inbox)) = world.remove_resource() else { return };
    for request in inbox.drain() {
        if let Request::Run(_, sender) = request {
            sender.refuse(world, &server_phrase(world, "not-run", Values::new()));
        }
    }
}
