//! Folders as ExcellentCrates writes them go in, and what an owner would read comes out.

mod crates;
mod items;
mod keys;
mod odds;

use std::fs;

use keyfall_import::crates::{Converted, Import, Server};
use keyfall_import::excellentcrates::{self, Options};
use serde_yaml::Value;
use tempfile::TempDir;

/// Three bread, as 5.x saves them.
const BREAD: &str = "1800020009km800fdlkmspb3e9gmct1qc9p6aob40400agrfeln780o0";
const CONFIG: (&str, &str) = (
    "config.yml",
    "Rewards: { Rarities: { common: { Weight: 70 }, rare: { Name: <lblue>Rare, Weight: 25 }, mythic: { Weight: 5 } } }",
);

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, contents) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

/// An error is the diagnostics, one to a line. The server's own crate files are those under `keyfall`.
fn read(folder: &TempDir, choices: &[(&str, &str)]) -> Result<Import, String> {
    let server = Server { names: keyfall_wire::names::NAMES.clone(), ..Server::default() };
    let choices = choices.iter().map(|&(key, of)| (key.to_owned(), of.to_owned())).collect();
    let options = Options { choices, crate_folder: folder.path().join("keyfall") };
    excellentcrates::read(folder.path(), &options, &server, &|_| Ok(()))
        .map_err(|report| report.diagnostics().iter().map(|it| format!("{it}\n")).collect())
}

#[track_caller]
fn convert_among(farm: &str, others: &[(&str, &str)]) -> Converted {
    read(&folder(&[&[("crates/farm.yml", farm)], others].concat()), &[]).unwrap().crates.remove(0)
}

/// A crate with these settings, whose one reward `a` pays bread.
fn farm(settings: &str) -> String {
    format!("{settings}\nRewards: {{ List: {{ a: {{ Weight: 1, Items: ['{BREAD}'] }} }} }}")
}

/// A crate whose one reward `a` has these keys.
#[track_caller]
fn reward(keys: &str) -> Converted {
    convert_among(
        &format!("Key: {{ Ids: [k] }}\nRewards: {{ List: {{ a: {{ Weight: 1, {keys} }} }} }}"),
        &[CONFIG],
    )
}

fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

#[track_caller]
fn assert_note(notes: &[String], part: &str) {
    assert!(notes.iter().any(|note| note.contains(part)), "no {part:?} in {notes:#?}");
}

#[track_caller]
fn assert_closed(converted: &Converted, part: &str) {
    assert_note(&converted.to_do, part);
    assert!(!converted.enabled);
}
