//! The crates of a server, as the last successful load found them.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use keyfall_config::{Document, Menu, Names, Picture, Report, Styled, Values};
use keyfall_core::{CrateId, Payout, Pool, REELS_MAX, RewardId, Rules, Stack, TierId};
use keyfall_host::Icon;
use keyfall_host::files::{Loader, Messages, Phrase};
use keyfall_host::players::Player;
use keyfall_host::scene::Layout;
use keyfall_store::Bundles;
use valence::prelude::*;

use crate::catalogue::{Catalogue, Reward, Source};
use crate::key_item::{self, LegacyTag};
use crate::own::{self, Own};
use crate::plugin::{DEFAULT_CONFIG, Spec};
use crate::reels::{self, Faces};
use crate::settings::{self, Settings};
use crate::shop::Prices;
use crate::spatial::Style;
use crate::standing;
use crate::tiers::{Tier, Tiers};
use crate::{preview, rules};

/// Where the nested layout of messages names one differently from the flat layout.
const MESSAGE_ALIASES: [(&str, &str); 2] =
    [("crate-keys-received", "given-key"), ("crate-rewards-claimed", "rewards-claimed")];

#[derive(Resource, Default)]
pub(crate) struct Registered(pub(crate) Vec<Arc<Spec>>);

/// Every crate of the server. A Bevy resource.
#[derive(Resource)]
pub struct Crates {
    by_id: BTreeMap<CrateId, Arc<Crate>>,
    /// For what is about no crate in particular.
    pub(crate) messages: Messages,
}

impl Crates {
    /// The crate with this id, in any letter case.
    pub fn get(&self, id: &str) -> Option<&Arc<Crate>> {
        self.by_id.get(id.to_lowercase().as_str())
    }

    /// All of them, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Crate>> {
        self.by_id.values()
    }
}

/// The crate with this id, to keep while the world is changed.
pub(crate) fn find(world: &World, id: &CrateId) -> Option<Arc<Crate>> {
    world.resource::<Crates>().by_id.get(id).cloned()
}

/// One crate with its settings, menus and rewards. It never changes: a load makes a new one.
pub struct Crate {
    pub(crate) spec: Arc<Spec>,
    pub(crate) settings: Settings,
    pub(crate) catalogue: Arc<dyn Catalogue>,
    /// In the pool's order, as are the four lists below.
    pub(crate) rewards: Vec<Reward>,
    pub(crate) reward_values: Vec<Values>,
    reward_names: Vec<Styled>,
    pub(crate) faces: Faces,
    icons: Vec<OnceLock<Icon>>,
    tiers: Tiers,
    pub(crate) style: Style,
    pub(crate) pool: Arc<Pool>,
    pub(crate) tokens: Arc<BTreeMap<RewardId, Stack>>,
    pub(crate) bundles: Option<Arc<dyn Bundles>>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) broadcast_tiers: Vec<TierId>,
    pub(crate) legacy_keys: Vec<LegacyTag>,
    pub(crate) question: Menu,
    pub(crate) reels: Menu,
    pub(crate) preview: Menu,
    pub(crate) messages: Messages,
    pub(crate) names: Arc<Names>,
}

impl Crate {
    /// The id under which its keys and unlocks are stored.
    pub fn id(&self) -> &CrateId {
        &self.spec.id
    }

    /// Its plugin's name in the `exylia_crate_players` view.
    pub fn plugin_name(&self) -> &str {
        &self.spec.plugin_name
    }

    /// Its rewards and their odds. Every opening draws from this very pool.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// Its name, as players read it.
    pub fn name(&self) -> &Styled {
        &self.settings.name
    }

    /// The name of one of its tiers, in that tier's colour.
    pub fn tier_name(&self, id: &TierId) -> Styled {
        self.tiers.get(id.as_str()).map(|tier| tier.name.clone()).unwrap_or_default()
    }

    /// What makes one player's odds differ from the pool's.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many spins, and then how many keys net of refunds, it takes on average to win every reward that can
    /// drop. Pity, milestones and limits are left out.
    pub fn cost_of_collection(&self) -> (f64, f64) {
        let has_duplicates = |id: &RewardId| match &self.bundles {
            Some(bundles) => !bundles.only_unlocks(id).is_empty(),
            None => self.settings.payout != Payout::Item || !self.tokens.contains_key(id),
        };
        let chances =
            self.rewards.iter().enumerate().map(|(index, reward)| (self.pool.probability(index), reward));
        let (once, again): (Vec<_>, Vec<_>) =
            chances.filter(|(chance, _)| *chance > 0.0).partition(|(_, reward)| has_duplicates(&reward.id));
        if self.rules.skip_duplicates && again.is_empty() {
            return (once.len() as f64, once.len() as f64);
        }
        let spins = self.pool.odds().draws_to_collect();
        let duplicates = spins * once.iter().map(|(chance, _)| chance).sum::<f64>() - once.len() as f64;
        (spins, spins - duplicates * f64::from(self.settings.refund.get()))
    }

    /// Its catalogue, if that is a `C`.
    pub fn catalogue<C: Catalogue>(&self) -> Option<&C> {
        (&*self.catalogue as &dyn Any).downcast_ref()
    }

    /// The reward with this id.
    pub fn reward(&self, id: &str) -> Option<&Reward> {
        self.rewards.get(self.pool.index_of(id)?)
    }

    /// The placeholders that describe a reward, such as `%reward_name%` and `%tier%`.
    pub fn describe(&self, id: &str) -> Option<&Values> {
        self.reward_values.get(self.pool.index_of(id)?)
    }

    /// Whether a player has a reward, by unlock or otherwise. A prize counts once it has been revealed.
    pub fn owns(&self, player: Player<'_>, id: &str) -> bool {
        self.reward(id).is_some_and(|reward| standing::owns(player, self, reward))
    }

    /// The placeholders that work anywhere in its menus, such as `%keys%` and `%unlocked_count%`.
    pub fn standing(&self, player: Player<'_>) -> Values {
        standing::values(player, self)
    }

    /// One of its messages, in which `%crate%` is its name.
    pub fn phrase(&self, key: &'static str, values: Values) -> Phrase {
        self.messages.phrase(key, values.with("crate", self.settings.name.clone()))
    }

    /// A reward's name in its tier's colour, or the id itself if there is no such reward.
    pub(crate) fn name_of(&self, id: &str) -> Styled {
        let name = self.pool.index_of(id).and_then(|index| self.reward_names.get(index));
        name.cloned().unwrap_or_else(|| Styled::literal(id))
    }

    /// Whether no load has replaced it.
    pub fn is_current(&self, world: &World) -> bool {
        world.resource::<Crates>().by_id.get(self.id()).is_some_and(|live| std::ptr::eq(&**live, self))
    }

    /// The bare look of the reward at an index of the pool, for a scene.
    pub(crate) fn icon(&self, index: usize) -> Icon {
        let Some((icon, reward)) = self.icons.get(index).zip(self.rewards.get(index)) else {
            return Icon::empty();
        };
        let draw = || {
            let mut picture = Picture::of(&reward.icon, &self.names);
            picture.trim.clone_from(&reward.trim);
            Icon::new(&picture)
        };
        icon.get_or_init(draw).clone()
    }

    /// The tier of the reward at an index of the pool, with its place in the order of priority.
    pub(crate) fn tier(&self, index: usize) -> Option<(usize, &Tier)> {
        self.tiers.ranked(self.pool.tier_of(index)?)
    }

    fn load(spec: &Arc<Spec>, loader: &Loader<'_>) -> Self {
        let (path, context) = (spec.config_path(), loader.context());
        let quiet = keyfall_config::Context { report: Report::default(), ..context.clone() };
        let library = Document::parse(&path, spec.fill_in(DEFAULT_CONFIG).as_bytes(), &quiet);
        let (owner, shipped) = (loader.document(&path), loader.shipped(&path));
        let layers = [owner.root(), shipped.root(), library.root()];

        let mut settings = Settings::read(&layers);
        let tiers = Tiers::read(&settings::section(&layers, "tiers"));

        let messages = loader.messages(&["crates", &spec.messages_name()], &MESSAGE_ALIASES);
        let prices = Prices::read(&layers, &tiers, loader);
        let catalogue = (spec.read)(&Source::new(spec, loader, &tiers, &prices, &messages));
        let rewards = catalogue.rewards();
        let pool = Pool::weighted(
            tiers.weights(),
            rewards.iter().map(|it| (it.id.clone(), it.tier.clone(), it.terms.weight)),
        );
        let rules = rules::read(&layers, &tiers, &rewards);
        if !rules.cooldown.is_zero() {
            settings.max_at_once = 1;
        }
        let broadcast = settings::setting(&layers, "broadcast-tiers").items();
        if settings.enabled && !pool.can_draw() && !context.report.has_errors() {
            owner.root().warn("nothing in this crate can be won, so it will not open; it needs a reward in a tier with a chance");
        }
        let name = Values::new().with("crate", settings.name.clone());
        let key = key_item::read_look(&settings::section(&layers, "key-item"), &messages, name);
        loader.declare_crate(spec.id.clone(), &spec.plugin_name, settings.start_keys, key);
        let tokens = rewards.iter().filter_map(|reward| Some((reward.id.clone(), catalogue.token(reward)?)));

        let stand_in = messages.phrase("crate-stand-in", Values::new()).render();
        Self {
            question: menu(loader, &spec.menu_path("crate"), "amounts", REELS_MAX.into()),
            reels: menu(loader, &spec.menu_path("crate_open"), reels::SECTION, reels::CELLS),
            reward_values: rewards
                .iter()
                .map(|reward| reward_values(spec, &tiers, reward, &stand_in))
                .collect(),
            reward_names: rewards.iter().map(|reward| colored_name(&tiers, reward)).collect(),
            faces: Faces::new(rewards.len()),
            icons: vec![OnceLock::new(); rewards.len()],
            style: Layout::load(loader, &spec.menu_path("spatial/crate"), Style::read),
            preview: loader.menu(preview::MENU),
            bundles: (&*catalogue as &dyn Any).downcast_ref::<Own>().map(|own| own.pays.clone() as _),
            rules: Arc::new(rules),
            broadcast_tiers: broadcast.iter().filter_map(|node| rules::named_tier(node, &tiers)).collect(),
            pool: Arc::new(pool),
            tokens: Arc::new(tokens.collect()),
            legacy_keys: LegacyTag::read_all(&settings::setting(&layers, "legacy-keys"), &spec.plugin_name),
            names: context.names.clone(),
            spec: spec.clone(),
            settings,
            tiers,
            catalogue,
            rewards,
            messages,
        }
    }
}

/// The crates of the plugins, and then the owner's.
pub(crate) fn specs(world: &World, loader: &Loader<'_>) -> Vec<Arc<Spec>> {
    let plugins = &world.resource::<Registered>().0;
    [plugins.clone(), own::find(world, loader, plugins).0].concat()
}

pub(crate) fn load(world: &World, loader: &Loader<'_>) -> Crates {
    for (path, problem) in own::find(world, loader, &world.resource::<Registered>().0).1 {
        loader.context().report.error(&path, problem);
    }
    let load = |spec: Arc<Spec>| (spec.id.clone(), Arc::new(Crate::load(&spec, loader)));
    let by_id = specs(world, loader).into_iter().map(load).collect();
    let crates = Crates { by_id, messages: loader.messages(&["crates"], &MESSAGE_ALIASES) };
    own::check_references(loader, &crates);
    crates
}

/// Reads a menu whose one section the library fills, cell by cell.
fn menu(loader: &Loader<'_>, path: &str, section: &str, cells: usize) -> Menu {
    let (menu, file) = (loader.menu(path), loader.document(path));
    let slots = menu.section(section).map_or(0, |section| section.slots().len());
    if slots != cells && !file.is_broken() {
        let problem = format!(
            "sections.{section} needs {cells} slots and has {slots}; delete the file to get the shipped one"
        );
        file.root().get("sections").get(section).warn(problem);
    }
    menu
}

fn colored_name(tiers: &Tiers, reward: &Reward) -> Styled {
    match tiers.get(reward.tier.as_str()) {
        Some(tier) => reward.name.clone().colored(tier.color),
        None => reward.name.clone(),
    }
}

/// The placeholders that describe a reward, in menus, messages and effects alike.
fn reward_values(spec: &Spec, tiers: &Tiers, reward: &Reward, stand_in: &Styled) -> Values {
    let mut values = Values::new();
    let Some(tier) = tiers.get(reward.tier.as_str()) else { return values };
    let mut description = reward.description.clone();
    if reward.stand_in && !stand_in.is_empty() {
        description.append(Styled::literal(if description.is_empty() { "" } else { "\n" }));
        description.append(stand_in.clone());
    }
    let name = colored_name(tiers, reward);
    for word in ["reward"].into_iter().chain(spec.alias) {
        values.set(word, name.clone());
        values.set(format!("{word}_id"), reward.id.as_str());
        values.set(format!("{word}_name"), name.clone());
        values.set(format!("{word}_material"), reward.icon.as_str());
        values.set(format!("{word}_description"), description.clone());
        values.set(format!("{word}_tier"), tier.name.clone());
        values.set(format!("{word}_tier_id"), reward.tier.as_str());
        values.set(format!("{word}_tier_color"), tier.color);
        values.set(format!("{word}_tier_material"), tier.material.as_str());
    }
    values.with("tier", tier.name.clone())
}
