//! The dated list of changes.

use jiff::tz::TimeZone;
use keyfall_keycrate::Crate;
use keyfall_store::odds::{Chance, OddsChanges, Revision, Shift};
use maud::{Markup, html};

use crate::dashboard::ui::{Notice, empty, number, percent, time};

/// The most decimals that are shown to tell two chances apart.
const DECIMALS_MAX: usize = 12;

/// Without `revisions`, it says that they cannot be read.
pub(super) fn card(of: &Crate, revisions: Option<&[Revision]>, zone: &TimeZone) -> Markup {
    html! {
        section.card #changes {
            div.heading {
                h2 { "Changes" }
                @if let Some(zone) = zone.iana_name() { small { "Times are in " (zone) } }
            }
            @match revisions {
                None => (Notice::Warning("The list of changes cannot be read just now. Try again in a minute.".into())),
                Some([]) => (empty("No changes", "Each change to these odds is listed here, with its date.")),
                Some(revisions @ [.., oldest]) => {
                    ol.revisions { @for revision in revisions { (entry(revision, zone)) } }
                    @if oldest.number > 1 {
                        div { a.button rel="nofollow" href={ "/odds/" (of.id().as_str()) "/before/" (oldest.number) } { "Earlier changes" } }
                    }
                }
            }
        }
    }
}

fn entry(revision: &Revision, zone: &TimeZone) -> Markup {
    let OddsChanges { tiers, prizes, old_rules, new_rules, unlisted } = &revision.changes;
    html! {
        li {
            h3 { (time(revision.at_ms, zone)) }
            ul {
                @if revision.number == 1 { li { "The odds were first recorded." } }
                @for rule in old_rules { li { span.badge { "Old rule" } " " del { (rule) } } }
                @for rule in new_rules { li { span.badge.good { "New rule" } " " (rule) } }
                @for tier in tiers { li { (shift(tier)) } }
                @for prize in prizes { li { (shift(prize)) } }
                @if *unlisted > 0 { li.muted { "And " (number(*unlisted as u64)) " more." } }
            }
        }
    }
}

fn shift(shift: &Shift) -> Markup {
    let name = |it: &Chance| html! { @if it.tier.is_none() { "The tier " } strong { (it.name) } };
    html! {
        @match shift {
            Shift::Added(new) => { span.badge.good { "Added" } " " (name(new)) ", at " (percent(new.chance)) }
            Shift::Removed(old) => { span.badge.bad { "Removed" } " " (name(old)) ", which had " (percent(old.chance)) }
            Shift::Changed(old, new) => {
                @if old.is_as_likely_as(new) {
                    span.badge { "Changed" } " " (name(new))
                } @else {
                    @if new.chance > old.chance { span.badge.good { "Up" } } @else { span.badge.warning { "Down" } }
                    " " (name(new)) ", " (from_to(old.chance, new.chance))
                }
                @if old.name != new.name { ", was called " (old.name) }
                @if let Some((from, to)) = old.tier.as_ref().zip(new.tier.as_ref()).filter(|(from, to)| from != to) {
                    ", was " (from) " and is now " (to)
                }
            }
        }
    }
}

/// With as many decimals as it takes for the two to differ.
fn from_to(old: f64, new: f64) -> String {
    let finer = (3..=DECIMALS_MAX).map(|decimals| [old, new].map(|it| format!("{:.decimals$}%", it * 100.0)));
    let usual = [old, new].map(percent);
    let [old, new] = [usual.clone()].into_iter().chain(finer).find(|[old, new]| old != new).unwrap_or(usual);
    format!("from {old} to {new}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_change_gets_the_decimals_that_show_it() {
        assert_eq!(from_to(0.05, 0.1), "from 5.00% to 10.00%");
        assert_eq!(from_to(0.05, 0.050_002), "from 5.0000% to 5.0002%");
    }
}
