//! What every importer of crates shares.
//!
//! A plugin's reader gives its crates their ids with `Ids`, describes each as a `model::Crate`, and hands it to
//! `Writer::write`. That decides where each prize is paid, closes what cannot be, and gives Keyfall's files.

pub(crate) mod blocks;
pub(crate) mod commands;
pub(crate) mod ids;
pub(crate) mod model;
pub(crate) mod notes;
pub(crate) mod output;
mod reward;
mod sendable;
mod writer;

use std::collections::HashSet;
use std::sync::Arc;

use keyfall_config::{Names, Picture};
use keyfall_core::{CrateId, Keys, PlayerName, RewardId};
use uuid::Uuid;

pub(crate) use self::ids::Ids;
pub(crate) use self::writer::Writer;

/// As many as a server loads.
pub(crate) const CRATES_MAX: usize = 256;

/// The server that takes the crates.
#[derive(Clone, Default)]
pub struct Server {
    /// The game's items.
    pub names: Arc<Names>,
    /// Every crate.
    pub crates: HashSet<CrateId>,
    /// The ids that its own software uses. An imported crate of such a name gets `-imported` after it.
    pub reserved: HashSet<CrateId>,
    /// The crates whose keys an earlier import brought, with or without a file.
    pub stored: HashSet<CrateId>,
    /// The other server that pays items, money and commands.
    pub target: Option<String>,
    /// Asks that server about an item.
    pub can_give: Option<Arc<CanGive>>,
}

/// Refuses an item that could not be sent to the target, with the reason.
pub type CanGive = dyn Fn(&Picture) -> Result<(), String> + Send + Sync;

/// Refuses a command, with the reason.
pub type CanRun<'a> = dyn Fn(&str) -> Result<(), String> + 'a;

/// Everything that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The plugin's name. In lower case it marks each imported balance, so it must never change.
    pub plugin: &'static str,
    /// The crates, in the order of their paths.
    pub crates: Vec<Converted>,
    /// The keys of those crates: one entry for each owner and crate.
    pub balances: Vec<Balance>,
    /// What needs the owner's hand, apart from what each crate lists.
    pub to_do: Vec<String>,
    /// What was left out or changed, apart from what each crate lists.
    pub notes: Vec<String>,
}

/// One crate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// Its id in Keyfall.
    pub id: CrateId,
    /// The path of the file that it came from.
    pub source: String,
    /// The contents of `config/crates/<id>.yml`.
    pub text: String,
    /// The contents of `messages/<language>/crates/<id>.yml`, if it had a hologram.
    pub messages: Option<String>,
    /// The file as it was converted, if that would not load and `text` only stands in for it.
    pub rejected: Option<String>,
    /// False if a prize lost something that it paid. The file then keeps the crate closed.
    pub enabled: bool,
    /// Every prize, in file order.
    pub odds: Vec<Odds>,
    /// What needs the owner's hand, one line each.
    pub to_do: Vec<String>,
    /// What was left out or changed, one line each. It begins with the lines of `to_do`.
    pub notes: Vec<String>,
}

impl Converted {
    /// Puts a closed crate in the place of one whose file has `errors`, so that its keys, and the prizes that
    /// name it, still have a crate.
    pub fn set_aside(&mut self, errors: &[String]) {
        let id = &self.id;
        let advice = format!("the crate is closed; mend {id}.yml.rejected, then rename it to {id}.yml");
        let errors = errors.iter().map(|error| notes::one_line(&format!("its file would not load: {error}")));
        let lines: Vec<_> = errors.chain([advice.clone()]).collect();
        self.to_do.splice(..0, lines.clone());
        self.notes.splice(..0, lines);
        let stand_in = output::stand_in(&self.text, &advice);
        self.rejected = Some(std::mem::replace(&mut self.text, stand_in));
        self.enabled = false;
    }
}

/// The chance of one prize in one draw, from 0 to 1, for a player whom no limit or permission holds back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The prize's id in Keyfall.
    pub reward: RewardId,
    /// Its name, without markup.
    pub name: String,
    /// What the old plugin paid.
    pub old: f64,
    /// What the new file pays.
    pub new: f64,
}

/// Whose keys they are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// An account.
    Uuid(Uuid),
    /// Whoever has this name, which is in lower case.
    Name(PlayerName),
}

/// What one owner has of one crate. With no keys at all, it says that they have had the crate's start keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balance {
    /// Whose.
    pub owner: Owner,
    /// Of which crate.
    pub crate_id: CrateId,
    /// Virtual keys.
    pub keys: Keys,
    /// Physical keys that the plugin still owed, up to 100,000.
    pub key_items: u32,
}
