//! `restore`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use keyfall_host::Hub;
use keyfall_host::files::Folder;
use keyfall_store::Restore;

use super::books::{conclude, unloadable};
use super::locate;

pub(crate) fn restore(mut hub: Hub, file: &Path, despite_audit: bool) -> Result<()> {
    let database = hub.database().map_err(unloadable)?;
    hub.take_folder()?;
    let folder = hub.world().resource::<Folder>();
    let file = locate(folder.path(), file);

    let restore = Restore::prepare(&file, &database, &folder.data())?;
    // Not even a closed pipe may stop what follows, since the exit status would then claim a restore.
    if let Err(error) = conclude(restore.audit(), "The backup adds up")
        && !restore.audit().problems.is_empty()
        && !despite_audit
    {
        bail!("in the backup, {error}. Nothing was changed; to restore it all the same, add --despite-audit");
    }
    let restored = restore.apply()?;

    let mut out = io::stdout();
    writeln!(out, "Restored {} to {database}.", file.display())?;
    if let Some(kept) = restored.kept {
        writeln!(out, "The database that it replaced is kept as {}.", kept.display())?;
    }
    Ok(())
}
