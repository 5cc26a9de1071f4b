//! What each button of the editor and the review leads to.

use axum::response::Response;
use keyfall_config::Diagnostic;
use keyfall_host::files::Trial;

use super::draft::File;
use super::editor::{Editor, Tab};
use super::form::Form;
use super::{Sent, review, save, versions};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::Notice;

pub(super) enum Outcome {
    Page(Response),
    /// The files are written, and the server has yet to reload them.
    Written(Box<Editor>),
}

enum Next {
    Edit,
    Review,
    Save,
}

pub(super) fn take(mut editor: Editor, sent: Sent, staff: &Staff, trial: &Trial) -> Outcome {
    match press(&mut editor, &sent, trial) {
        Ok(Next::Edit) => {}
        Ok(next) => return conclude(editor, &next, staff, trial),
        Err(why) => {
            editor.refuse(why, Vec::new());
            editor.kept = sent;
        }
    }
    Outcome::Page(editor.show(staff, trial))
}

fn press(editor: &mut Editor, sent: &Sent, trial: &Trial) -> Result<Next, String> {
    editor.resume(sent)?;
    let button = sent.get("do").map_or("review", String::as_str);
    match button.split_once(':').unwrap_or((button, "")) {
        ("review", _) => return Ok(Next::Review),
        ("save", _) => return Ok(Next::Save),
        ("replace", _) => {
            editor.draft.files.iter_mut().for_each(File::rebase);
            return Ok(Next::Review);
        }
        ("restore", version) => {
            versions::restore(&mut editor.draft, version, trial.folder())?;
            return Ok(Next::Review);
        }
        ("add", section) => {
            let form = Form::of(&editor.draft, editor.page)?;
            let id = sent.get(&format!("new:{section}")).map_or("", String::as_str);
            let addition = form.addition(section, id)?;
            editor.added = Some(addition.0.clone());
            form.apply(&[addition], &mut editor.draft)?;
            if section == "rewards" {
                let pages = Form::of(&editor.draft, 0)?.sections.iter().map(|it| it.pages).max();
                editor.page = pages.unwrap_or_default().saturating_sub(1);
            }
        }
        ("remove", name) => {
            let form = Form::of(&editor.draft, editor.page)?;
            form.apply(&form.removal(name), &mut editor.draft)?;
        }
        ("page", page) => editor.page = page.parse().unwrap_or_default(),
        (tab, _) => editor.tab = Tab::named(tab).unwrap_or(editor.tab),
    }
    Ok(Next::Edit)
}

/// A save passes the same tests as its review did, since the files may have changed in between.
fn conclude(mut editor: Editor, next: &Next, staff: &Staff, trial: &Trial) -> Outcome {
    let draft = &editor.draft;
    if draft.changed().next().is_none() {
        // The second click of two ends here too.
        let notice = if matches!(next, Next::Save) { save::DONE } else { "There is nothing new to save." };
        return Outcome::Page(staff.redirect(&draft.url(), Notice::Done(notice.to_owned())));
    }
    if draft.changed().any(File::is_in_conflict) {
        return Outcome::Page(review::conflict(&editor, staff));
    }
    let found = trial.check(draft.contents()).diagnostics();
    let (errors, warnings): (Vec<_>, Vec<_>) = found.into_iter().partition(Diagnostic::is_error);
    if !errors.is_empty() {
        editor.refuse("The check found errors, so nothing was saved. Your changes are still below.", errors);
    } else if matches!(next, Next::Review) {
        return Outcome::Page(review::show(&editor, &warnings, staff, trial));
    } else {
        match save::write(draft, trial.folder()) {
            Ok(()) => return Outcome::Written(Box::new(editor)),
            Err(why) => editor.refuse(why, Vec::new()),
        }
    }
    Outcome::Page(editor.show(staff, trial))
}
