//! The editor's page.

use axum::http::StatusCode;
use axum::response::Response;
use jiff::tz::TimeZone;
use keyfall_config::Diagnostic;
use keyfall_host::files::Trial;
use maud::{Markup, html};

use super::draft::{Draft, File};
use super::field::{Field, Place};
use super::form::{Entry, Form, Section};
use super::preview::{self, Preview};
use super::sections::REWARDS_PER_PAGE;
use super::{Sent, versions};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Notice, Page, Part};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Form,
    Yaml,
    Versions,
}

const TABS: [(Tab, &str, &str); 3] =
    [(Tab::Form, "form", "Form"), (Tab::Yaml, "yaml", "YAML"), (Tab::Versions, "versions", "Versions")];

impl Tab {
    pub(super) fn named(name: &str) -> Option<Self> {
        TABS.iter().find(|(_, known, _)| *known == name).map(|(tab, ..)| *tab)
    }
}

pub(super) struct Editor {
    pub(super) draft: Draft,
    pub(super) tab: Tab,
    /// Of the rewards, from 0.
    pub(super) page: usize,
    /// The entry that has just been added.
    pub(super) added: Option<Place>,
    /// What was typed and is not in the draft.
    pub(super) kept: Sent,
    refusal: Option<(String, Vec<Diagnostic>)>,
    zone: TimeZone,
}

impl Editor {
    pub(super) fn new(draft: Draft, zone: TimeZone) -> Self {
        Self { draft, tab: Tab::Form, page: 0, added: None, kept: Sent::new(), refusal: None, zone }
    }

    /// Takes up a form, with what was typed into it.
    pub(super) fn resume(&mut self, sent: &Sent) -> Result<(), String> {
        self.draft.resume(sent);
        self.tab = sent.get("tab").and_then(|name| Tab::named(name)).unwrap_or(Tab::Form);
        self.page = sent.get("page").and_then(|page| page.parse().ok()).unwrap_or_default();
        if let Ok(form) = Form::of(&self.draft, self.page) {
            form.apply(&form.typed(sent), &mut self.draft)?;
        }
        self.draft.files.iter_mut().for_each(File::follow_disk);
        Ok(())
    }

    pub(super) fn refuse(&mut self, why: impl Into<String>, problems: Vec<Diagnostic>) {
        self.refusal = Some((why.into(), problems));
    }

    /// What each form of the editor and the review sends back.
    pub(super) fn carried(&self, with_texts: bool) -> Markup {
        html! {
            (self.draft.carried(with_texts))
            @for (_, name, _) in TABS.iter().filter(|(tab, ..)| *tab == self.tab) { input type="hidden" name="tab" value=(name); }
            input type="hidden" name="page" value=(self.page);
        }
    }

    pub(super) fn name(&self) -> String {
        self.draft.live.as_ref().map_or_else(|| self.draft.id.to_string(), |live| live.name().plain())
    }

    /// The elements that `crates.js` puts in place of those with the same ids.
    pub(super) fn live_parts(&self, trial: &Trial, refusal: Option<String>) -> Markup {
        let preview = Preview::load(&self.draft, trial);
        let sections = Form::of(&self.draft, self.page).map(|form| form.sections).unwrap_or_default();
        html! {
            (preview.odds(refusal))
            @for section in &sections { @for entry in &section.entries { (preview.look(section, entry)) } }
        }
    }

    pub(super) fn show(mut self, staff: &Staff, trial: &Trial) -> Response {
        let (preview, form) = (Preview::load(&self.draft, trial), Form::of(&self.draft, self.page));
        if let (Err(why), Tab::Form) = (&form, self.tab) {
            self.tab = Tab::Yaml;
            self.refusal
                .get_or_insert((format!("The form needs a file that can be read.\n{why}"), Vec::new()));
        }
        let (draft, is_unsaved) = (&self.draft, self.draft.changed().next().is_some());
        let body = html! {
            @if let Some((why, problems)) = &self.refusal {
                div #refusal .stack { (Notice::Refused(why.clone())) (preview::problems(problems)) }
            }
            form #editor .stack method="post" action=(draft.url()) data-unsaved[is_unsaved] {
                div.toolbar {
                    // The first button is the one that Enter presses.
                    button.primary name="do" value="review" { "Review changes" }
                    div.tabs {
                        @for (tab, name, label) in TABS {
                            button name="do" value=(name) aria-current=[(tab == self.tab).then_some("true")] { (label) }
                        }
                    }
                }
                (self.carried(self.tab != Tab::Yaml))
                div.workspace {
                    div.stack {
                        @match (self.tab, &form) {
                            (Tab::Form, Ok(form)) => @for section in &form.sections { (self.section(section, &preview)) },
                            (Tab::Versions, _) => (versions::show(draft, trial.folder(), &self.zone)),
                            _ => @for file in &draft.files {
                                label.card.yaml { (file.path) textarea name=(file.path) rows="32" wrap="off" spellcheck="false" { "\n" (file.text) } }
                            },
                        }
                    }
                    (preview.odds(None))
                }
            }
        };
        let lead = html! {
            a href="/crates" { "Crates" } " / " (draft.id) " "
            span #unsaved .badge.warning hidden[!is_unsaved] { "Not saved yet" }
        };
        let status = if self.refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
        let page = Page::new(self.name()).within(Part::Crates).lead(lead).script("crates.js").status(status);
        page.buttons(html! { a.button.to-odds href="#odds" { "See the odds" } }).show(staff, body)
    }

    fn section(&self, section: &Section, preview: &Preview) -> Markup {
        let here = format!("{}#{}", self.draft.url(), section.id);
        html! {
            section.card id=(section.id) {
                div { h2 { (section.title) } @if !section.about.is_empty() { p.muted { (section.about) } } }
                @if !section.fields.is_empty() { (self.fields(&section.fields)) }
                @if !section.entries.is_empty() {
                    div.entries { @for entry in &section.entries { (self.entry(section, entry, preview, &here)) } }
                }
                @if section.pages > 1 {
                    div.buttons {
                        @for page in 0..section.pages {
                            button.quiet name="do" value={ "page:" (page) } formaction=(here) disabled[page == self.page] {
                                "From " (page * REWARDS_PER_PAGE + 1)
                            }
                        }
                    }
                }
                @if let Some(list) = &section.list {
                    @let name = format!("new:{}", section.id);
                    div.adding {
                        @if list.is_keyed {
                            input name=(name) value=[self.kept.get(&name)] aria-label={ "Id of a new " (list.noun) } placeholder={ "Id of a new " (list.noun) };
                        }
                        button name="do" value={ "add:" (section.id) } { "Add " (list.noun) }
                    }
                }
            }
        }
    }

    fn entry(&self, section: &Section, entry: &Entry, preview: &Preview, here: &str) -> Markup {
        let is_added = self.added.as_ref().is_some_and(|added| entry.place.is_within(added));
        let remove = html! {
            @if let Some(list) = &section.list {
                button.quiet name="do" value={ "remove:" (entry.place.name()) } formaction=(here) aria-label={ "Remove " (list.noun) " " (entry.id) } { "Remove" }
            }
        };
        html! {
            @if section.folds {
                details.entry open[is_added] data-added[is_added] data-entry=(entry.place.name()) {
                    summary { (preview.look(section, entry)) }
                    (self.fields(&entry.fields)) (remove)
                }
            } @else {
                div.entry.row role="group" aria-label=(entry.id) data-added[is_added] {
                    (preview.look(section, entry)) (self.fields(&entry.fields)) (remove)
                }
            }
        }
    }

    fn fields(&self, fields: &[Field]) -> Markup {
        html! { div.fields { @for field in fields { (field.show(self.kept.get(&field.place.name()))) } } }
    }
}
