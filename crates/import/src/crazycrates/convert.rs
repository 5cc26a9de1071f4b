//! Reads one crate file.

use keyfall_config::Node;
use keyfall_core::CrateId;

use super::balances::Data;
use super::commands::Translator;
use super::files::CrateFile;
use super::item::era_of;
use super::prize::{Prizes, broadcast};
use super::section::Section;
use super::{odds, settings, text};
use crate::crates::Ids;
use crate::crates::model::{Crate, Prize};
use crate::crates::notes::Notes;

/// As many as a Keyfall crate holds.
const PRIZES_MAX: usize = 10_000;
/// Each prize gets a copy of the crate's own commands and messages.
const SHARED_BYTES_MAX: usize = 4096;

/// `takes_required_keys` is the plugin's own setting, if it is known.
pub(crate) fn read(
    file: &CrateFile,
    id: &CrateId,
    ids: &Ids<'_>,
    data: &Data,
    takes_required_keys: Option<bool>,
) -> Crate {
    let (root, mut notes) = (Section::new(file.document.root()), Notes::default());
    let (old, cx) = (Section::new(root.take("Crate")), file.document.root().context());
    ids.explain(&file.name, &mut notes);
    let kind = old.text("CrateType").unwrap_or_default().trim().to_lowercase();
    let mut new = settings::read(&old, &kind, &file.name, cx, &mut notes);
    let shared = old.section("Settings");
    new.cost = settings::cost(&old, takes_required_keys, &mut notes);
    new.rerolls = settings::rerolls(&shared.section("Rewards"), &kind, &mut notes);

    let list = old.take("Prizes");
    let (names, entries): (Vec<_>, Vec<_>) = list.entries().into_iter().take(PRIZES_MAX + 1).unzip();
    let (chances, weights) = odds::read(&old, &kind, &entries, &mut notes);
    if entries.len() > PRIZES_MAX {
        list.error(format!("a crate has {PRIZES_MAX} prizes at most"));
    } else if weights.iter().all(|weight| *weight == 0.0) {
        list.error("no prize of this crate can be won; give one a Weight, or move the file away");
    }

    let crate_name = text::plain(&new.name);
    let (names_of_items, era) = (&cx.names, era_of(&list));
    let translator =
        Translator { ids, names: names_of_items, era, file_name: &file.name, crate_name: &crate_name };
    let on_opening = opening_commands(&old, new.draws, &mut notes);
    let prizes = read_shared(&old, &shared, on_opening, &list, translator, &mut notes);
    notes.leave_out([root.rest(), old.rest(), shared.rest()].concat());
    let mut alternatives = Vec::new();

    for ((name, entry), (old_chance, weight)) in
        names.iter().cloned().zip(entries).zip(chances.into_iter().zip(weights))
    {
        notes.about(format_args!("prize {name}"));
        let (mut prize, alternative) =
            prizes.convert(entry, weight, data.pulls(id, &name), &mut new.items, &mut notes);
        if let Some(alternative) = alternative {
            let mut id = format!("{name}-alternative");
            // Or the barred player would be paid the owner's prize of that name.
            while names.contains(&id) {
                id.push('_');
            }
            prize.alternative = Some(id.clone());
            alternatives.push(Prize { id, ..alternative });
        }
        new.prizes.push(Prize { id: name, old_chance, ..prize });
    }
    new.prizes.extend(alternatives);
    Crate { source: file.path.clone(), notes, ..new }
}

/// They ran once for each opening, so a prize can carry them only if it is the opening's only one.
fn opening_commands(old: &Section<'_>, draws: Option<i64>, notes: &mut Notes) -> Vec<String> {
    let section = old.section("opening-command");
    if section.take("toggle").bool() != Some(true) {
        return Vec::new();
    }
    let commands = section.lines("commands");
    if !commands.is_empty() && draws.is_some_and(|draws| draws > 1) {
        notes.lose("opening-command, which ran once for an opening of several prizes");
        return Vec::new();
    }
    commands
}

fn read_shared<'a>(
    old: &Section<'_>,
    settings: &Section<'_>,
    on_opening: Vec<String>,
    list: &Node<'a>,
    translator: Translator<'a>,
    notes: &mut Notes,
) -> Prizes<'a> {
    let (commands, broadcast) =
        ([on_opening, old.lines("Prize-Commands")].concat(), broadcast(settings, notes));
    let message = text::message(&old.lines("Prize-Message"), notes);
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
