//! The crates of a server, as the last successful load found them.

mod files;
mod load;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use keyfall_config::{Menu, Names, Row, Styled, Values};
use keyfall_core::{CrateId, Pool, RewardId, Rules, TierId};
use keyfall_host::Icon;
use keyfall_host::files::{Messages, Phrase};
use keyfall_host::players::Player;
use keyfall_store::Awards;
use valence::prelude::*;

pub use self::files::CrateFiles;
pub(crate) use self::load::{check, load, specs};
use crate::catalogue::{Catalogue, Reward};
use crate::declared::Finder;
use crate::key_item::LegacyTag;
use crate::own::Own;
use crate::plugin::Spec;
use crate::settings::Settings;
use crate::show::Look;
use crate::standing;
use crate::tiers::{Tier, Tiers};

#[derive(Resource, Clone, Default)]
pub(crate) struct Registered {
    pub(crate) plugins: Vec<Arc<Spec>>,
    pub(crate) finders: Vec<Finder>,
}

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
    pub(crate) look: Look,
    pub(crate) catalogue: Arc<dyn Catalogue>,
    /// In the pool's order, as are the three lists below.
    pub(crate) rewards: Vec<Reward>,
    pub(crate) reward_values: Vec<Values>,
    reward_names: Vec<Styled>,
    icons: Vec<OnceLock<Icon>>,
    stand_in_note: Styled,
    pub(crate) owned_otherwise: standing::OwnedOtherwise,
    tiers: Tiers,
    pub(crate) pool: Arc<Pool>,
    pub(crate) awards: Arc<dyn Awards>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) broadcast_tiers: Vec<TierId>,
    pub(crate) legacy_keys: Vec<LegacyTag>,
    pub(crate) question: Menu,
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
    #[doc(hidden)]
    pub fn plugin_name(&self) -> &str {
        &self.spec.plugin_name
    }

    /// Its rewards and their odds. Every opening draws from this very pool.
    #[doc(hidden)]
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// Its name, as players read it.
    pub fn name(&self) -> &Styled {
        &self.settings.name
    }

    /// Whether any of its rewards is of this tier.
    pub fn has_tier(&self, id: &TierId) -> bool {
        self.rewards.iter().any(|reward| reward.tier == *id)
    }

    /// The name of one of its tiers, in that tier's colour.
    #[doc(hidden)]
    pub fn tier_name(&self, id: &TierId) -> Styled {
        self.tiers.get(id.as_str()).map(|tier| tier.name.clone()).unwrap_or_default()
    }

    /// What makes one player's odds differ from the pool's.
    #[doc(hidden)]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many spins, and then how many keys net of refunds, it takes on average to win every reward that can
    /// drop. Pity, milestones and limits are left out.
    #[doc(hidden)]
    pub fn cost_of_collection(&self) -> (f64, f64) {
        let chances =
            self.rewards.iter().enumerate().map(|(index, reward)| (self.pool.probability(index), reward));
        let (once, again): (Vec<_>, Vec<_>) = chances
            .filter(|(chance, _)| *chance > 0.0)
            .partition(|(_, reward)| self.has_duplicates(&reward.id));
        let price = f64::from(self.rules.cost.keys.get());
        let is_one_each = self.rules.skip_duplicates && again.is_empty();
        let spins = if is_one_each { once.len() as f64 } else { self.pool.odds().draws_to_collect() };
        if is_one_each || self.rules.extra_prizes > 0 {
            // Neither refunds a key.
            let spins = (spins / self.rules.prizes() as f64).ceil();
            return (spins, spins * price);
        }
        let duplicates = spins * once.iter().map(|(chance, _)| chance).sum::<f64>() - once.len() as f64;
        (spins, spins * price - duplicates * f64::from(self.settings.refund.get()))
    }

    /// Whether winning a reward a second time is a duplicate.
    pub(crate) fn has_duplicates(&self, id: &RewardId) -> bool {
        self.awards.award(id).has_duplicates()
    }

    /// Whether a player can have this reward as an unlock, as they can any of a crate that is not an owner's.
    pub fn is_unlock(&self, id: &RewardId) -> bool {
        self.catalogue::<Own>().is_none() && self.reward(id.as_str()).is_some()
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

    /// What a player reads below a reward that is too new for their game.
    pub fn stand_in_note(&self) -> Styled {
        self.stand_in_note.clone()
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
    pub fn name_of(&self, id: &str) -> Styled {
        let name = self.pool.index_of(id).and_then(|index| self.reward_names.get(index));
        name.cloned().unwrap_or_else(|| Styled::literal(id))
    }

    /// Whether no load has replaced it.
    pub fn is_current(&self, world: &World) -> bool {
        world.resource::<Crates>().by_id.get(self.id()).is_some_and(|live| std::ptr::eq(&**live, self))
    }

    /// The look of the reward at an index of the pool, for a scene.
    pub(crate) fn icon(&self, index: usize) -> Icon {
        let Some((icon, reward)) = self.icons.get(index).zip(self.rewards.get(index)) else {
            return Icon::empty();
        };
        icon.get_or_init(|| Icon::new(&reward.picture())).clone()
    }

    /// A menu's row for the reward at an index of the pool. `more` overrides the reward's own placeholders.
    /// A template whose material is `%reward_material%` takes the reward's whole look.
    pub(crate) fn row(&self, template: &'static str, index: usize, more: &Values) -> Row {
        let mut values = self.reward_values.get(index).cloned().unwrap_or_default();
        values.extend(more);
        Row::new(template, values)
    }

    /// The tier of the reward at an index of the pool, with its place in the order of priority.
    pub(crate) fn tier(&self, index: usize) -> Option<(usize, &Tier)> {
        self.tiers.ranked(self.pool.tier_of(index)?)
    }
}
