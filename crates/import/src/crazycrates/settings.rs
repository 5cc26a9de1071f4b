//! What a crate's file says about opening it: the cost, the number of prizes, rerolls and looks.

use keyfall_config::{Context, quoted};
use serde_yaml::Mapping;

use super::item::Item;
use super::section::Section;
use super::text;
use crate::crates::model::{Cost, Crate, Opening};
use crate::crates::notes::Notes;

const START_KEYS_MAX: i64 = 100_000;
/// As many as Keyfall allows.
const REROLLS_MAX: i64 = 100;
/// The types that never offer a reroll, whatever their file says.
const WITHOUT_REROLLS: [&str; 4] = ["cosmic", "casino", "quadcrate", "war"];

/// `kind` is the `CrateType` in lower case.
pub(crate) fn read(old: &Section<'_>, kind: &str, stem: &str, cx: &Context, notes: &mut Notes) -> Crate {
    // Where a file has both, `Name` only names its button in the menu, and is often still the example's.
    let name = old.text("CrateName").or_else(|| old.text("Name")).and_then(|name| text::name(&name, notes));
    if old.peek("Preview").get("Toggle").bool() == Some(false) {
        notes.add("the preview was off; Keyfall always shows the odds");
    }
    Crate {
        name: name.unwrap_or_else(|| stem.to_owned()),
        start_keys: old.take("StartingKeys").integer_in(-1..=START_KEYS_MAX).unwrap_or_default().max(0),
        draws: match kind {
            "cosmic" => old.peek("Crate-Type-Settings").get("Total-Prize-Amount").integer().or(Some(4)),
            "casino" => Some(3),
            "quadcrate" => Some(4),
            _ => None,
        },
        opening: opening(kind, notes),
        max_at_once: old.take("Max-Mass-Open").integer().filter(|most| *most > 0),
        hologram: hologram(&old.section("Hologram"), notes),
        key_item: old.peek("PhysicalKey").exists().then(|| key_item(old, cx, notes)).flatten(),
        ..Crate::default()
    }
}

/// `is_taken` is `use-required-keys`, if the plugin's `config.yml` is at hand.
pub(crate) fn cost(old: &Section<'_>, is_taken: Option<bool>, notes: &mut Notes) -> Option<Cost> {
    let keys = old.take("RequiredKeys").integer().filter(|keys| *keys > 1)?;
    match is_taken {
        Some(true) => {}
        Some(false) => {
            notes.add(format_args!(
                "a player had to hold {keys} keys, but use-required-keys was off, so an opening still costs one"
            ));
            return None;
        }
        None => notes.ask(format_args!(
            "an opening costs its {keys} RequiredKeys; if use-required-keys was off in config.yml, remove crate.cost"
        )),
    }
    Some(Cost { keys, money: None })
}

pub(crate) fn rerolls(rewards: &Section<'_>, kind: &str, notes: &mut Notes) -> Option<i64> {
    if rewards.take("Re-Roll-Spin").bool() != Some(true) || WITHOUT_REROLLS.contains(&kind) {
        return None;
    }
    let permission = rewards.take("Permission");
    let cap = permission.get("Max-Cap").integer().unwrap_or(20);
    if permission.get("Toggle").bool() == Some(true) && cap > 0 {
        let cap = cap.min(REROLLS_MAX);
        notes
            .ask(format_args!("rerolls needed a permission; now everyone has {cap}, so check crate.rerolls"));
        return Some(cap);
    }
    notes.add(format_args!("rerolls had no limit; now an opening has {REROLLS_MAX}"));
    Some(REROLLS_MAX)
}

fn opening(kind: &str, notes: &mut Notes) -> Option<Opening> {
    let (opening, in_words) = match kind {
        "" => return None,
        "csgo" => (Opening::Strip, "strip"),
        "cosmic" | "war" => (Opening::Cards, "cards"),
        "quadcrate" | "quickcrate" | "firecracker" => (Opening::Spatial, "3D scene"),
        "casino" | "crateonthego" | "roulette" | "wheel" | "wonder" => (Opening::Inventory, "reels"),
        _ => {
            notes.ask(format_args!(
                "{} is no CrateType that is known; an opening pays one prize",
                quoted(kind)
            ));
            return None;
        }
    };
    notes.add(format_args!("the {kind} animation becomes Keyfall's {in_words}"));
    Some(opening)
}

fn hologram(old: &Section<'_>, notes: &mut Notes) -> Vec<String> {
    if old.take("Toggle").bool() != Some(true) {
        return Vec::new();
    }
    let lines = text::message(&old.lines("Message"), notes);
    notes.leave_out(old.rest());
    lines
}

fn key_item(old: &Section<'_>, cx: &Context, notes: &mut Notes) -> Option<Mapping> {
    let key = old.section("PhysicalKey");
    let defined = Item::key(&key).define(cx, notes);
    notes.leave_out(key.rest());
    let (_, mut look) =
        defined.inspect_err(|why| notes.add(format_args!("left out PhysicalKey: {why}"))).ok()?;
    // Keyfall's keys glow unless told not to.
    look.entry("glow".into()).or_insert(false.into());
    Some(look)
}
