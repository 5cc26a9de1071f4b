//! The files under `openings/`. They decide how many prizes a key pays, and from which rarities.

use std::collections::BTreeSet;

use keyfall_config::{Node, parse_number};

use super::lines;

/// What one opening draws.
pub(super) struct Draws {
    pub(super) count: usize,
    /// In lower case. `None` for all.
    pub(super) rarities: Option<BTreeSet<String>>,
    /// Whether the player turns over hidden prizes, and not a row that passes.
    pub(super) is_picked: bool,
}

/// One run of rewards through some of the window's slots.
struct Spinner {
    wins: usize,
    rarities: Option<BTreeSet<String>>,
    /// The percentage of openings in which it runs.
    chance: f64,
}

/// Reads an opening in a window, of any version. An error says why Keyfall cannot pay the same.
pub(super) fn read(root: &Node<'_>) -> Result<Draws, String> {
    let settings = root.get("Settings");
    let winning = slots(&settings.get("WinSlots").string().unwrap_or_default());
    let mut spinners = [launched(root, &winning), scripted(root, &winning), of_version_5_0(root)]
        .into_iter()
        .flatten()
        .filter(|spinner| spinner.wins > 0 && spinner.chance > 0.0)
        .collect::<Vec<_>>();
    if spinners.iter().any(|spinner| spinner.chance < 100.0) {
        return Err("pays some of its prizes only by chance".to_owned());
    }
    let count = spinners.iter().map(|spinner| spinner.wins).sum();
    let last = spinners.pop().ok_or("has no reward in a winning slot")?;
    if spinners.iter().any(|spinner| spinner.rarities != last.rarities) {
        return Err("draws its prizes from different rarities".to_owned());
    }
    let is_picked = settings.get("Mode").string().is_some_and(|mode| mode.eq_ignore_ascii_case("selection"));
    Ok(Draws { count, rarities: last.rarities, is_picked })
}

/// From 6.0.
fn launched(root: &Node<'_>, winning: &[String]) -> Vec<Spinner> {
    let runs = root.get("Settings").get("RunOnLaunch").get("REWARD").entries();
    let spinner = |(_, run): (String, Node<'_>)| {
        let provider = root.get("Spinners").get("REWARD").get(&run.get("SpinnerId").string()?);
        let wins = wins(&run.get("Slots").string()?, winning, root);
        provider.exists().then(|| Spinner { wins, rarities: rarities(&provider), chance: 100.0 })
    };
    runs.into_iter().filter_map(spinner).collect()
}

/// 5.2 and 5.3, with lines like `[run_reward] id:"default" slots:"13" chance:"100.0"`.
fn scripted(root: &Node<'_>, winning: &[String]) -> Vec<Spinner> {
    let script = root.get("Settings").get("ScriptRunner");
    let spinner = |line: &String| {
        let line = line.trim().strip_prefix("[run_reward]")?;
        let value = |name: &str| Some(line.split_once(&format!(" {name}:\""))?.1.split_once('"')?.0);
        let provider = root.get("Rewards").get(value("id")?);
        let chance = value("chance").and_then(parse_number).unwrap_or(100.0);
        let wins = wins(value("slots")?, winning, root);
        provider.exists().then(|| Spinner { wins, rarities: rarities(&provider), chance })
    };
    [lines(&script.get("OnOpen")), lines(&script.get("OnStart"))]
        .concat()
        .iter()
        .filter_map(spinner)
        .collect()
}

fn of_version_5_0(root: &Node<'_>) -> Vec<Spinner> {
    let spinner = |(_, slider): (String, Node<'_>)| {
        let wins = slots(&slider.get("Win_Slots").string()?).len();
        Some(Spinner { wins, rarities: None, chance: slider.get("Start_Chance").number().unwrap_or(0.0) })
    };
    root.get("Rewards").entries().into_iter().filter_map(spinner).collect()
}

fn slots(list: &str) -> Vec<String> {
    list.split(',')
        .map(str::trim)
        .filter(|slot| !slot.is_empty() && *slot != "-1")
        .map(str::to_owned)
        .collect()
}

/// A slot that the player picked always wins.
fn wins(list: &str, winning: &[String], root: &Node<'_>) -> usize {
    let picked = root.get("Settings").get("Selection").get("Amount").integer();
    let wins_at = |slot: &String| match slot.as_str() {
        "%selected_slots%" => picked.and_then(|amount| u8::try_from(amount).ok()).unwrap_or(1).into(),
        _ => usize::from(winning.contains(slot) || slot.starts_with("%selected_slot_")),
    };
    slots(list).iter().map(wins_at).sum()
}

fn rarities(provider: &Node<'_>) -> Option<BTreeSet<String>> {
    let listed = provider.get("Rarities");
    let ids: BTreeSet<_> = lines(&listed).iter().map(|id| id.to_lowercase()).collect();
    (listed.exists() && !ids.contains("*")).then_some(ids)
}
