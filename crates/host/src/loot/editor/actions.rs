//! What the editor's buttons do.

use keyfall_config::Values;
use keyfall_core::Item;
use keyfall_core::loot::{ItemSpec, Loot, LootEntry, LootType};
use valence::prelude::*;

use super::questions::{NEW_WEIGHT, Question, ask, put};
use super::screens::{self, Choice, Choices, Lines};
use super::{Clipboard, Session, tell};
use crate::app::HostApp;
use crate::loot::{Table, item};
use crate::players::Player;
use crate::{inventory, menus};

/// Gives `None` for a click that does nothing.
type Action = fn(&mut World, Entity, &str) -> Option<()>;

const ACTIONS: [(&str, Action); 10] = [
    ("editor:add", add_line),
    ("editor:edit", edit),
    ("editor:set", set),
    ("editor:choose", choose),
    ("editor:type", type_item),
    ("editor:delete", delete),
    ("editor:copy", copy),
    ("editor:paste", paste),
    ("editor:save", save),
    ("editor:discard", discard),
];

pub(super) fn add(app: &mut App) {
    for (id, action) in ACTIONS {
        app.add_action(id, move |world, player, arguments| {
            // Any menu can name an action, and these are for those to whom a plugin has opened an editor.
            let is_editing = world.get::<Session>(player).is_some();
            is_editing && action(world, player, arguments.first().map_or("", String::as_str)).is_some()
        });
    }
}

fn add_line(world: &mut World, player: Entity, what: &str) -> Option<()> {
    let kind = match what {
        "item" | "container" => LootType::Item,
        "command" => LootType::Command,
        "money" => LootType::Economy,
        _ => return None,
    };
    world.get::<Session>(player)?.editor.types.contains(&kind).then_some(())?;
    if what == "container" {
        ask(world, player, Question::Container)
    } else {
        ask_what(world, player, None, kind)
    }
}

fn ask_what(world: &mut World, player: Entity, line: Option<usize>, kind: LootType) -> Option<()> {
    let choices = match kind {
        LootType::Command => return ask(world, player, Question::Command(line)),
        LootType::Economy => world
            .get::<Session>(player)?
            .draft
            .rules
            .currencies
            .iter()
            .cloned()
            .map(Choice::Currency)
            .collect(),
        LootType::Item => {
            let carried = inventory::of(world, player)?.totals().into_iter();
            let things = carried.filter(|(item, _)| matches!(item, Item::Thing(_)));
            things.map(|(item, count)| Choice::Item(item, count)).collect()
        }
    };
    screens::show_choices(world, player, line, choices);
    Some(())
}

fn edit(world: &mut World, player: Entity, line: &str) -> Option<()> {
    screens::show_line(world, player, line.parse().ok()?);
    Some(())
}

fn set(world: &mut World, player: Entity, field: &str) -> Option<()> {
    let line = menus::showing::<Lines>(world, player)?.only?;
    let kind = world.get::<Session>(player)?.draft.lines.entries.get(line)?.loot.kind();
    match field {
        "what" => ask_what(world, player, Some(line), kind),
        "amount" if kind != LootType::Command => ask(world, player, Question::Amount(line)),
        "weight" => ask(world, player, Question::Weight(line)),
        "tier" => ask(world, player, Question::Tier(line)),
        _ => None,
    }
}

fn choose(world: &mut World, player: Entity, index: &str) -> Option<()> {
    let screen = menus::showing::<Choices>(world, player)?;
    let (loot, max) = match screen.choices.get(index.parse::<usize>().ok()?)?.clone() {
        Choice::Currency(currency) if screen.line.is_none() => {
            return ask(world, player, Question::Money(currency));
        }
        Choice::Currency(currency) => (Loot::Money(currency), 1),
        Choice::Item(item, count) => (Loot::Item(item::spell(&item)?), count.min(item.max_stack().into())),
    };
    let new = LootEntry::new(loot, 1, max, NEW_WEIGHT);
    let put = put(&mut world.get_mut::<Session>(player)?.draft, screen.line, new);
    let line =
        put.map_err(|problem| tell(world, player, "refused", Values::new().with("cause", problem))).ok()?;
    menus::go_back(world, player);
    screens::show_line(world, player, line);
    Some(())
}

fn type_item(world: &mut World, player: Entity, _: &str) -> Option<()> {
    let screen = menus::showing::<Choices>(world, player)?;
    screen.choices.iter().all(|choice| matches!(choice, Choice::Item(..))).then_some(())?;
    ask(world, player, Question::Item(screen.line))
}

fn delete(world: &mut World, player: Entity, line: &str) -> Option<()> {
    let shown = menus::showing::<Lines>(world, player)?.only;
    let line = shown.or(line.parse().ok())?;
    let entries = &mut world.get_mut::<Session>(player)?.into_inner().draft.lines.entries;
    (line < entries.len()).then(|| entries.remove(line))?;
    if shown.is_some() {
        menus::go_back(world, player)
    } else {
        menus::refresh(world, player)
    }
    Some(())
}

fn copy(world: &mut World, player: Entity, _: &str) -> Option<()> {
    let draft = world.get::<Session>(player)?.draft.clone();
    tell(world, player, "copied", Values::new().with("amount", draft.lines.entries.len()));
    world.entity_mut(player).insert(Clipboard(draft));
    menus::refresh(world, player);
    Some(())
}

fn paste(world: &mut World, player: Entity, _: &str) -> Option<()> {
    let copied = world.get::<Clipboard>(player)?.0.clone();
    let Session { editor, draft } = world.get_mut::<Session>(player)?.into_inner();
    let fitting = copied.lines.entries.iter().filter(|entry| editor.types.contains(&entry.loot.kind()));
    let pasted = fitting.filter(|entry| draft.push(carry_over(entry, &copied, draft)).is_ok()).count();
    let skipped = copied.lines.entries.len() - pasted;
    let values = Values::new().with("amount", pasted).with("skipped", skipped);
    tell(world, player, if skipped == 0 { "added" } else { "added-some" }, values);
    menus::refresh(world, player);
    Some(())
}

/// An item that only the other table's file defines is written out in full.
fn carry_over(entry: &LootEntry, from: &Table, to: &Table) -> LootEntry {
    let is_foreign = |item: &&Item| {
        matches!(entry.loot, Loot::Item(ItemSpec::Defined(_)))
            && to.rules.check(entry) != Ok(Some((*item).clone()))
    };
    let spelled = from.item(entry).filter(is_foreign).and_then(item::spell);
    LootEntry { id: None, loot: spelled.map_or_else(|| entry.loot.clone(), Loot::Item), ..entry.clone() }
}

fn save(world: &mut World, player: Entity, _: &str) -> Option<()> {
    let Session { editor, draft } = world.get::<Session>(player)?;
    let (editor, mut draft, admin) = (editor.clone(), draft.clone(), Player::get(world, player)?);
    let written = match (&editor.permission, draft.plan_commands(world), &editor.place) {
        (Some(node), ..) if !admin.has_permission(node) => Err(("not-allowed", Values::new())),
        (_, Err(cause), _) => Err(("refused", Values::new().with("cause", cause))),
        (.., Some(place)) => {
            place.write(world, &editor.table, &draft).map_err(|failure| failure.explain(place))
        }
        (.., None) => Ok(()),
    };
    let name = admin.name().to_owned();
    written.map_err(|(key, values)| tell(world, player, key, values)).ok()?;
    tracing::info!("{name} saved the loot table {}", editor.title.plain());
    let values = Values::new().with("title", editor.title).with("amount", draft.lines.entries.len());
    discard(world, player, "");
    (editor.on_save)(world, draft);
    tell(world, player, "saved", values);
    Some(())
}

fn discard(world: &mut World, player: Entity, _: &str) -> Option<()> {
    menus::close(world, player);
    world.get_entity_mut(player)?.remove::<Session>();
    Some(())
}
