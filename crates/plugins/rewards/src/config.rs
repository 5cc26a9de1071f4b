//! `config/rewards.yml`.

use keyfall_config::{Location, suggest};
use keyfall_host::files::{Loader, Messages};
use keyfall_host::loot::Reader;
use keyfall_host::money::Currencies;
use keyfall_keycrate::Crates;
use valence::prelude::*;

use crate::daily::Daily;
use crate::discord::Discord;
use crate::key_shop::KeyShop;
use crate::reward::{Source, find_crate};
use crate::top::Top;
use crate::votes::Votes;

pub(crate) const PATH: &str = "config/rewards.yml";
/// The keys in which a slip is an error.
const GUARDED: &[&str] = &[
    "daily.*",
    "votes.*",
    "party.*",
    "streaks.*",
    "key-shop.*",
    "keys.*",
    "days.*",
    "welcome.*",
    "days",
    "money",
    "keys",
    "items",
    "commands",
    "price",
    "amount",
    "currency",
    "material",
    "enchantments",
];
/// The crates that the shipped file names. An owner may turn any of them off without editing it.
const SHIPPED_CRATES: [&str; 4] = ["emotes", "armortrims", "charms", "vote"];

#[derive(Resource)]
pub(crate) struct Config {
    pub(crate) daily: Daily,
    pub(crate) votes: Votes,
    pub(crate) key_shop: KeyShop,
    pub(crate) top: Top,
    pub(crate) discord: Discord,
    pub(crate) messages: Messages,
    crates: Vec<(String, Location)>,
}

impl Config {
    pub(crate) fn load(loader: &Loader<'_>) -> Self {
        let file = loader.document(PATH);
        file.guard(GUARDED);
        let root = file.root();
        let (tables, currencies) = (Reader::new(loader, &root), Currencies::read(loader));
        let mut source = Source { tables, currencies, crates: Vec::new() };
        Self {
            daily: Daily::read(&root.get("daily"), &mut source, loader),
            votes: Votes::read(&root.get("votes"), &mut source),
            key_shop: KeyShop::read(&root.get("key-shop"), &mut source, loader),
            top: Top::read(&root.get("top"), loader),
            discord: Discord::read(&root.get("discord"), loader),
            messages: loader.messages(&["rewards"], &[]),
            crates: source.crates,
        }
    }
}

pub(crate) fn check_crates(world: &World, _: &Loader<'_>) {
    for (id, place) in &world.resource::<Config>().crates {
        if find_crate(world, id).is_none() && !SHIPPED_CRATES.contains(&id.as_str()) {
            let known = world.get_resource::<Crates>().into_iter().flat_map(Crates::iter);
            place.error(format!("no crate {id:?}{}", suggest(id, known.map(|it| it.id().as_str()))));
        }
    }
}
