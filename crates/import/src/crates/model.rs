//! An old crate as its reader found it, in no plugin's words.

use keyfall_core::{CrateId, Money};
use serde::Serialize;
use serde_yaml::Mapping;

use super::notes::Notes;

/// A number that is past Keyfall's limit is given as it was. The writer holds it within, and says so.
#[derive(Default)]
pub(crate) struct Crate {
    /// The path of its file.
    pub(crate) source: String,
    pub(crate) name: String,
    pub(crate) start_keys: i64,
    /// `None` is one key.
    pub(crate) cost: Option<Cost>,
    /// How many independent draws one opening paid, if more than one.
    pub(crate) draws: Option<i64>,
    pub(crate) rerolls: Option<i64>,
    pub(crate) max_at_once: Option<i64>,
    pub(crate) cooldown_seconds: Option<u64>,
    pub(crate) opening: Option<Opening>,
    pub(crate) milestones: Vec<Milestone>,
    /// From [`blocks::place`](super::blocks::place).
    pub(crate) blocks: Vec<[i32; 3]>,
    /// The lines above its blocks, with no placeholders but `%crate%`, `%keys%` and `%player%`.
    pub(crate) hologram: Vec<String>,
    pub(crate) key_item: Option<Mapping>,
    pub(crate) legacy_keys: Vec<String>,
    /// Without any, all prizes share one.
    pub(crate) tiers: Vec<Tier>,
    /// The definitions that `item:<id>` names.
    pub(crate) items: Mapping,
    pub(crate) prizes: Vec<Prize>,
    /// A loss among them closes the crate.
    pub(crate) notes: Notes,
}

#[derive(Serialize)]
pub(crate) struct Cost {
    pub(crate) keys: i64,
    /// An amount of the hub's coins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) money: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Opening {
    Inventory,
    Cards,
    Strip,
    Spatial,
}

pub(crate) struct Milestone {
    pub(crate) openings: u64,
    pub(crate) repeats: bool,
    /// A [`Prize::id`].
    pub(crate) prize: String,
}

pub(crate) struct Tier {
    /// One that Keyfall allows.
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) weight: f64,
}

#[derive(Default)]
pub(crate) struct Prize {
    /// As the old file has it.
    pub(crate) id: String,
    pub(crate) name: String,
    /// A material, a head or `item:<id>`.
    pub(crate) icon: String,
    pub(crate) icon_amount: Option<u32>,
    pub(crate) description: Vec<String>,
    /// An index into [`Crate::tiers`].
    pub(crate) tier: usize,
    /// Its share of its tier.
    pub(crate) weight: f64,
    /// Its chance in one draw of the old plugin, from 0 to 1.
    pub(crate) old_chance: f64,
    pub(crate) payouts: Vec<Payout>,
    pub(crate) message: Vec<String>,
    pub(crate) player_limit: Option<i64>,
    /// What is left of it.
    pub(crate) server_limit: Option<i64>,
    pub(crate) barred_by: Vec<String>,
    /// The [`Prize::id`] that is paid to a player who cannot have this one.
    pub(crate) alternative: Option<String>,
}

#[derive(Clone)]
pub(crate) enum Payout {
    /// A line of a reward's `items`, such as `DIAMOND 3` or `item:sword-1 1`.
    Item(String),
    Money(Money),
    Keys {
        of: CrateId,
        count: u32,
    },
    KeyItems {
        of: CrateId,
        count: u32,
    },
    /// Words for everyone on the hub.
    Broadcast(String),
    /// A console command of the old server, with `%player%` for the winner. The writer knows those that give items
    /// or money. A reader turns its own plugin's into the other kinds.
    Command(String),
    /// One of Keyfall's own commands.
    HubCommand(String),
}
