//! A draft as the crate library loads it: its odds, and how its rewards and items look.

use std::collections::HashMap;

use keyfall_config::{Diagnostic, ItemDef, Picture, Styled, Values};
use keyfall_core::TierId;
use keyfall_host::files::Trial;
use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::{OddsReport, RewardOdds};
use maud::{Markup, html};

use super::draft::Draft;
use super::form::{Entry, Section};
use crate::dashboard::ui::{Notice, bar, empty, number, percent, styled};

const PROBLEMS_SHOWN_MAX: usize = 20;
pub(super) const ROWS_MAX: usize = 200;

pub(super) struct Preview {
    pub(super) loaded: Option<Crate>,
    items: HashMap<String, Picture>,
    errors: Vec<Diagnostic>,
}

impl Preview {
    pub(super) fn load(draft: &Draft, trial: &Trial) -> Self {
        let (preview, _) = trial.read(draft.contents(), |world, loader| {
            let (loaded, context) = (Crate::load_alone(world, loader, draft.id.as_str()), loader.context());
            let errors = context.report.diagnostics().into_iter().filter(Diagnostic::is_error).collect();
            let file = loader.document(&draft.files[0].path);
            let items = file.root().get("items").entries().into_iter();
            let items =
                items.map(|(id, item)| (id, ItemDef::read(&item).draw(&Values::new(), &context.names)));
            Self { loaded, items: items.collect(), errors }
        });
        preview
    }

    /// The panel beside the form.
    pub(super) fn odds(&self, refusal: Option<String>) -> Markup {
        let first = refusal.or_else(|| Some(self.errors.first()?.message().to_owned()));
        html! {
            aside #odds .card aria-label="Odds" tabindex="0" {
                h2 { "Odds" }
                @if let Some(error) = first { (Notice::Warning(format!("To fix before saving: {error}"))) }
                @match self.loaded.as_ref().filter(|of| of.pool().can_draw()) {
                    Some(of) => (odds(of)),
                    None => (empty("Nothing can be won yet", "Add a reward in a tier that has a chance.")),
                }
            }
        }
    }

    /// What stands at the head of an entry.
    pub(super) fn look(&self, section: &Section, entry: &Entry) -> Markup {
        let id = entry.id.trim().to_lowercase();
        let look = match (section.id, &self.loaded) {
            ("tiers", Some(of)) => id.parse().ok().map(|tier| tooltip(&of.tier_name(&tier), &[])),
            ("rewards", Some(of)) => of.reward(&id).zip(of.pool().index_of(&id)).map(|(reward, index)| {
                let lore = if section.folds { reward.description.to_lore() } else { Vec::new() };
                html! { (tooltip(&of.name_of(&id), &lore)) span.chance { (percent(of.pool().probability(index))) } }
            }),
            ("items", _) => self.items.get(&entry.id).map(|item| {
                let material = Styled::literal(&item.material.replace('_', " "));
                tooltip(item.name.as_ref().unwrap_or(&material), &item.lore)
            }),
            _ => return html! {},
        };
        html! { span.look id={ "look:" (entry.place.name()) } { code { (entry.id) } (look.unwrap_or_default()) } }
    }
}

fn tooltip(name: &Styled, lore: &[Styled]) -> Markup {
    html! { span.tooltip { (styled(name)) @for line in lore { "\n" span.lore { (styled(line)) } } } }
}

fn odds(of: &Crate) -> Markup {
    let report = OddsReport::of(of);
    let mut tiers: Vec<(&TierId, Vec<&RewardOdds>)> = Vec::new();
    for reward in &report.rewards {
        match tiers.iter_mut().find(|(tier, _)| **tier == reward.tier) {
            Some((_, rewards)) => rewards.push(reward),
            None => tiers.push((&reward.tier, vec![reward])),
        }
    }
    let sum = |rewards: &[&RewardOdds]| {
        rewards.iter().fold((0.0, 0.0), |(once, long), it| (once + it.probability, long + it.long_run))
    };
    tiers.sort_by(|a, b| sum(&b.1).0.total_cmp(&sum(&a.1).0));
    let rates = |(once, long): (f64, f64)| {
        html! { td.chart { (bar(long)) } td.number { (percent(once)) } @if report.has_pity { td.number { (percent(long)) } } }
    };
    let (shown, (spins, keys)) = (ROWS_MAX / tiers.len().max(1), of.cost_of_collection());
    html! {
        dl.figures {
            div { dt { "Keys for a full collection" } dd { (rounded(keys)) } }
            div { dt { "Openings for it" } dd { (rounded(spins)) } }
        }
        table {
            thead { tr { th colspan="2" { "Reward" } th.number { "Chance" } @if report.has_pity { th.number { "With pity" } } } }
            @for (tier, rewards) in &tiers {
                tbody {
                    tr.tier { th scope="rowgroup" { (of.tier_name(tier).plain()) } (rates(sum(rewards))) }
                    @for reward in rewards.iter().take(shown) {
                        tr { td { (of.name_of(reward.id.as_str()).plain()) } (rates((reward.probability, reward.long_run))) }
                    }
                    @if rewards.len() > shown { tr { td.muted colspan="3" { "and " (rewards.len() - shown) " more" } } }
                }
            }
        }
        small {
            "A collection is every reward at least once: an average, after refunds and without pity."
            @if report.prizes > 1 { " An opening pays " (report.prizes) " prizes, each drawn by these chances." }
            @if report.varies_by_player { " Limits, choices or duplicates change the odds for some players." }
        }
    }
}

pub(super) fn rounded(average: f64) -> String {
    number(average.max(0.0).round() as i64)
}

/// What a check found, each with its line of the file.
pub(super) fn problems(all: &[Diagnostic]) -> Markup {
    html! {
        @for problem in all.iter().take(PROBLEMS_SHOWN_MAX) {
            pre.notice.problem.bad[problem.is_error()].warning[!problem.is_error()] { (problem.snippet()) }
        }
        @if all.len() > PROBLEMS_SHOWN_MAX { p.muted { "And " (all.len() - PROBLEMS_SHOWN_MAX) " more." } }
    }
}
