//! Files as CrazyCrates writes them go in, and what an owner would read comes out.

mod folders;
mod odds;
mod prizes;
mod settings;
mod targets;

use std::fs;

use keyfall_config::Names;
use keyfall_import::crates::{Converted, Import, Server};
use serde_yaml::Value;
use tempfile::TempDir;

fn server() -> Server {
    let items = "stone paper diamond iron_boots iron_sword player_head potion tripwire_hook blaze_rod mace";
    let names = Names::new(items.split(' '), ["ui.button.click"], ["flame"])
        .with_enchantments(
            "efficiency fire_aspect mending protection respiration sharpness unbreaking".split(' ').collect(),
        )
        .with_trims(vec!["coast", "sentry", "tide", "flow"], vec!["gold", "quartz"])
        .into();
    let ids = |ids: &str| ids.split(' ').map(|id| id.parse().unwrap()).collect();
    Server { names, crates: ids("emotes vote mine"), reserved: ids("emotes vote"), ..Server::default() }
}

/// Reads `path` in a folder of these files. An error is the diagnostics, one to a line.
fn read(files: &[(&str, impl AsRef<[u8]>)], path: &str) -> Result<Import, String> {
    read_on(&server(), files, path)
}

/// Like the hub, it has few commands of its own, and sends any to a target.
fn can_run(command: &str) -> Result<(), String> {
    let is_known = ["@", "say ", "keys ", "eco "].iter().any(|start| command.starts_with(start));
    if is_known { Ok(()) } else { Err("no such command".to_owned()) }
}

fn read_on(server: &Server, files: &[(&str, impl AsRef<[u8]>)], path: &str) -> Result<Import, String> {
    let folder = TempDir::new().unwrap();
    for (path, contents) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    keyfall_import::crazycrates::read(&folder.path().join(path), server, &can_run)
        .map_err(|report| report.diagnostics().iter().map(|it| format!("{it}\n")).collect())
}

#[track_caller]
fn convert(keys: &str) -> Converted {
    read(&[("Farm.yml", format!("Crate: {{ {keys} }}"))], "Farm.yml").unwrap().crates.remove(0)
}

fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

#[track_caller]
fn assert_notes(notes: &[String], parts: &[&str]) {
    for part in parts {
        assert!(notes.iter().any(|note| note.contains(part)), "no {part:?} in {notes:#?}");
    }
}
