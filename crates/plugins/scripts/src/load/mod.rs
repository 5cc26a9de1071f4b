//! Compiles `plugins/*.ts` and runs their top levels. Nothing here has an effect, so it is safe at any time.

mod declared;
mod file;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use keyfall_config::Theme;
use keyfall_host::files::{Loader, Messages};
use keyfall_keycrate::DeclaredCrate;
use keyfall_sandbox::{Cause, Instance, Limits, State};
use valence::prelude::*;

pub(crate) use self::declared::Declared;
use self::declared::Reader;
use self::file::File;
use crate::mailbox::Mailbox;

const FOLDER: &str = "plugins";
const API: &str = include_str!("../../api/keyfall.js");
const SCRIPTS_MAX: usize = 32;
const NAME_CHARS_MAX: usize = 48;
/// For all top levels together, which run side by side.
const PATIENCE: Duration = Duration::from_secs(5);

/// The scripts of one load.
#[derive(Resource)]
pub(crate) struct Config {
    pub(crate) scripts: Vec<Arc<Script>>,
    pub(crate) messages: Messages,
    pub(crate) theme: Theme,
}

/// A script whose top level has run.
pub(crate) struct Script {
    /// That of its file, in lower case and without `.ts`.
    pub(crate) name: String,
    pub(crate) instance: Instance,
    pub(crate) mailbox: Mailbox,
    pub(crate) declared: Declared,
}

impl Script {
    /// What storage and the ledger call it. The prefix keeps `rewards.ts` from the records of the plugin `rewards`.
    pub(crate) fn plugin_id(&self) -> String {
        format!("script-{}", self.name)
    }
}

impl Config {
    pub(crate) fn load(world: &World, loader: &Loader<'_>) -> Self {
        Self {
            scripts: scripts(world, loader).to_vec(),
            messages: loader.messages(&["scripts"], &[]),
            theme: loader.context().theme.clone(),
        }
    }
}

pub(crate) fn crates(world: &World, loader: &Loader<'_>) -> Vec<DeclaredCrate> {
    scripts(world, loader).iter().flat_map(|script| script.declared.crates.clone()).collect()
}

fn scripts(world: &World, loader: &Loader<'_>) -> Rc<Vec<Arc<Script>>> {
    loader.shared(|| {
        let files = find(loader).into_iter().filter_map(|(name, path)| File::compile(name, &path, loader));
        let started: Vec<_> = files.map(start).collect();
        let (deadline, mut reader) = (Instant::now() + PATIENCE, Reader::new(world, loader));
        let finish = |(file, instance, mailbox): (File, Instance, Mailbox)| {
            await_top_level(&file, &instance, &mailbox, deadline);
            let declared = reader.read(&file, mailbox.declarations());
            Arc::new(Script { name: file.name, instance, mailbox, declared })
        };
        started.into_iter().map(finish).collect()
    })
}

/// The name and the path of each script.
fn find(loader: &Loader<'_>) -> Vec<(String, String)> {
    let (report, mut found, mut names) = (&loader.context().report, Vec::new(), HashSet::new());
    for file in loader.list(FOLDER) {
        let (path, lower) = (format!("{FOLDER}/{file}"), file.to_lowercase());
        if lower.starts_with('.') || lower.ends_with(".d.ts") {
            continue;
        }
        if [".js", ".jar", ".ts.txt"].iter().any(|ending| lower.ends_with(ending)) {
            report.warn(&path, "nothing reads this file; a script's name ends in .ts");
        }
        let Some(name) = lower.strip_suffix(".ts") else { continue };
        if !is_word(name) {
            report.error(
                &path,
                format!("a script is named with up to {NAME_CHARS_MAX} letters, digits, - or _"),
            );
        } else if !names.insert(name.to_owned()) {
            report.error(&path, format!("there is a script \"{name}\" already; rename this file"));
        } else if found.len() == SCRIPTS_MAX {
            report.error(&path, format!("{FOLDER} holds {SCRIPTS_MAX} scripts at most"));
        } else {
            found.push((name.to_owned(), path));
        }
    }
    found
}

pub(crate) fn is_word(word: &str) -> bool {
    (1..=NAME_CHARS_MAX).contains(&word.len())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

fn start(file: File) -> (File, Instance, Mailbox) {
    let mailbox = Mailbox::default();
    let outbox = mailbox.clone();
    let instance =
        Instance::start(file.compiled.clone(), API, Limits::default(), move |json| outbox.post(&json));
    (file, instance, mailbox)
}

fn await_top_level(file: &File, instance: &Instance, mailbox: &Mailbox, deadline: Instant) {
    if instance.wait_until_started(deadline.saturating_duration_since(Instant::now())) == State::Starting {
        instance.stop(Cause::Time(PATIENCE));
    }
    if let State::Stopped(fault) = instance.state() {
        file.error(fault.line, format!("the script {}", fault.cause));
    } else if let Some(offence) = mailbox.offence() {
        file.error(None, format!("the script {offence}"));
    }
}
