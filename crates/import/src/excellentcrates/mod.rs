//! Reads the folder of the ExcellentCrates plugin, in versions 5.x and 6.x.
//!
//! The plugin upgrades its files in place and key by key, so each key is judged by its shape.

mod commands;
mod convert;
mod cost;
mod database;
mod folder;
mod item;
mod json_text;
mod keys;
mod markup;
mod milestones;
mod odds;
mod opening;
mod reward;

use std::path::{Path, PathBuf};

use keyfall_config::{Node, Report};

use self::database::Database;
use self::folder::{File, Folder};
use self::keys::KeyRing;
use self::odds::Rarities;
use crate::crates::notes::Notes;
use crate::crates::{CanRun, Ids, Import, Server, Writer, blocks};

const PLUGIN: &str = "ExcellentCrates";

/// Decides where a key goes that opens several crates.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The id of a key, and the crate that the owner chose for it.
    pub choices: Vec<(String, String)>,
    /// The server's own crate files, which show what an earlier import chose.
    pub crate_folder: PathBuf,
}

/// What all the crates share.
struct Plugin<'a> {
    server: &'a Server,
    ids: &'a Ids<'a>,
    folder: &'a Folder,
    keys: KeyRing<'a>,
    rarities: Rarities,
    database: Database,
    /// The names of its command.
    labels: String,
}

/// Reads the plugin's folder. A file or a line with a mistake is a note, and the rest is imported.
///
/// `can_run` says why the server could not run a prize's command. A crate with such a prize is closed.
///
/// # Errors
/// The folder is of 7.x or holds no crate, two crates would get one id, or a key needs the owner's choice.
pub fn read(path: &Path, options: &Options, server: &Server, can_run: &CanRun<'_>) -> Result<Import, Report> {
    let mut notes = Notes::default();
    let refuse = |problem: String| {
        let report = Report::default();
        report.error(&path.display().to_string(), problem);
        report
    };
    let folder = Folder::open(path, server, &mut notes).map_err(refuse)?;
    if folder.crates.is_empty() {
        let advice =
            "there is no crate here; give the plugin's own folder, which holds crates and config.yml";
        let report = refuse(advice.to_owned());
        notes.into_lines().0.into_iter().for_each(|why| report.error(&path.display().to_string(), why));
        return Err(report);
    }

    let report = Report::default();
    let ids = Ids::assign(folder.crates.iter().map(|it| (it.id.as_str(), it.path.as_str())), server, &report);
    let keys = KeyRing::assign(&folder, &ids, server, options, &report);
    if report.has_errors() {
        return Err(report);
    }
    let labels = folder.setting("Plugin").get("Command_Aliases").string();
    let plugin = Plugin {
        server,
        ids: &ids,
        folder: &folder,
        keys,
        rarities: Rarities::read(&folder),
        database: Database::read(&folder, &mut notes),
        labels: labels.as_deref().unwrap_or(commands::LABELS).to_lowercase(),
    };
    let locations: Vec<_> =
        folder.crates.iter().flat_map(|file| convert::locations(file, &mut notes)).collect();
    let mut blocks = blocks::place(&locations, &ids, &mut notes);

    let writer = Writer { plugin: PLUGIN, server, ids: &ids, can_run };
    let mut crates = Vec::new();
    for file in &folder.crates {
        let Some(id) = ids.imported(&file.id) else { continue };
        let mut old = convert::read(file, &id, &plugin);
        old.blocks = blocks.remove(&id).unwrap_or_default();
        crates.push(writer.write(id, old));
    }
    let balances = plugin.keys.balances(&plugin.database, &mut notes);
    folder.settings.iter().chain(&folder.keys).for_each(|file| file.note_problems(&mut notes));
    notes.add("left out the plugin's menus, messages and other settings");
    let (to_do, notes) = notes.into_lines();
    Ok(Import { plugin: PLUGIN, crates, balances, to_do, notes })
}

/// 6.x marks every file that it loads, and reads rewards more strictly than 5.x.
fn is_version_6(file: &File) -> bool {
    file.root().get("_dataver").exists()
}

fn is_on(switch: &Node<'_>) -> bool {
    switch.bool().unwrap_or(false)
}

fn lines(list: &Node<'_>) -> Vec<String> {
    list.items().iter().filter_map(Node::string).collect()
}
