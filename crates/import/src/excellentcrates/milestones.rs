//! Milestones. When they repeat, the plugin's count returns to 0 after the highest, and Keyfall's never does.

use keyfall_config::{Node, quoted};

use super::is_on;
use crate::crates::model::{Milestone, Prize};
use crate::crates::notes::Notes;

/// As many as a crate takes.
const MILESTONES_MAX: usize = 32;

pub(super) fn read(section: &Node<'_>, prizes: &[Prize], notes: &mut Notes) -> Vec<Milestone> {
    let (mut steps, mut round) = (Vec::new(), 0);
    for (name, entry) in section.get("List").entries() {
        let openings = entry.get("Openings").integer().and_then(|it| u32::try_from(it).ok()).unwrap_or(0);
        let id = entry.get("Reward_Id").string().unwrap_or_default();
        round = round.max(openings.into());
        match prizes.iter().find(|prize| prize.id.eq_ignore_ascii_case(&id)).filter(|_| openings > 0) {
            Some(prize) => steps.push((u64::from(openings), &prize.id)),
            None => notes.add(format_args!(
                "left out the milestone {}, which paid nothing for want of Openings or a Reward_Id that exists",
                quoted(&name)
            )),
        }
    }
    let milestone = |openings, repeats, prize: &String| Milestone { openings, repeats, prize: prize.clone() };
    if !is_on(&section.get("Repeatable")) {
        return steps.into_iter().map(|(openings, prize)| milestone(openings, false, prize)).collect();
    }

    let (highest, lower): (Vec<_>, Vec<_>) = steps.into_iter().partition(|(openings, _)| *openings == round);
    let mut all: Vec<_> = highest.iter().map(|(_, prize)| milestone(round, true, prize)).collect();
    let Some(rounds) = MILESTONES_MAX.saturating_sub(all.len()).checked_div(lower.len()) else { return all };
    let rounds = rounds.max(1) as u64;
    for start in (0..rounds).map(|number| number * round) {
        all.extend(lower.iter().map(|(openings, prize)| milestone(start + openings, false, prize)));
    }
    notes.ask(format_args!(
        "the milestones below {round} repeat only within a player's first {} openings",
        rounds * round
    ));
    all
}
