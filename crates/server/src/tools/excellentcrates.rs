//! `import excellentcrates`.

use anyhow::Result;
use keyfall_host::Hub;
use keyfall_host::files::Folder;
use keyfall_import::excellentcrates::{self, Options};

use super::crates::{FOLDER, import_crates};
use crate::cli::ImportCrates;

pub(crate) fn import_excellentcrates(
    hub: Hub,
    arguments: &ImportCrates,
    choices: Vec<(String, String)>,
) -> Result<()> {
    let options = Options { choices, crate_folder: hub.world().resource::<Folder>().path().join(FOLDER) };
    import_crates(hub, "excellentcrates", arguments, |path, server, can_run| {
        excellentcrates::read(path, &options, server, can_run)
    })
}
