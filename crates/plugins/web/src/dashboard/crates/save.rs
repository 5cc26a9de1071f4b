//! Writes a draft, has the server reload, and puts the files back if it will not.

use std::sync::Arc;
use std::{fs, io};

use axum::response::Response;
use keyfall_config::{Diagnostic, Report};
use keyfall_host::commands::reload_files;
use keyfall_host::files::Folder;
use tokio::sync::oneshot;

use super::draft::Draft;
use super::editor::Editor;
use super::{Desk, versions};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice};
use crate::hub::Hub;

pub(super) const DONE: &str = "Saved and reloaded. Players get the new version from now on.";

/// Keeps the present version, and writes every changed file or none.
pub(super) fn write(draft: &Draft, folder: &Folder) -> Result<(), String> {
    // The check has taken a while.
    if let Some(file) = draft.changed().find(|file| folder.read(&file.path).ok() != file.disk) {
        return Err(format!("{} changed just now, so nothing was saved. Review again.", file.path));
    }
    versions::keep(draft, folder)
        .map_err(|error| format!("Nothing was saved, since the present version cannot be kept: {error}"))?;
    for file in draft.changed() {
        if let Err(error) = folder.write(&file.path, &file.bytes()) {
            return Err(format!("{} cannot be written: {error}. {}", file.path, undo(draft, folder)));
        }
    }
    Ok(())
}

pub(super) async fn go_live(
    mut editor: Editor,
    staff: Arc<Staff>,
    hub: &Hub,
    desk: &Arc<Desk>,
) -> Result<Response, Failure> {
    let url = editor.draft.url();
    let Some(report) = reload(hub).await else {
        let doubt = "Saved, but the server did not say whether it has reloaded. Type \"reload\" to be sure.";
        return Ok(staff.redirect(&url, Notice::Warning(doubt.to_owned())));
    };
    if !report.has_errors() {
        tracing::info!("{} saved the crate {} in the dashboard", staff.name(), editor.draft.id);
        return Ok(staff.redirect(&url, Notice::Done(DONE.to_owned())));
    }
    desk.work(move |trial| {
        let errors = report.diagnostics().into_iter().filter(Diagnostic::is_error).collect();
        editor.refuse(format!("The reload failed. {}", undo(&editor.draft, trial.folder())), errors);
        Ok(editor.show(&staff, trial))
    })
    .await
}

/// `None` if the server does not answer, or stops first.
async fn reload(hub: &Hub) -> Option<Report> {
    let (done, report) = oneshot::channel();
    hub.on_tick(|world| reload_files(world, |_, report| drop(done.send(report)))).await.ok()?;
    report.await.ok()
}

/// Puts back each file that still holds the draft, and says how that went.
fn undo(draft: &Draft, folder: &Folder) -> String {
    let mut written =
        draft.changed().filter(|file| folder.read(&file.path).is_ok_and(|it| it == file.bytes()));
    let undone: io::Result<()> = written.try_for_each(|file| match &file.disk {
        Some(before) => folder.write(&file.path, before),
        None => fs::remove_file(folder.path().join(&file.path)),
    });
    match undone {
        Ok(()) => "The files are as they were, and your changes are still below.".to_owned(),
        Err(error) => format!("The old file cannot be put back: {error}. It is under Versions."),
    }
}
