//! Reads `emotes.yml`.

use std::collections::HashMap;

use keyfall_config::{Node, suggest};
use keyfall_host::players::Player;
use keyfall_keycrate::{Catalogue, Reward, Source};

const DEFAULT_CATEGORY: &str = "social";

pub(crate) struct Emotes {
    rewards: Vec<Reward>,
    /// For each emote's id, the nodes that grant it.
    nodes: HashMap<String, [String; 3]>,
}

impl Catalogue for Emotes {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("emotes.yml");
        let categories: Vec<String> =
            file.root().get("categories").entries().iter().map(read_category).collect();
        let mut emotes = Self { rewards: Vec::new(), nodes: HashMap::new() };
        for (id, entry) in file.root().get("emotes").entries() {
            let category = category_of(&entry, &categories);
            entry.get("kind").string();
            entry.get("priority").integer();
            let Some(reward) = source.reward(&id, &entry) else { continue };
            let nodes =
                [("emote", reward.id.as_str()), ("category", &category), ("tier", reward.tier.as_str())];
            emotes
                .nodes
                .insert(reward.id.to_string(), nodes.map(|(kind, id)| format!("exyliaemotes.{kind}.{id}")));
            emotes.rewards.push(reward);
        }
        emotes
    }

    fn rewards(&self) -> Vec<Reward> {
        self.rewards.clone()
    }

    fn owns_otherwise(&self, player: Player<'_>, reward: &Reward) -> bool {
        self.nodes.get(reward.id.as_str()).into_iter().flatten().any(|node| player.has_permission(node))
    }
}

/// Checks a tab, and returns its id.
fn read_category((id, entry): &(String, Node<'_>)) -> String {
    entry.get("name").template();
    entry.get("material").material();
    entry.get("priority").integer();
    id.to_lowercase()
}

fn category_of(entry: &Node<'_>, categories: &[String]) -> String {
    let node = entry.get("category");
    let Some(category) = node.string().map(|id| id.trim().to_lowercase()) else {
        return DEFAULT_CATEGORY.to_owned();
    };
    if !categories.contains(&category) {
        let hint = suggest(&category, categories.iter().map(String::as_str));
        node.warn(format!("no category {category:?}, so this emote is on no tab{hint}"));
    }
    category
}
