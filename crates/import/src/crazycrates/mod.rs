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
pub(crate) mod text;

use std::path::Path;

use keyfall_config::{Context, Report};

use self::balances::Data;
use self::files::Files;
use crate::crates::notes::{self, Notes};
use crate::crates::{CanRun, Ids, Import, Server, Writer, output};

const PLUGIN: &str = "CrazyCrates";

/// Reads one crate file, a folder of them, or the plugin's folder with its `data.yml` and `locations.yml`.
///
/// `can_run` says why the server could not run a prize's command. A crate with such a prize is closed.
///
/// # Errors
/// Every mistake in the files, if there is any.
pub fn read(path: &Path, server: &Server, can_run: &CanRun<'_>) -> Result<Import, Report> {
    let cx = Context { names: server.names.clone(), ..Context::default() };
    let mut notes = Notes::default();
    let files = Files::find(path, &cx, &mut notes);
    let ids =
        Ids::assign(files.crates.iter().map(|it| (it.name.as_str(), it.path.as_str())), server, &cx.report);
    let data = files.data.map(|path| Data::read(&path, &ids, &cx.report, &mut notes)).unwrap_or_default();
    let blocks = files.locations.map(|file| locations::read(&file, &ids, &mut notes)).unwrap_or_default();

    let writer = Writer { plugin: PLUGIN, server, ids: &ids, can_run };
    let (mut crates, mut with_start_keys) = (Vec::new(), Vec::new());
    for file in &files.crates {
        let Some(id) = ids.imported(&file.name) else { continue };
        let mut old = convert::read(file, &id, &ids, &data);
        old.blocks = blocks.get(&id).cloned().unwrap_or_default();
        with_start_keys.extend((old.start_keys > 0).then(|| id.clone()));
        crates.push(writer.write(id, old));
    }
    if cx.report.has_errors() {
        return Err(cx.report);
    }
    cx.report.diagnostics().iter().for_each(|warning| notes.add(warning));
    let (to_do, notes) = notes.into_lines();
    Ok(Import { plugin: PLUGIN, crates, balances: data.into_balances(&with_start_keys), to_do, notes })
}
