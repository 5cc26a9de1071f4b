//! The lines in which a draft differs from its file.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

use super::draft::File;

const CONTEXT_LINES: usize = 3;
/// After this, the rest of the difference is right but not the shortest.
const SEARCH_TIME: Duration = Duration::from_millis(200);

pub(super) fn between<'a>(old: &'a str, new: &'a str) -> TextDiff<'a, 'a, str> {
    TextDiff::configure().timeout(SEARCH_TIME).diff_lines(old, new)
}

pub(super) fn show(file: &File) -> Markup {
    let diff = between(&file.saved, &file.text);
    html! {
        section.card {
            h2 { (file.path) " " @if file.disk.is_none() { span.badge.good { "New file" } } }
            div.diff {
                @for hunk in diff.grouped_ops(CONTEXT_LINES) {
                    div.hunk {
                        @for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
                            @let number = change.new_index().or(change.old_index()).unwrap_or_default() + 1;
                            @let line = change.value().trim_end_matches('\n');
                            @match change.tag() {
                                ChangeTag::Equal => div data-line=(number) { (line) },
                                ChangeTag::Delete => del.bad data-line={ (number) " −" } { (line) },
                                ChangeTag::Insert => ins.good data-line={ (number) " +" } { (line) },
                            }
                        }
                    }
                }
            }
        }
    }
}
