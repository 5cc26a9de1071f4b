//! Runs the framework's scenarios ahead of a reload, since the reload itself is on the tick.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use keyfall_characters::{Files, Framework, Outcome};
use keyfall_config::{Context, Report};
use keyfall_host::commands::Preparation;
use keyfall_host::files::Folder;
use valence::prelude::*;

use crate::folder;

/// By server folder. A catalogue is read without the world, so this cannot be a resource.
static LAST_RUNS: Mutex<BTreeMap<PathBuf, Run>> = Mutex::new(BTreeMap::new());

struct Run {
    files: Files,
    /// It has the palette that the framework's layouts may use.
    context: Context,
    outcomes: Vec<Outcome>,
}

/// How the scenarios of `files` go. Rules are deterministic, so the last run's outcomes do if it had the same files.
pub(crate) fn outcomes(
    folder: &Folder,
    files: Files,
    framework: &Framework,
    context: &Context,
) -> Vec<Outcome> {
    let known =
        last_runs().get(folder.path()).filter(|run| run.files == files).map(|run| run.outcomes.clone());
    let outcomes = known.unwrap_or_else(|| framework.run_scenarios());
    let run = Run { files, context: context.clone(), outcomes: outcomes.clone() };
    last_runs().insert(folder.path().to_owned(), run);
    outcomes
}

/// Scenarios that failed are run again even if no file has changed, since a rule may only have run out of time.
pub(crate) fn run_ahead(world: &World) -> Option<Preparation> {
    let path = world.resource::<Folder>().path().to_owned();
    let (files, runs) = (folder::read(world.resource()).ok()?, last_runs());
    let last = runs.get(&path)?;
    if last.files == files && last.outcomes.iter().all(|outcome| outcome.failures.is_empty()) {
        return None;
    }
    let context = Context { report: Report::default(), ..last.context.clone() };
    Some(Box::new(move || {
        // The reload reports why a framework does not load.
        let Ok(framework) = Framework::load(&files, &context) else { return };
        let outcomes = framework.run_scenarios();
        last_runs().insert(path, Run { files, context, outcomes });
    }))
}

fn last_runs() -> MutexGuard<'static, BTreeMap<PathBuf, Run>> {
    LAST_RUNS.lock().unwrap_or_else(PoisonError::into_inner)
}
