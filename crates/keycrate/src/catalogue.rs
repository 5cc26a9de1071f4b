//! What a plugin supplies: its rewards.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use keyfall_config::{Document, Node, Picture, Styled, Values};
use keyfall_core::{Price, RewardId, Stack, TierId};
use keyfall_host::files::{Loader, Messages};
use keyfall_host::items;
use keyfall_host::players::Player;

use crate::own;
use crate::plugin::Spec;
use crate::rules::Terms;
use crate::shop::Prices;
use crate::tiers::Tiers;

/// The most rewards that one crate holds.
const REWARDS_MAX: usize = 10_000;
/// The keys of any reward in which a slip is an error.
const GUARDED: &[&str] =
    &["tier", "weight", "chance", "price", "price.*", "limit", "limit.*", "barred-by", "alternative"];

/// The rewards of one crate. It is read anew at every load, and a running opening keeps the one it began with.
pub trait Catalogue: Any + Send + Sync {
    /// Reads the catalogue from the server folder. Mistakes are reported on the nodes they are found at.
    fn read(source: &Source<'_>) -> Self
    where
        Self: Sized;

    /// Everything that the crate can land on.
    fn rewards(&self) -> Vec<Reward>;

    /// Whether a player has a reward by some other way than an unlock, such as a permission. It counts
    /// towards `%unlocked_count%`, and never makes a prize a duplicate. That count is kept for each set of
    /// permissions until the next load, so the answer should depend on nothing else.
    fn owns_otherwise(&self, _player: Player<'_>, _reward: &Reward) -> bool {
        false
    }

    /// The item that a reward is handed over as when `reward` is `ITEM` or `BOTH`. A reward without one is
    /// unlocked instead, so a key never buys nothing.
    fn token(&self, _reward: &Reward) -> Option<Stack> {
        None
    }

    /// A token that is made for its winner, such as one with their name on it, in place of [`token`](Self::token).
    /// It is asked before each opening, for every reward that has a token.
    fn token_for(&self, _winner: Player<'_>, _reward: &Reward) -> Option<Stack> {
        None
    }

    /// `%next_step%` on the reels: what a winner can do with their prize, or what they still lack to use it.
    fn next_step(&self, _winner: Player<'_>) -> Styled {
        Styled::default()
    }

    /// How the 3D opening shows a reward that has been won.
    fn preview(&self, _winner: Player<'_>, _reward: &Reward) -> Preview {
        Preview::Icon
    }
}

/// What stands before the winner at the end of a 3D opening.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Preview {
    /// The reward's icon, above the open crate.
    Icon,
    /// A helmet, chestplate, leggings and boots: on a mannequin of the winner and, for their eyes only, on them.
    Armor(Box<[Picture; 4]>),
}

/// One thing that a crate can land on. [`Source::reward`] makes one, and a catalogue may then change its look.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reward {
    /// What is stored when it is unlocked.
    pub id: RewardId,
    /// One of the crate's tiers.
    pub tier: TierId,
    /// The place of that tier in the order of `priority`, from 0. Menus list the lowest first.
    pub tier_rank: usize,
    /// Its name. Where that has no colour, it takes the tier's.
    pub name: Styled,
    /// `%reward_description%`, which may have several lines.
    pub description: Styled,
    /// `%reward_material%`: a material or a head.
    pub icon: String,
    /// A trim for the icon, as a pattern and a material.
    pub trim: Option<(String, String)>,
    /// The real item that it looks like, in place of `icon`.
    pub(crate) item: Option<Picture>,
    pub(crate) terms: Terms,
    /// The file and the keys of its entry, in a plugin's crate.
    pub(crate) address: Option<(String, Vec<String>)>,
    /// What the shop sells it for. `None` keeps it out of the shop.
    pub price: Option<Price>,
}

impl Reward {
    /// An item with this reward's icon, name and description, for [`Catalogue::token`].
    pub fn to_item(&self) -> Option<Stack> {
        let mut picture = self.picture();
        picture.name = Some(self.name.clone());
        picture.lore = self.description.to_lore();
        items::from_picture(&picture)
    }

    /// How it looks, apart from its name and description.
    pub(crate) fn picture(&self) -> Picture {
        let mut picture = self.item.clone().unwrap_or_else(|| items::picture(&self.icon));
        picture.trim.clone_from(&self.trim);
        picture
    }
}

/// What a catalogue is read from.
pub struct Source<'a> {
    spec: &'a Spec,
    loader: &'a Loader<'a>,
    tiers: &'a Tiers,
    prices: &'a Prices,
    messages: &'a Messages,
    seen: RefCell<HashSet<RewardId>>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(
        spec: &'a Spec,
        loader: &'a Loader<'a>,
        tiers: &'a Tiers,
        prices: &'a Prices,
        messages: &'a Messages,
    ) -> Self {
        Self { spec, loader, tiers, prices, messages, seen: RefCell::default() }
    }

    /// A file in the crate's own folder, `config/<crate>/`. The keys that decide a reward's odds and price are
    /// [guarded](Document::guard) in it.
    pub fn file(&self, name: &str) -> Rc<Document> {
        self.guarded(&format!("config/{}/{name}", self.spec.id))
    }

    /// The load that is running, for a catalogue that reads menus or files that are not YAML.
    pub fn loader(&self) -> &'a Loader<'a> {
        self.loader
    }

    pub(crate) fn config(&self) -> Rc<Document> {
        self.guarded(&self.spec.config_path())
    }

    fn guarded(&self, path: &str) -> Rc<Document> {
        let file = self.loader.document(path);
        file.guard(GUARDED);
        file
    }

    /// The crate's messages, among them the plugin's own.
    pub fn messages(&self) -> &Messages {
        self.messages
    }

    /// Reads the keys that all rewards share: `name`, `tier`, `price`, `icon` (or `material`), `description`
    /// (or `lore`), `weight`, `limit`, `barred-by`, `alternative` and `message`.
    /// `None`, with the cause in the report, if the id is bad or taken, or the crate has no tiers.
    pub fn reward(&self, id: &str, entry: &Node<'_>) -> Option<Reward> {
        let reward = self.read_reward(id, entry);
        if reward.is_none() {
            // The keys that were not reached are not unknown ones.
            entry.ignore();
        }
        reward
    }

    fn read_reward(&self, id: &str, entry: &Node<'_>) -> Option<Reward> {
        let id = self.new_id(id).inspect_err(|problem| entry.error(problem)).ok()?;
        let text = |node: Node<'_>| node.template().map(|template| template.render(&Values::new()));
        let icon = entry.get("icon").or(entry.get("material"));
        // An owner's crate looks such an item up itself.
        let is_defined =
            self.spec.own_file.is_some() && self.spec.blocks_file.is_none() && own::names_an_item(&icon);
        let icon = if is_defined { None } else { icon.material() }.unwrap_or_else(|| "barrier".to_owned());
        let short_id = id.as_str().rsplit(':').next().unwrap_or_default();
        let tier = self.tiers.resolve(&id, &entry.get("tier"))?;
        let (terms, price) = (Terms::read(entry, self.loader), self.prices.of(&entry.get("price"), &tier));
        if price.is_some() && entry.get("price").exists() && !terms.is_open_to_all() {
            entry.get("price").warn("a reward with a limit or barred-by is not sold; remove this price");
        }
        let address = if self.spec.own_file.is_none() { entry.address() } else { None };
        Some(Reward {
            address: address.map(|(file, keys)| (file.to_owned(), keys)),
            name: text(entry.get("name")).unwrap_or_else(|| Styled::literal(short_id)),
            description: text(entry.get("description").or(entry.get("lore"))).unwrap_or_default(),
            price: price.filter(|_| terms.is_open_to_all()),
            tier_rank: self.tiers.ranked(&tier)?.0,
            tier,
            trim: None,
            item: None,
            terms,
            icon,
            id,
        })
    }

    fn new_id(&self, id: &str) -> Result<RewardId, String> {
        let id: RewardId = id.parse().map_err(|error| format!("{id:?} cannot be a reward's id: {error}"))?;
        let mut seen = self.seen.borrow_mut();
        if seen.len() >= REWARDS_MAX {
            return Err(format!("a crate holds {REWARDS_MAX} rewards at most"));
        }
        if !seen.insert(id.clone()) {
            return Err(format!("there is a reward \"{id}\" already; give this one another id"));
        }
        Ok(id)
    }
}
