//! The page between editing and saving: what changes in the files, and in the odds.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use axum::response::Response;
use keyfall_config::Diagnostic;
use keyfall_host::files::Trial;
use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::OddsReport;
use maud::{Markup, html};

use super::diff;
use super::editor::Editor;
use super::preview::{self, Preview, ROWS_MAX, rounded};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Notice, Page, Part, percent};

/// Sums of the same weights in another order differ by less than this share.
const NOISE: f64 = 1e-9;

pub(super) fn show(editor: &Editor, warnings: &[Diagnostic], staff: &Staff, trial: &Trial) -> Response {
    let (draft, preview) = (&editor.draft, Preview::load(&editor.draft, trial));
    let verdict = match warnings.len() {
        0 => Notice::Done("The check found nothing wrong.".to_owned()),
        _ => {
            Notice::Warning("The check found no error. Its warnings do not keep you from saving.".to_owned())
        }
    };
    let body = html! {
        (verdict) (preview::problems(warnings))
        (odds(draft.live.as_deref(), preview.loaded.as_ref()))
        @for file in draft.changed() { (diff::show(file)) }
        (buttons(editor, html! { button.primary name="do" value="save" { "Save and reload" } }))
    };
    page(editor, "Review changes").show(staff, body)
}

pub(super) fn conflict(editor: &Editor, staff: &Staff) -> Response {
    let why = "The file changed while you were editing, so nothing was saved. Below is what your version would do to the file as it is now.";
    let choices = html! {
        a.button href=(editor.draft.url()) { "Start again from the file" }
        button.danger name="do" value="replace" { "Review replacing it with mine" }
    };
    let body = html! {
        (Notice::Refused(why.to_owned()))
        @for file in editor.draft.changed() { (diff::show(file)) }
        (buttons(editor, choices))
    };
    page(editor, "The file has changed").status(StatusCode::CONFLICT).show(staff, body)
}

fn page(editor: &Editor, title: &str) -> Page {
    Page::new(title).within(Part::Crates).lead(html! { a href="/crates" { "Crates" } " / " (editor.name()) })
}

fn buttons(editor: &Editor, choices: Markup) -> Markup {
    html! {
        form.buttons.decision method="post" action=(editor.draft.url()) {
            (editor.carried(true)) (choices) button name="do" value="back" { "Back to editing" }
        }
    }
}

/// One reward's chance and its rate with pity, before and after.
#[derive(Default)]
struct Row {
    name: String,
    rates: [Option<[f64; 2]>; 2],
}

impl Row {
    fn has_changed(&self) -> bool {
        let [Some(before), Some(after)] = self.rates else { return true };
        before.into_iter().zip(after).any(|(before, after)| (before - after).abs() > before * NOISE)
    }

    fn cell(&self, column: usize) -> Markup {
        let [before, after] = self.rates.map(|rates| rates.map(|rates| percent(rates[column])));
        html! {
            td.number {
                span.muted { (before.as_deref().unwrap_or("new")) " → " } strong { (after.as_deref().unwrap_or("removed")) }
            }
        }
    }
}

fn odds(before: Option<&Crate>, after: Option<&Crate>) -> Markup {
    let (mut rows, mut has_pity) = (BTreeMap::<_, Row>::new(), false);
    for (side, of) in [before, after].into_iter().enumerate() {
        let Some(of) = of else { continue };
        let report = OddsReport::of(of);
        has_pity |= report.has_pity;
        for reward in report.rewards {
            let row = rows.entry(reward.id.clone()).or_default();
            row.name = of.name_of(reward.id.as_str()).plain();
            row.rates[side] = Some([reward.probability, reward.long_run]);
        }
    }
    rows.retain(|_, row| row.has_changed());
    let [old_keys, keys] = [before, after].map(|of| of.map(|of| rounded(of.cost_of_collection().1)));
    html! {
        section #changed-odds .card {
            h2 { "Odds" }
            @if rows.is_empty() { p { "The odds stay as they are." } } @else {
                div.table { table {
                    thead { tr { th { "Reward" } th.number { "Chance" } @if has_pity { th.number { "With pity" } } } }
                    tbody { @for row in rows.values().take(ROWS_MAX) { tr { td { (row.name) } (row.cell(0)) @if has_pity { (row.cell(1)) } } } }
                } }
                @if rows.len() > ROWS_MAX { p.muted { "And " (rows.len() - ROWS_MAX) " more." } }
            }
            @if let Some(keys) = keys {
                p.muted {
                    "Keys for a full collection: "
                    @if let Some(old) = old_keys.filter(|old| *old != keys) { (old) " → " } strong { (keys) }
                }
            }
        }
    }
}
