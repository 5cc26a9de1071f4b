//! A draw picks a rarity by weight, then one of its rewards by weight. Keyfall's tiers work the same way.

use std::collections::BTreeSet;

use keyfall_config::{Node, quoted};

use super::folder::Folder;
use super::markup;
use crate::crates::model::{Crate, Tier};
use crate::crazycrates::text;

/// The rarities of all crates.
pub(super) struct Rarities(Vec<Rarity>);

#[derive(Clone)]
struct Rarity {
    /// In lower case.
    id: String,
    name: String,
    weight: f64,
}

impl Rarities {
    /// There are none if the settings are missing or have a mistake in them.
    pub(super) fn read(folder: &Folder) -> Self {
        let mut entries = folder.setting("Rewards").get("Rarities").entries();
        if entries.is_empty() {
            let old = folder.settings.iter().find(|file| file.id == "rarity");
            entries = old.map(|file| file.root().entries()).unwrap_or_default();
        }
        let read = |(id, node): (String, Node<'_>)| {
            let written = [node.get("Weight"), node.get("Chance")].into_iter().find(Node::exists);
            let weight = written.map_or(Some(0.0), |it| it.number())?.max(0.0);
            let name =
                node.get("Name").string().map_or_else(|| markup::title(&id), |it| markup::translate(&it));
            Some(Rarity { id: id.to_lowercase(), name, weight })
        };
        Self(entries.into_iter().map(read).collect::<Option<_>>().unwrap_or_default())
    }

    /// Gives a crate its tiers, and each of its prizes a tier, a weight and its old chance.
    ///
    /// `rewards` are in the order of the prizes. `drawn` names the rarities that the opening draws from.
    pub(super) fn weigh(
        &self,
        old: &mut Crate,
        rewards: &[Node<'_>],
        drawn: Option<&BTreeSet<String>>,
        is_6: bool,
    ) {
        let mut used = Vec::<Rarity>::new();
        let mut unknown = BTreeSet::new();
        for (prize, reward) in old.prizes.iter_mut().zip(rewards) {
            let id = reward.get("Rarity").string().unwrap_or_default().trim().to_lowercase();
            let rarity = self.find(&id);
            unknown.extend((rarity.id != id && !id.is_empty()).then(|| (id, rarity.id.clone())));
            let (weight, chance) = (reward.get("Weight"), reward.get("Chance"));
            let weight = if weight.exists() || is_6 { weight } else { chance };
            let is_drawn = rarity.weight > 0.0 && drawn.is_none_or(|drawn| drawn.contains(&rarity.id));
            prize.weight = weight.number().filter(|_| is_drawn).unwrap_or(0.0).max(0.0);
            prize.tier = used.iter().position(|it| it.id == rarity.id).unwrap_or_else(|| {
                used.push(rarity);
                used.len() - 1
            });
        }
        for (id, heaviest) in unknown {
            old.notes.add(format_args!(
                "there is no rarity {}, so it counts as {}",
                quoted(&id),
                quoted(&heaviest)
            ));
        }
        if self.0.is_empty() && used.len() > 1 {
            old.notes.close(
                "the weights of its rarities could not be read from config.yml; set each tier's chance",
            );
        }

        let inside = |tier| old.prizes.iter().filter(|it| it.tier == tier).map(|it| it.weight).sum();
        let sums: Vec<f64> = (0..used.len()).map(inside).collect();
        let in_play: f64 =
            used.iter().zip(&sums).filter(|(_, sum)| **sum > 0.0).map(|(it, _)| it.weight).sum();
        for prize in old.prizes.iter_mut().filter(|prize| prize.weight > 0.0) {
            prize.old_chance = used[prize.tier].weight / in_play * prize.weight / sums[prize.tier];
        }
        if in_play == 0.0 {
            // Keyfall does not load a crate in which nothing can be won.
            old.notes
                .close("no reward could be won, for want of a Weight; each now has its Chance, or else 1");
            for (prize, reward) in old.prizes.iter_mut().zip(rewards) {
                prize.weight = reward.get("Chance").number().filter(|chance| *chance > 0.0).unwrap_or(1.0);
            }
            used.iter_mut().filter(|rarity| rarity.weight == 0.0).for_each(|rarity| rarity.weight = 1.0);
        }
        for (number, Rarity { id, name, weight }) in (1..).zip(used) {
            let is_id =
                (1..=32).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let id = if is_id { id } else { format!("tier-{number}") };
            let name = text::name(&name, &mut old.notes).unwrap_or_else(|| markup::title(&id));
            old.tiers.push(Tier { id, name, weight });
        }
    }

    /// An unknown one counts as the heaviest. With none to go by, each is its own.
    fn find(&self, id: &str) -> Rarity {
        let heaviest = || self.0.iter().max_by(|one, other| one.weight.total_cmp(&other.weight));
        self.0.iter().find(|rarity| rarity.id == id).or_else(heaviest).cloned().unwrap_or_else(|| {
            let id = if id.is_empty() { "common" } else { id };
            Rarity { id: id.to_owned(), name: markup::title(id), weight: 1.0 }
        })
    }
}
