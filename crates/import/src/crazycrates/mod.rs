//! Reads the files of the CrazyCrates plugin, and turns its crates into Keyfall's.
//!
//! [`read`] gives the text of each crate's file, the odds that the plugin really paid, the players' keys, and
//! a note for everything that has no place in Keyfall.

mod balances;
mod commands;
mod convert;
mod files;
mod ids;
mod item;
mod locations;
mod notes;
mod odds;
mod output;
mod prize;
mod section;
mod text;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use keyfall_config::{Context, Names, Report};
use keyfall_core::{CrateId, RewardId};

use self::balances::Data;
pub use self::balances::{Balance, Owner};
use self::files::Files;
use self::ids::Ids;
use self::notes::Notes;

/// What the server that takes the crates has already.
#[derive(Clone, Debug, Default)]
pub struct Server {
    /// The game's items.
    pub names: Arc<Names>,
    /// Every crate.
    pub crates: HashSet<CrateId>,
    /// The ids that its own software uses. An imported crate of such a name gets `-imported` after it.
    pub reserved: HashSet<CrateId>,
}

/// Refuses a command, with the reason.
pub type CanRun<'a> = dyn Fn(&str) -> Result<(), String> + 'a;

/// Everything that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The crates, in the order of their paths.
    pub crates: Vec<Converted>,
    /// The keys of those crates: one entry for each owner and crate.
    pub balances: Vec<Balance>,
    /// What was left out or changed, apart from what each crate lists.
    pub notes: Vec<String>,
}

/// One crate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// Its id in Keyfall.
    pub id: CrateId,
    /// The path of the file that it came from.
    pub source: String,
    /// The contents of `config/crates/<id>.yml`.
    pub text: String,
    /// False if a prize lost something that it paid. The file then keeps the crate closed.
    pub enabled: bool,
    /// Every prize, in file order.
    pub odds: Vec<Odds>,
    /// What was left out or changed, one line each.
    pub notes: Vec<String>,
}

/// The chance of one prize in one draw, from 0 to 1, for a player whom no limit or permission holds back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The prize's id in Keyfall.
    pub reward: RewardId,
    /// Its name, without markup.
    pub name: String,
    /// What CrazyCrates paid.
    pub old: f64,
    /// What the new file pays.
    pub new: f64,
}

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
    let ids = Ids::assign(&files.crates, server, &cx.report);
    let data = files.data.map(|path| Data::read(&path, &ids, &cx.report, &mut notes)).unwrap_or_default();
    let blocks = files.locations.map(|file| locations::read(&file, &ids, &mut notes)).unwrap_or_default();

    let (mut crates, mut with_start_keys) = (Vec::new(), Vec::new());
    for file in &files.crates {
        let Some(id) = ids.imported(&file.name) else { continue };
        let blocks = blocks.get(&id).cloned().unwrap_or_default();
        let (converted, start_keys) = convert::convert(file, id, &ids, &data, blocks, can_run);
        with_start_keys.extend((start_keys > 0).then(|| converted.id.clone()));
        crates.push(converted);
    }
    if cx.report.has_errors() {
        return Err(cx.report);
    }
    cx.report.diagnostics().iter().for_each(|warning| notes.add(warning));
    Ok(Import { crates, balances: data.into_balances(&with_start_keys), notes: notes.into_lines() })
}
