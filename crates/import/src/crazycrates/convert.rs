//! One crate file becomes one of Keyfall's.

use keyfall_config::{Context, Node};
use keyfall_core::CrateId;
use serde_yaml::Mapping;

use super::balances::Data;
use super::commands::Translator;
use super::files::CrateFile;
use super::item::Item;
use super::prize::{Prizes, broadcast};
use super::section::Section;
use super::{odds, text};
use crate::crates::Ids;
use crate::crates::model::{Cost, Crate, Opening, Prize};
use crate::crates::notes::Notes;

/// As many as a Keyfall crate holds.
const PRIZES_MAX: usize = 10_000;
const START_KEYS_MAX: i64 = 100_000;
/// Each prize gets a copy of the crate's own commands and messages.
const SHARED_BYTES_MAX: usize = 4096;

pub(crate) fn read(file: &CrateFile, id: &CrateId, ids: &Ids<'_>, data: &Data) -> Crate {
    let (root, mut notes) = (Section::new(file.document.root()), Notes::default());
    let (old, cx) = (Section::new(root.take("Crate")), file.document.root().context());
    ids.explain(&file.name, &mut notes);
    let kind = old.text("CrateType").unwrap_or_default().trim().to_lowercase();
    let mut new = read_settings(&old, &kind, &file.name, cx, &mut notes);

    let list = old.take("Prizes");
    let (names, entries): (Vec<_>, Vec<_>) = list.entries().into_iter().take(PRIZES_MAX + 1).unzip();
    let (chances, weights) = odds::read(&old, &kind, &entries, &mut notes);
    if entries.len() > PRIZES_MAX {
        list.error(format!("a crate has {PRIZES_MAX} prizes at most"));
    } else if weights.iter().all(|weight| *weight == 0.0) {
        list.error("no prize of this crate can be won; give one a Weight, or move the file away");
    }

    let crate_name = text::plain(&new.name);
    let translator = Translator { ids, file_name: &file.name, crate_name: &crate_name };
    let prizes = read_shared(&old, &list, translator, &mut notes);
    notes.leave_out([root.rest(), old.rest()].concat());

    for ((name, entry), (old_chance, weight)) in
        names.into_iter().zip(entries).zip(chances.into_iter().zip(weights))
    {
        notes.about(format_args!("prize {name}"));
        let prize = prizes.convert(entry, weight, data.pulls(id, &name), &mut new.items, &mut notes);
        new.prizes.push(Prize { id: name, old_chance, ..prize });
    }
    Crate { source: file.path.clone(), notes, ..new }
}

fn read_settings(old: &Section<'_>, kind: &str, stem: &str, cx: &Context, notes: &mut Notes) -> Crate {
    let name = old.text("Name").or_else(|| old.text("CrateName")).and_then(|name| text::name(&name, notes));
    if old.peek("Preview").get("Toggle").bool() == Some(false) {
        notes.add("the preview was off; Keyfall always shows the odds");
    }
    Crate {
        name: name.unwrap_or_else(|| stem.to_owned()),
        start_keys: old.take("StartingKeys").integer_in(-1..=START_KEYS_MAX).unwrap_or_default().max(0),
        cost: old
            .take("RequiredKeys")
            .integer()
            .filter(|keys| *keys > 1)
            .map(|keys| Cost { keys, money: None }),
        opening: Some(match kind {
            "csgo" => Opening::Strip,
            "cosmic" | "war" => Opening::Cards,
            "quadcrate" | "quickcrate" | "firecracker" => Opening::Spatial,
            _ => Opening::Inventory,
        }),
        max_at_once: old.take("Max-Mass-Open").integer().filter(|most| *most > 0),
        key_item: old.peek("PhysicalKey").exists().then(|| read_key(old, cx, notes)).flatten(),
        ..Crate::default()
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
