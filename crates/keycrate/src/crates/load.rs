//! Reads every crate from the server folder.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use keyfall_config::{Document, Node, Report, Styled, Value, Values};
use keyfall_core::Tokens;
use keyfall_core::{Payout, Pool, REELS_MAX};
use keyfall_host::files::Loader;
use keyfall_store::Awards;
use valence::prelude::*;

use super::{Crate, Crates, Registered};
use crate::catalogue::{Reward, Source};
use crate::key_item::{self, LegacyTag};
use crate::own::{self, Own};
use crate::plugin::{DEFAULT_CONFIG, Spec};
use crate::settings::{self, Settings};
use crate::shop::Prices;
use crate::show::{Look, OpeningFiles, Openings};
use crate::tiers::Tiers;
use crate::{declared, preview, prizes, rules};

/// Where the nested layout of messages names one differently from the flat layout.
const MESSAGE_ALIASES: [(&str, &str); 2] =
    [("crate-keys-received", "given-key"), ("crate-rewards-claimed", "rewards-claimed")];

impl Crate {
    /// Loads the crate with this id and no other, for a [trial](keyfall_host::files::Trial). It does not look for
    /// declared crates, since that would run every script.
    pub fn load_alone(world: &World, loader: &Loader<'_>, id: &str) -> Option<Self> {
        world.get_resource::<Registered>()?;
        let spec = written_specs(world, loader).into_iter().find(|spec| spec.id.as_str() == id)?;
        Some(Self::load(&spec, loader, world.resource()))
    }

    fn load(spec: &Arc<Spec>, loader: &Loader<'_>, openings: &Openings) -> Self {
        let (path, context) = (spec.config_path(), loader.context());
        let quiet = keyfall_config::Context { report: Report::default(), ..context.clone() };
        let library = Document::parse(&path, spec.fill_in(DEFAULT_CONFIG).as_bytes(), &quiet);
        let (owner, shipped) = (loader.document(&path), loader.shipped(&path));
        owner.guard(settings::GUARDED);
        // An owner's crate is all theirs: a rule that they delete from the shipped one must not come back.
        let layers = [&*owner, if spec.own_file.is_some() { &library } else { &shipped }, &library]
            .map(Document::root);

        let mut settings = Settings::read(&layers, loader);
        let tiers = Tiers::read(&layers);

        let messages = loader.messages(&["crates", &spec.messages_name()], &MESSAGE_ALIASES);
        let prices = Prices::read(&layers, &tiers, loader);
        let catalogue = (spec.read)(&Source::new(spec, loader, &tiers, &prices, &messages));
        let rewards = catalogue.rewards();
        let pool = Pool::weighted(
            tiers.weights(),
            rewards.iter().map(|it| (it.id.clone(), it.tier.clone(), it.terms.weight)),
        );
        let rules = rules::read(&layers, &tiers, &rewards, loader);
        settings.fit_to(&rules, &layers[0]);
        let broadcast = settings::setting(&layers, "broadcast-tiers").items();
        if settings.enabled && !pool.can_draw() && !context.report.has_errors() {
            owner.root().warn("nothing in this crate can be won, so it will not open; it needs a reward in a tier with a chance");
        }
        let name = Values::new().with("crate", settings.name.clone());
        let key = key_item::read_look(&settings::section(&layers, "key-item"), &messages, name);
        loader.declare_crate(spec.id.clone(), &spec.plugin_name, settings.start_keys, key);
        let tokens = rewards.iter().filter_map(|reward| Some((reward.id.clone(), catalogue.token(reward)?)));
        let awards: Arc<dyn Awards> = match (&*catalogue as &dyn Any).downcast_ref::<Own>() {
            Some(own) => own.pays.clone(),
            None => Arc::new(Tokens { payout: settings.payout, items: tokens.collect() }),
        };

        let files = OpeningFiles { spec, loader, rewards: rewards.len() };
        let question = spec.menus[0];
        let question = files.menu_over(question, &spec.menu_path(question), &[("amounts", REELS_MAX.into())]);
        Self {
            reward_values: rewards.iter().map(|reward| reward_values(spec, &tiers, reward)).collect(),
            stand_in_note: messages.phrase("crate-stand-in", Values::new()).render(),
            reward_names: rewards.iter().map(|reward| colored_name(&tiers, reward)).collect(),
            owned_otherwise: Default::default(),
            icons: vec![OnceLock::new(); rewards.len()],
            preview: files.menu_over("preview", preview::MENU, &[]),
            rules: Arc::new(rules),
            broadcast_tiers: broadcast.iter().filter_map(|node| tiers.announced(node)).collect(),
            pool: Arc::new(pool),
            awards,
            legacy_keys: LegacyTag::read_all(&settings::setting(&layers, "legacy-keys"), &spec.plugin_name),
            names: context.names.clone(),
            spec: spec.clone(),
            question,
            settings,
            look: Look::read(&layers, &tiers, &rewards, openings, &files),
            tiers,
            catalogue,
            rewards,
            messages,
        }
    }

    /// Owners copy whole `crate:` sections from one crate to the next, so a default is let be.
    fn warn_of_idle_settings(&self, written: &Node<'_>) {
        if self.catalogue::<Own>().is_some() && self.settings.payout != Payout::Unlock {
            written.get("reward").skip("is for a plugin's crate (here each reward says what it pays)");
        }
        if self.rewards.is_empty() || self.rewards.iter().any(|reward| self.has_duplicates(&reward.id)) {
            return;
        }
        let reason = "has no effect in a crate whose every reward can be won again";
        if self.settings.refund.get() > 1 {
            written.get("duplicate-refund").skip(reason);
        }
        if self.rules.skip_duplicates {
            written.get("duplicates").skip(reason);
        }
    }
}

/// Waits for the second half of a load, since only then is it known whether a reward's command just unlocks.
pub(crate) fn check(world: &World, loader: &Loader<'_>) {
    for of in world.resource::<Crates>().iter() {
        let file = loader.document(&of.spec.config_path());
        of.warn_of_idle_settings(&file.root().get("crate"));
        prizes::check_duplicates(of, &file.root());
    }
}

/// The crates of the plugins, and then the owner's.
fn written_specs(world: &World, loader: &Loader<'_>) -> Vec<Arc<Spec>> {
    let plugins = &world.resource::<Registered>().plugins;
    [plugins.clone(), own::find(world, loader, plugins)].concat()
}

/// The crates that are written in files, and then those that are declared.
pub(crate) fn specs(world: &World, loader: &Loader<'_>) -> Vec<Arc<Spec>> {
    let mut specs = written_specs(world, loader);
    declared::add_to(&mut specs, world, loader);
    specs
}

pub(crate) fn load(world: &World, loader: &Loader<'_>) -> Crates {
    let load = |spec: Arc<Spec>| (spec.id.clone(), Arc::new(Crate::load(&spec, loader, world.resource())));
    let by_id = specs(world, loader).into_iter().map(load).collect();
    let crates = Crates { by_id, messages: loader.messages(&["crates"], &MESSAGE_ALIASES) };
    own::check_references(loader, &crates);
    crates
}

fn colored_name(tiers: &Tiers, reward: &Reward) -> Styled {
    match tiers.get(reward.tier.as_str()) {
        Some(tier) => reward.name.clone().colored(tier.color),
        None => reward.name.clone(),
    }
}

/// The placeholders that describe a reward, in menus, messages and effects alike.
fn reward_values(spec: &Spec, tiers: &Tiers, reward: &Reward) -> Values {
    let mut values = Values::new();
    let Some(tier) = tiers.get(reward.tier.as_str()) else { return values };
    let name = colored_name(tiers, reward);
    let look = Value::item(&reward.icon, reward.picture());
    for word in ["reward"].into_iter().chain(spec.alias) {
        values.set(word, name.clone());
        values.set(format!("{word}_id"), reward.id.as_str());
        values.set(format!("{word}_name"), name.clone());
        values.set(format!("{word}_material"), look.clone());
        values.set(format!("{word}_description"), reward.description.clone());
        values.set(format!("{word}_tier"), tier.name.clone());
        values.set(format!("{word}_tier_id"), reward.tier.as_str());
        values.set(format!("{word}_tier_color"), tier.color);
        values.set(format!("{word}_tier_material"), tier.material.as_str());
    }
    let (pattern, material) = reward.trim.clone().unwrap_or_default();
    values
        .with("tier", tier.name.clone())
        .with("icon_trim_pattern", pattern)
        .with("icon_trim_material", material)
}
