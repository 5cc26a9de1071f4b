//! The odds as they are now.

use keyfall_config::Styled;
use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::{TierOdds, rules_in_words};
use maud::{Markup, html};

use crate::dashboard::ui::{bar, empty, number, percent, styled};

pub(super) fn present(of: &Crate) -> Markup {
    let (tiers, rules) = (TierOdds::of(of), rules_in_words(of, Styled::plain));
    let has_pity =
        tiers.iter().flat_map(|tier| &tier.rewards).any(|(_, odds)| odds.long_run != odds.probability);
    html! {
        dl.figures {
            @for tier in &tiers {
                div {
                    dt { (tier_name(of, tier)) }
                    dd { (percent(tier.probability())) (bar(tier.probability())) }
                }
            }
        }
        @if !rules.is_empty() {
            section.card #rules {
                h2 { "Rules" }
                ul { @for rule in rules { li { (rule) } } }
            }
        }
        section.card #prizes {
            h2 { "Prizes" }
            @if tiers.is_empty() {
                (empty("No prizes", "Nothing can be drawn from this crate."))
            } @else {
                (prizes(of, &tiers, has_pity))
            }
            @if has_pity {
                small { "“In the long run” is a prize's share of many draws, the guarantee included, for a player to whom every prize is new." }
            }
        }
    }
}

fn prizes(of: &Crate, tiers: &[TierOdds<'_>], has_pity: bool) -> Markup {
    html! {
        div.table { table {
            thead { tr {
                th scope="col" { "Prize" }
                th.number scope="col" { "Chance" }
                th.number.roomy scope="col" { "About" }
                @if has_pity { th.number scope="col" { "In the long run" } }
            } }
            @for tier in tiers {
                tbody {
                    tr.tier { th scope="rowgroup" colspan=(3 + u8::from(has_pity)) { (tier_name(of, tier)) } }
                    @for (reward, odds) in &tier.rewards {
                        tr {
                            td { (reward.name.plain()) }
                            td.number { strong { (percent(odds.probability)) } }
                            td.number.roomy.muted { (one_in(odds.probability)) }
                            @if has_pity { td.number { (percent(odds.long_run)) } }
                        }
                    }
                }
            }
        } }
    }
}

fn tier_name(of: &Crate, tier: &TierOdds<'_>) -> Markup {
    html! { span.chip { (styled(&of.tier_name(&tier.id))) } }
}

fn one_in(chance: f64) -> String {
    match chance.recip() {
        spins if spins < 10.0 => format!("1 in {spins:.1}"),
        spins => format!("1 in {}", number(spins.round() as i128)),
    }
}
