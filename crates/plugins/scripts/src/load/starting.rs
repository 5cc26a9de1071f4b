//! The slow half of a load: compiling the scripts and running their top levels. A reload has it done off the tick.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use keyfall_host::commands::Preparation;
use keyfall_host::files::{Folder, Trial};
use keyfall_sandbox::{Cause, Compiled, Instance, Limits, Mistake, State, compile};
use valence::prelude::*;

use super::file::Source;
use crate::mailbox::Mailbox;

const API: &str = include_str!("../../api/keyfall.js");
/// For all top levels together, which run side by side.
const PATIENCE: Duration = Duration::from_secs(5);

/// A script whose top level has run or failed.
pub(super) struct Started {
    pub(super) compiled: Arc<Compiled>,
    pub(super) instance: Instance,
    pub(super) mailbox: Mailbox,
}

/// What became of each script of one load.
pub(super) type Batch = Vec<(Source, Result<Started, Vec<Mistake>>)>;

/// One batch for each reload that is about to read the files. A trial has none, so it cannot take a reload's.
#[derive(Resource, Clone, Default)]
pub(crate) struct Prepared(Arc<Mutex<VecDeque<Batch>>>);

impl Prepared {
    pub(super) fn take(world: &World) -> Option<Batch> {
        world.get_resource::<Self>()?.batches().pop_front()
    }

    fn batches(&self) -> MutexGuard<'_, VecDeque<Batch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn prepare(world: &World) -> Option<Preparation> {
    let mut files = world.resource::<Folder>().path().join(super::FOLDER).read_dir().ok()?.flatten();
    files.find(|file| super::script_name(&file.file_name().to_string_lossy()).is_some())?;
    let (trial, prepared) = (Trial::new(world), world.resource::<Prepared>().clone());
    Some(Box::new(move || {
        // The reload itself reports what is wrong with a file.
        let (sources, _) = trial.read(Default::default(), |_, loader| super::sources(loader));
        let batch = start_all(sources);
        prepared.batches().push_back(batch);
    }))
}

pub(super) fn start_all(sources: Vec<Source>) -> Batch {
    let outcomes: Vec<_> = sources.iter().map(start).collect();
    let deadline = Instant::now() + PATIENCE;
    for Started { instance, .. } in outcomes.iter().flatten() {
        if instance.wait_until_started(deadline.saturating_duration_since(Instant::now())) == State::Starting
        {
            instance.stop(Cause::Time(PATIENCE));
        }
    }
    sources.into_iter().zip(outcomes).collect()
}

fn start(source: &Source) -> Result<Started, Vec<Mistake>> {
    let (compiled, mailbox) = (Arc::new(compile(&source.path, &source.text)?), Mailbox::default());
    let outbox = mailbox.clone();
    let instance = Instance::start(compiled.clone(), API, Limits::default(), move |json| outbox.post(&json));
    Ok(Started { compiled, instance, mailbox })
}
