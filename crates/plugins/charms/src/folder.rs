//! Reads the framework under `config/charms/`, and runs its scenarios.

use std::io;

use keyfall_characters::{Files, Framework};
use keyfall_host::HostApp;
use keyfall_host::files::{Folder, Loader};
use valence::prelude::*;

use crate::{WORN, scenarios};

const PATH: &str = "config/charms";

macro_rules! shipped {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../../../../config/charms/", $path)))),*]
    };
}

const SHIPPED: [(&str, &str); 9] = shipped![
    "layouts/charm.json",
    "rules/charm.ts",
    "rules/coins.ts",
    "rules/fortune.ts",
    "rules/speed.ts",
    "scenarios/rolled.json",
    "scenarios/wearing.json",
    "schemas/adventurer.json",
    "schemas/charm.json",
];

/// The framework is shipped as a whole, so that a rule or a scenario that an owner deletes stays deleted.
pub(crate) fn ship(app: &mut App) {
    if !is_owners(app.world.resource()) {
        for (path, contents) in SHIPPED {
            app.add_default_file(&format!("{PATH}/{path}"), contents);
        }
    }
}

/// `None`, with the causes in the report, if it cannot be used.
pub(crate) fn load(loader: &Loader<'_>) -> Option<Framework> {
    let context = loader.context();
    let report = &context.report;
    let files = read(loader.folder()).inspect_err(|error| report.error(PATH, error.to_string())).ok()?;
    // Listing a folder has the owner warned of the files in it that were left out.
    Files::folders().for_each(|folder| drop(loader.list(&format!("{PATH}/{folder}"))));
    files.paths().for_each(|path| loader.mark_read(&format!("{PATH}/{path}")));
    let framework = Framework::load(&files, context).ok()?;
    if framework.list(WORN).is_none() {
        let problem = format!("the character's schema needs a list called \"{WORN}\" to wear charms in");
        report.error(&format!("{PATH}/schemas"), problem);
        return None;
    }
    for outcome in scenarios::outcomes(loader.folder(), files, &framework, context) {
        for failure in &outcome.failures {
            report.error(&outcome.file, format!("the scenario \"{}\" fails: {failure}", outcome.id));
        }
    }
    Some(framework)
}

fn is_owners(folder: &Folder) -> bool {
    folder.path().join(PATH).join("schemas").exists()
}

pub(crate) fn read(folder: &Folder) -> io::Result<Files> {
    if is_owners(folder) {
        return Files::read(&folder.path().join(PATH), PATH);
    }
    let files = SHIPPED.iter().map(|&(path, _)| Ok((path, folder.read(&format!("{PATH}/{path}"))?)));
    Ok(Files::new(PATH, files.collect::<io::Result<Vec<_>>>()?))
}
