//! Reads `emotes.yml`.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Node, suggest};
use keyfall_host::players::Player;
use keyfall_keycrate::{Catalogue, Crate, Reward, Source};
use keyfall_puppet::{Choreography, Compiler};

const DEFAULT_CATEGORY: &str = "social";

pub(crate) struct Emotes {
    rewards: Vec<Reward>,
    /// For each emote's id, the nodes that grant it.
    nodes: HashMap<String, [String; 3]>,
    /// By id. An emote whose `effects` cannot be played has none.
    choreographies: HashMap<String, Arc<Choreography>>,
}

/// How the emote with this id is played, if `emotes` is the emote crate and that emote can be played.
pub fn choreography<'a>(emotes: &'a Crate, id: &str) -> Option<&'a Arc<Choreography>> {
    emotes.catalogue::<Emotes>()?.choreographies.get(&id.to_lowercase())
}

impl Catalogue for Emotes {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("emotes.yml");
        let categories: Vec<String> =
            file.root().get("categories").entries().iter().map(read_category).collect();
        let mut emotes = Self { rewards: Vec::new(), nodes: HashMap::new(), choreographies: HashMap::new() };
        let mut compiler = Compiler::default();
        for (id, entry) in file.root().get("emotes").entries() {
            let category = category_of(&entry, &categories);
            let choreography = compiler.compile(&entry);
            entry.get("priority").integer();
            let Some(reward) = source.reward(&id, &entry) else { continue };
            let nodes =
                [("emote", reward.id.as_str()), ("category", &category), ("tier", reward.tier.as_str())];
            emotes
                .nodes
                .insert(reward.id.to_string(), nodes.map(|(kind, id)| format!("exyliaemotes.{kind}.{id}")));
            emotes.choreographies.extend(choreography.map(|it| (reward.id.to_string(), Arc::new(it))));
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
