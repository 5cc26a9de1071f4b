//! Compiles `plugins/*.ts` and runs their top levels. Nothing here has an effect, so it is safe at any time.

mod declared;
mod file;
mod starting;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use keyfall_config::Theme;
use keyfall_host::files::{Loader, Messages};
use keyfall_keycrate::DeclaredCrate;
use keyfall_sandbox::{Instance, State};
use valence::prelude::*;

pub(crate) use self::declared::Declared;
use self::declared::Reader;
use self::file::{File, Source};
use self::starting::Started;
pub(crate) use self::starting::{Prepared, prepare};
use crate::mailbox::Mailbox;

const FOLDER: &str = "plugins";
const SCRIPTS_MAX: usize = 32;
const NAME_CHARS_MAX: usize = 48;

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
        let (sources, mut reader) = (sources(loader), Reader::new(world, loader));
        let batch = Prepared::take(world).unwrap_or_else(|| starting::start_all(sources.clone()));
        // To start them again here would hold the tick.
        if !batch.iter().map(|(source, _)| source).eq(&sources) {
            loader.context().report.error(FOLDER, "a script changed during the reload; reload again");
        }
        let mut scripts = Vec::new();
        for (source, outcome) in batch {
            match outcome {
                Ok(started) => scripts.push(Arc::new(finish(source, started, &mut reader, loader))),
                Err(mistakes) => {
                    mistakes.into_iter().for_each(|it| source.report(&loader.context().report, it))
                }
            }
        }
        scripts
    })
}

fn finish(source: Source, started: Started, reader: &mut Reader<'_>, loader: &Loader<'_>) -> Script {
    let Started { compiled, instance, mailbox } = started;
    let file = File { compiled, source: source.text, context: loader.context().clone() };
    if let State::Stopped(fault) = instance.state() {
        file.error(fault.line, format!("the script {}", fault.cause));
    } else if let Some(offence) = mailbox.offence() {
        file.error(None, format!("the script {offence}"));
    }
    let declared = reader.read(&file, mailbox.declarations());
    Script { name: source.name, instance, mailbox, declared }
}

/// `None` for a file that is no script.
fn script_name(file: &str) -> Option<String> {
    let file = file.to_lowercase();
    let name = file.strip_suffix(".ts").filter(|name| !name.ends_with(".d") && !file.starts_with('.'))?;
    Some(name.to_owned())
}

fn sources(loader: &Loader<'_>) -> Vec<Source> {
    let (report, mut found, mut names) = (&loader.context().report, Vec::new(), HashSet::new());
    for file in loader.list(FOLDER) {
        let (path, lower) = (format!("{FOLDER}/{file}"), file.to_lowercase());
        if !lower.starts_with('.') && [".js", ".jar", ".ts.txt"].iter().any(|ending| lower.ends_with(ending))
        {
            report.warn(&path, "nothing reads this file; a script's name ends in .ts");
        }
        let Some(name) = script_name(&file) else { continue };
        if !is_word(&name) {
            report.error(
                &path,
                format!("a script is named with up to {NAME_CHARS_MAX} letters, digits, - or _"),
            );
        } else if !names.insert(name.clone()) {
            report.error(&path, format!("there is a script \"{name}\" already; rename this file"));
        } else if found.len() == SCRIPTS_MAX {
            report.error(&path, format!("{FOLDER} holds {SCRIPTS_MAX} scripts at most"));
        } else {
            found.push((name, path));
        }
    }
    found.into_iter().filter_map(|(name, path)| Source::read(name, path, loader)).collect()
}

pub(crate) fn is_word(word: &str) -> bool {
    (1..=NAME_CHARS_MAX).contains(&word.len())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}
