//! One crate file becomes one of Keyfall's.

use std::collections::HashSet;

use keyfall_config::{Context, Node, quoted};
use keyfall_core::{CrateId, REELS_MAX, RewardId};
use serde_yaml::Mapping;

use super::balances::Data;
use super::commands::Translator;
use super::files::CrateFile;
use super::ids::Ids;
use super::item::Item;
use super::notes::Notes;
use super::output::{File, Settings, TIER, map};
use super::prize::{Prizes, broadcast};
use super::section::Section;
use super::{CanRun, Converted, Odds, odds, text};

/// As many as a Keyfall crate holds.
const PRIZES_MAX: usize = 10_000;
const START_KEYS_MAX: i64 = 100_000;
/// Each prize gets a copy of the crate's own commands and messages.
const SHARED_BYTES_MAX: usize = 4096;
/// Leaves room for a number that tells two alike ids apart.
const ID_CHARS_MAX: usize = 56;

/// The crate, and how many start keys it gives.
pub(crate) fn convert(
    file: &CrateFile,
    id: CrateId,
    ids: &Ids<'_>,
    data: &Data,
    blocks: Vec<String>,
    can_run: &CanRun<'_>,
) -> (Converted, i64) {
    let (root, mut notes) = (Section::new(file.document.root()), Notes::default());
    let (old, cx) = (Section::new(root.take("Crate")), file.document.root().context());
    if ids.is_reserved(&file.name) {
        notes.add(format_args!(
            "Keyfall has its own crate {}, so this one is \"{id}\"",
            quoted(&file.name.to_lowercase())
        ));
    }
    let kind = old.text("CrateType").unwrap_or_default().trim().to_lowercase();
    note_the_price(&old, &kind, &mut notes);
    let mut settings = read_settings(&old, &file.name, blocks, cx, &mut notes);

    let list = old.take("Prizes");
    let (names, entries): (Vec<_>, Vec<_>) = list.entries().into_iter().take(PRIZES_MAX + 1).unzip();
    let (chances, weights) = odds::read(&old, &kind, &entries, &mut notes);
    if entries.len() > PRIZES_MAX {
        list.error(format!("a crate has {PRIZES_MAX} prizes at most"));
    } else if weights.iter().all(|weight| *weight == 0.0) {
        list.error("no prize of this crate can be won; give one a Weight, or move the file away");
    }

    let crate_name = text::plain(&settings.name);
    let translator = Translator {
        ids,
        names: &cx.names,
        era: super::item::era_of(&list),
        crate_name: &crate_name,
        can_run,
    };
    let prizes = read_shared(&old, &list, translator, &mut notes);
    notes.leave_out([root.rest(), old.rest()].concat());

    let (mut items, mut rewards, mut odds, mut taken) =
        (Mapping::new(), Mapping::new(), Vec::new(), HashSet::new());
    let numbers = chances.into_iter().zip(odds::shares(&weights)).zip(weights);
    for ((name, entry), ((old, new), weight)) in names.iter().zip(entries).zip(numbers) {
        notes.about(format_args!("prize {name}"));
        let reward_id = reward_id(name, &mut taken, &mut notes);
        let reward = prizes.convert(entry, weight, data.pulls(&id, name), &mut items, &mut notes);
        rewards.insert(reward_id.as_str().into(), reward.to_yaml());
        odds.push(Odds { reward: reward_id, name: text::plain(&reward.name), old, new });
    }
    notes.about_nothing();
    settings.enabled = !notes.has_losses();
    if !settings.enabled {
        notes.add("the crate is closed; make up for what is NOT PAID, then set crate.enabled to true");
    }

    let (enabled, start_keys, notes) = (settings.enabled, settings.start_keys, notes.into_lines());
    let text = File { settings, items, rewards }.to_text(&notes);
    (Converted { id, source: file.path.clone(), text, enabled, odds, notes }, start_keys)
}

/// In Keyfall one key buys one prize.
fn note_the_price(old: &Section<'_>, kind: &str, notes: &mut Notes) {
    if let Some(keys @ 2..) = old.take("RequiredKeys").integer() {
        notes.add(format_args!("an opening needed {keys} keys, and now needs one"));
    }
    let paid = match kind {
        "cosmic" => old.peek("Crate-Type-Settings").get("Total-Prize-Amount").integer().unwrap_or(4),
        "casino" => 3,
        "quadcrate" => 4,
        _ => 1,
    };
    if paid > 1 {
        notes.add(format_args!(
            "an opening paid {paid} prizes, and now pays one; the odds are those of one prize"
        ));
    }
    if !kind.is_empty() {
        notes.add(format_args!("Keyfall's own opening replaces the {kind} animation"));
    }
}

fn read_settings(
    old: &Section<'_>,
    stem: &str,
    blocks: Vec<String>,
    cx: &Context,
    notes: &mut Notes,
) -> Settings {
    let name = old.text("Name").or_else(|| old.text("CrateName")).and_then(|name| text::name(&name, notes));
    let at_once = old.take("Max-Mass-Open").integer().filter(|most| *most > 0);
    if let Some(most) = at_once.filter(|most| *most > REELS_MAX.into()) {
        notes.add(format_args!("players can open {REELS_MAX} at once, not {most}"));
    }
    if old.peek("Preview").get("Toggle").bool() == Some(false) {
        notes.add("the preview was off; Keyfall always shows the odds");
    }
    let tier = map([("name", "Prize".into()), ("chance", 100.into())]);
    Settings {
        name: name.unwrap_or_else(|| stem.to_owned()),
        enabled: true,
        start_keys: old.take("StartingKeys").integer_in(-1..=START_KEYS_MAX).unwrap_or_default().max(0),
        max_at_once: at_once.map(|most| most.min(REELS_MAX.into())),
        blocks,
        key_item: old.peek("PhysicalKey").exists().then(|| read_key(old, cx, notes)).flatten(),
        tiers: map([(TIER, tier.into())]),
    }
}

fn read_key(old: &Section<'_>, cx: &Context, notes: &mut Notes) -> Option<Mapping> {
    let key = old.section("PhysicalKey");
    let defined = Item::key(&key).define(cx, notes);
    notes.leave_out(key.rest());
    let (_, mut look) =
        defined.inspect_err(|why| notes.add(format_args!("left out PhysicalKey: {why}"))).ok()?;
    // Keyfall's keys glow unless told not to.
    look.entry("glow".into()).or_insert(false.into());
    Some(look)
}

fn read_shared<'a>(
    old: &Section<'_>,
    list: &Node<'a>,
    translator: Translator<'a>,
    notes: &mut Notes,
) -> Prizes<'a> {
    let settings = old.section("Settings");
    let (commands, broadcast) = (old.lines("Prize-Commands"), broadcast(&settings, notes));
    let message = text::message(&old.lines("Prize-Message"), notes);
    notes.leave_out(settings.rest());
    let mut shared = [commands, message, broadcast];
    if shared.iter().flatten().map(|line| line.len() + 1).sum::<usize>() > SHARED_BYTES_MAX {
        list.error(format!(
            "Prize-Commands, Prize-Message and the broadcast are over {SHARED_BYTES_MAX} bytes together"
        ));
        shared = Default::default();
    }
    let [commands, message, broadcast] = shared;
    Prizes { cx: list.context(), translator, commands, message, broadcast }
}

/// The prize's own id if Keyfall allows it, or else the nearest that is free.
fn reward_id(name: &str, taken: &mut HashSet<RewardId>, notes: &mut Notes) -> RewardId {
    if let Some(id) = name.parse().ok().filter(|id: &RewardId| taken.insert(id.clone())) {
        return id;
    }
    let stem: String = name
        .to_lowercase()
        .chars()
        .take(ID_CHARS_MAX)
        .map(|c| if c.is_alphanumeric() { c } else { '-' })
        .collect();
    let numbered = (taken.len() + 1..).map(|number| format!("{stem}-{number}"));
    let mut free = [stem.clone()].into_iter().chain(numbered).filter_map(|id| id.parse::<RewardId>().ok());
    let id = free.find(|id| taken.insert(id.clone())).expect("the numbers never run out");
    notes.add(format_args!("its id is now \"{id}\""));
    id
}
