//! Reads `emotes.yml`.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Node, Styled, Values, suggest};
use keyfall_core::RewardId;
use keyfall_host::players::Player;
use keyfall_keycrate::{Catalogue, Crate, Reward, Source};
use keyfall_puppet::{Choreography, Compiler};

use crate::settings::{self, Settings};

const DEFAULT_CATEGORY: &str = "social";
const DEFAULT_PRIORITY: i64 = 999;
const CATEGORIES_MAX: usize = 64;

pub(crate) struct Emotes {
    rewards: Vec<Reward>,
    /// In order of their own priority, then of their tier's, then as written.
    emotes: Vec<Emote>,
    /// In order of priority, then as written.
    categories: Vec<Category>,
    /// The place of each id in `emotes`.
    places: HashMap<String, usize>,
}

pub(crate) struct Emote {
    pub(crate) id: RewardId,
    pub(crate) category: String,
    /// `None` if its `effects` cannot be played.
    pub(crate) choreography: Option<Arc<Choreography>>,
    /// In ticks.
    pub(crate) cooldown: u32,
    /// Its own priority, and the rank of its tier.
    order: (i64, usize),
    /// Any of these grants it.
    nodes: [String; 3],
}

pub(crate) struct Category {
    pub(crate) id: String,
    pub(crate) name: Styled,
    pub(crate) material: String,
    priority: i64,
}

/// How the emote with this id is played, if `emotes` is the emote crate and that emote can be played.
pub fn choreography<'a>(emotes: &'a Crate, id: &str) -> Option<&'a Arc<Choreography>> {
    emotes.catalogue::<Emotes>()?.get(&id.to_lowercase())?.choreography.as_ref()
}

impl Emotes {
    /// The catalogue of [`the_crate`](crate::the_crate).
    pub(crate) fn of(emotes: &Crate) -> &Self {
        emotes.catalogue().expect("the plugin gave its crate this catalogue")
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Emote> {
        self.emotes.get(*self.places.get(id)?)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Emote> {
        self.emotes.iter()
    }

    pub(crate) fn categories(&self) -> &[Category] {
        &self.categories
    }
}

impl Emote {
    pub(crate) fn is_duet(&self) -> bool {
        self.choreography.as_ref().is_some_and(|it| it.is_duet())
    }
}

impl Catalogue for Emotes {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("emotes.yml");
        let categories = read_categories(&file.root().get("categories"));
        let (mut rewards, mut emotes, mut compiler) = (Vec::new(), Vec::new(), Compiler::default());
        for (id, entry) in file.root().get("emotes").entries() {
            let category = category_of(&entry, &categories);
            let choreography = compiler.compile(&entry).map(Arc::new);
            let (priority, cooldown) = (priority(&entry), settings::ticks(&entry.get("cooldown"), 0.0));
            let Some(reward) = source.reward(&id, &entry) else { continue };
            let nodes =
                [("emote", reward.id.as_str()), ("category", &category), ("tier", reward.tier.as_str())]
                    .map(|(kind, id)| format!("exyliaemotes.{kind}.{id}"));
            let order = (priority, reward.tier_rank);
            emotes.push(Emote { id: reward.id.clone(), category, choreography, cooldown, order, nodes });
            rewards.push(reward);
        }
        emotes.sort_by_key(|emote| emote.order);
        let places = emotes.iter().map(|emote| emote.id.to_string()).zip(0..).collect();
        Self { rewards, emotes, categories, places }
    }

    fn rewards(&self) -> Vec<Reward> {
        self.rewards.clone()
    }

    fn owns_otherwise(&self, player: Player<'_>, reward: &Reward) -> bool {
        let granted = |emote: &Emote| emote.nodes.iter().any(|node| player.has_permission(node));
        !player.world().resource::<Settings>().require_permission
            || self.get(reward.id.as_str()).is_some_and(granted)
    }
}

fn read_categories(node: &Node<'_>) -> Vec<Category> {
    let mut categories: Vec<Category> = node.entries().iter().map(read_category).collect();
    categories.sort_by_key(|category| category.priority);
    if categories.len() > CATEGORIES_MAX {
        node.warn(format!("only the first {CATEGORIES_MAX} categories get a tab"));
        categories.truncate(CATEGORIES_MAX);
    }
    categories
}

fn read_category((id, entry): &(String, Node<'_>)) -> Category {
    Category {
        id: id.to_lowercase(),
        name: entry
            .get("name")
            .template()
            .map_or_else(|| Styled::literal(id), |name| name.render(&Values::new())),
        material: entry.get("material").material().unwrap_or_else(|| "paper".to_owned()),
        priority: priority(entry),
    }
}

fn priority(entry: &Node<'_>) -> i64 {
    entry.get("priority").integer().unwrap_or(DEFAULT_PRIORITY)
}

fn category_of(entry: &Node<'_>, categories: &[Category]) -> String {
    let node = entry.get("category");
    let Some(category) = node.string().map(|id| id.trim().to_lowercase()) else {
        return DEFAULT_CATEGORY.to_owned();
    };
    if categories.iter().all(|declared| declared.id != category) {
        let hint = suggest(&category, categories.iter().map(|declared| declared.id.as_str()));
        node.warn(format!("no category {category:?}, so this emote is on no tab but All{hint}"));
    }
    category
}
