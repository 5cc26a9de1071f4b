//! Reads `crate.prizes` and each reward's `alternative`, and refuses what they cannot be combined with.

use std::collections::BTreeMap;

use keyfall_config::{Node, suggest};
use keyfall_core::{Keys, RewardId, Rules};

use crate::settings::setting;
use crate::{Crate, Reward};

const PRIZES_MAX: i64 = 64;

/// How many prizes an opening pays beyond its first.
pub(crate) fn read_extra(layers: &[Node<'_>; 3], rules: &Rules) -> u8 {
    let node = setting(layers, "prizes");
    let extra = node.integer_in(1..=PRIZES_MAX).unwrap_or(1) as u8 - 1;
    if extra > 0 && rules.offers.is_some() {
        node.error("with choices or rerolls a player keeps one prize; remove those, or remove prizes");
    }
    extra
}

/// `file` is the crate's own, where mistakes are reported.
pub(crate) fn read_alternatives(file: &Node<'_>, rewards: &[Reward]) -> BTreeMap<RewardId, RewardId> {
    let by_id: BTreeMap<&str, &Reward> = rewards.iter().map(|reward| (reward.id.as_str(), reward)).collect();
    let mut alternatives = BTreeMap::new();
    for Reward { id, terms, .. } in rewards {
        let Some(written) = &terms.alternative else { continue };
        let refuse = |why: String| place(file, id).error(format!("the alternative of \"{id}\" {why}"));
        match by_id.get(written.as_str()) {
            None => {
                let hint = suggest(written, by_id.keys().copied());
                refuse(format!("is {written:?}, but this crate has no such reward{hint}"));
            }
            Some(other) if other.id == *id => refuse("has to be another reward".into()),
            Some(other) if !other.terms.is_open_to_all() => refuse(format!(
                "has to be open to everyone, but \"{written}\" has a limit or barred-by of its own"
            )),
            Some(other) => _ = alternatives.insert(id.clone(), other.id.clone()),
        }
    }
    alternatives
}

/// A plugin's catalogue may be in any file, so its mistakes are reported on the crate's as a whole.
fn place<'a>(file: &Node<'a>, reward: &RewardId) -> Node<'a> {
    file.get("rewards").get(reward.as_str()).get("alternative").or(file.clone())
}

/// For the second half of a load, when it is known which rewards can be duplicates.
pub(crate) fn check_duplicates(of: &Crate, file: &Node<'_>) {
    let rules = of.rules();
    if rules.skip_duplicates {
        for (id, other) in rules.alternatives.iter().filter(|(_, other)| of.has_duplicates(other)) {
            place(file, id).error(format!(
                "the alternative of \"{id}\" can be unlocked only once, and this crate draws no duplicates; \
                 name a reward that can be won again in place of \"{other}\""
            ));
        }
        return;
    }
    if rules.extra_prizes == 0 || !of.rewards.iter().any(|reward| of.has_duplicates(&reward.id)) {
        return;
    }
    let (prizes, node) = (rules.prizes(), file.get("crate").get("prizes").or(file.clone()));
    if of.settings.refund > Keys::ZERO {
        node.error(format!(
            "each of the {prizes} prizes could be a duplicate and refund keys that were paid only once; \
             write duplicate-refund: 0, refund money, or write duplicates: skip"
        ));
    } else if let (Keys::ZERO, Some(paid), Some(back)) =
        (rules.cost.keys, &rules.cost.money, &rules.refund_money)
        && back.currency == paid.currency
        && back.amount.hundredths().saturating_mul(prizes as u64) >= paid.amount.hundredths()
    {
        node.error(format!(
            "{prizes} duplicates of {back} each would pay back all that an opening costs; refund less"
        ));
    }
}
