//! What `check` makes of the files that an owner edits.

mod idle;
mod order;
mod profit;
mod slips;

use std::fs;

use keyfall_host::Hub;
use tempfile::TempDir;

use super::*;

const BOX: &str = "config/crates/box.yml";
const TRIM_CONFIG: &str = "config/armortrims/config.yml";
const VOTE: &str = "config/crates/vote.yml";

/// The shipped folder, loaded again and again with other edits.
struct Checker {
    hub: Hub,
    folder: TempDir,
}

impl Checker {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let hub = Hub::new(
            folder.path(),
            (keyfall_admin::AdminPlugin, keyfall_lobby::LobbyPlugin, keyfall_web::WebPlugin, ShippedPlugins),
        );
        Self { hub, folder }
    }

    fn shipped(&self, path: &str) -> String {
        self.hub.world().resource::<keyfall_host::files::Folder>().shipped(path).unwrap().to_owned()
    }

    /// What is reported while these files are there.
    fn check(&mut self, files: &[(&str, &str)]) -> Vec<String> {
        let paths: Vec<_> = files.iter().map(|(path, _)| self.folder.path().join(path)).collect();
        for (path, (_, contents)) in paths.iter().zip(files) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        let report = self.hub.load();
        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
        report.diagnostics().iter().map(ToString::to_string).collect()
    }
}

/// Checks that each diagnostic holds its expected words, and that there are no others.
#[track_caller]
fn assert_reported(reported: &[String], expected: &[&str]) {
    let matches = reported.iter().zip(expected).all(|(found, words)| found.contains(words));
    assert!(matches && reported.len() == expected.len(), "expected {expected:#?}, found {reported:#?}");
}
