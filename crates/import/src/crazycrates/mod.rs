//! Reads the files of the CrazyCrates plugin: its crates with the odds that it really paid, its keys and its blocks.

mod balances;
mod commands;
mod convert;
mod files;
pub(crate) mod item;
mod locations;
mod odds;
mod prize;
mod section;
mod settings;
pub(crate) mod text;

use std::path::Path;

use keyfall_config::{Context, Diagnostic, Report};

use self::balances::Data;
use self::files::{CrateFile, Files};
use crate::crates::notes::{self, Notes};
use crate::crates::{CanRun, Ids, Import, Server, Writer};

const PLUGIN: &str = "CrazyCrates";

/// Reads one crate file, a folder of them, or the plugin's folder with its `data.yml` and `locations.yml`.
///
/// `can_run` says why the server could not run a prize's command. A crate with such a prize is closed.
///
/// # Errors
/// The mistakes in the keys, the blocks or the crates' names. A crate file with a mistake is only left out, unless
/// that leaves none.
pub fn read(path: &Path, server: &Server, can_run: &CanRun<'_>) -> Result<Import, Report> {
    let cx = Context { names: server.names.clone(), ..Context::default() };
    let mut notes = Notes::default();
    let mut files = Files::find(path, &cx, &mut notes);
    set_aside_mistakes(&mut files, server);
    if files.crates.is_empty() {
        return Err(nothing_to_import(path, &files.mistakes, cx.report));
    }
    for mistake in files.mistakes.iter().flat_map(Report::diagnostics).filter(Diagnostic::is_error) {
        notes.ask(format_args!("{mistake}. This file and its keys are left out; mend it and import again"));
    }
    let ids = assign_ids(&files.crates, server, &cx.report);
    let data = files.data.map(|path| Data::read(&path, &ids, &cx.report, &mut notes)).unwrap_or_default();
    let blocks = files.locations.map(|file| locations::read(&file, &ids, &mut notes)).unwrap_or_default();

    let writer = Writer { plugin: PLUGIN, server, ids: &ids, can_run };
    let (mut crates, mut with_start_keys) = (Vec::new(), Vec::new());
    for file in &files.crates {
        let Some(id) = ids.imported(&file.name) else { continue };
        let mut old = convert::read(file, &id, &ids, &data, files.takes_required_keys);
        old.blocks = blocks.get(&id).cloned().unwrap_or_default();
        with_start_keys.extend((old.start_keys > 0).then(|| id.clone()));
        crates.push(writer.write(id, old));
    }
    if cx.report.has_errors() {
        return Err(cx.report);
    }
    let reports = files.crates.iter().map(CrateFile::report).chain([&cx.report]);
    reports.flat_map(Report::diagnostics).for_each(|warning| notes.add(warning));
    let (to_do, notes) = notes.into_lines();
    Ok(Import { plugin: PLUGIN, crates, balances: data.into_balances(&with_start_keys), to_do, notes })
}

fn assign_ids<'a>(files: &[CrateFile], server: &'a Server, report: &Report) -> Ids<'a> {
    Ids::assign(files.iter().map(|it| (it.name.as_str(), it.path.as_str())), server, report)
}

/// Reads each crate once for its mistakes, because the keys and the other crates must know which will exist.
fn set_aside_mistakes(files: &mut Files, server: &Server) {
    let (ids, data) = (assign_ids(&files.crates, server, &Report::default()), Data::default());
    files.crates.retain(|file| {
        if let Some(id) = ids.of(&file.name) {
            convert::read(file, &id, &ids, &data, None);
        }
        let has_errors = file.report().has_errors();
        files.mistakes.extend(has_errors.then(|| file.report().clone()));
        !has_errors
    });
}

fn nothing_to_import(path: &Path, mistakes: &[Report], report: Report) -> Report {
    for mistake in mistakes.iter().flat_map(Report::diagnostics).filter(Diagnostic::is_error) {
        report.add_diagnostic(mistake);
    }
    if !report.has_errors() {
        let advice = "give a file that starts with \"Crate:\" and has prizes, or the plugin's folder";
        report.error(&path.display().to_string(), format!("there is no crate here; {advice}"));
    }
    report
}
