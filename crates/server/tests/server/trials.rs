//! The check of a draft, which the dashboard runs away from the tick.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use keyfall_host::files::Trial;

use super::*;

fn problems(trial: &Trial, drafts: &[(&str, &str)]) -> String {
    let drafts = drafts.iter().map(|&(path, text)| (path.to_owned(), text.into())).collect();
    Vec::from_iter(trial.check(drafts).diagnostics().iter().map(ToString::to_string)).join("\n")
}

/// Every file but the database, which the server writes to by itself.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(files(&path));
        } else if !path.to_string_lossy().contains("keyfall.db") {
            all.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    all
}

#[test]
fn a_trial_of_a_furnished_server_checks_every_plugin_and_changes_nothing() {
    let mut server = TestServer::furnished(ShippedPlugins, &[]);
    let alex = server.join("Alex");
    let (trial, before) = (Trial::new(server.world()), files(server.folder()));
    let paying = |command| format!("rewards: {{ prize: {{ commands: ['{command}'] }} }}");

    // A reader that panics would leave a warning.
    assert_eq!(problems(&trial, &[]), "");
    assert_eq!(problems(&trial, &[(BOX, &paying("keys give %player% emotes 1"))]), "");
    // These two are found only once every plugin's files have been read.
    assert_says(problems(&trial, &[(BOX, &paying("keys give %player% emoets 1"))]), "emoets");
    assert_says(
        problems(&trial, &[("config/lobby.yml", "commands: { tour: { menu: nowhere } }")]),
        "nowhere",
    );

    assert!(files(server.folder()) == before, "a trial writes nothing");
    assert_says(server.console("keys give Alex box 1"), "Error:");
    assert_says(reply(&mut server, alex, "tour"), "Error:");
}
