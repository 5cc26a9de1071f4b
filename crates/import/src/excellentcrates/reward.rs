//! One entry of `Rewards.List`, but for its odds.

use keyfall_config::{Node, quoted};

use super::commands::Translator;
use super::folder::File;
use super::item::Stack;
use super::{Plugin, is_on, lines, markup};
use crate::crates::model::{Crate, Payout, Prize};
use crate::crates::notes::Notes;
use crate::crazycrates::text;

/// Stands in for a picture that cannot be read.
const ICON: &str = "PAPER";
/// A cooldown of this many seconds never ends.
const FOREVER: i64 = -1;

/// `after` are the commands that followed every opening.
pub(super) fn read(
    id: &str,
    node: &Node<'_>,
    after: &[String],
    file: &File,
    plugin: &Plugin<'_>,
    old: &mut Crate,
) -> Prize {
    let notes = &mut old.notes;
    notes.about(format_args!("prize {id}"));
    let mut commands = lines(&node.get("Commands"));
    let mut items: Vec<_> = node.get("ItemsData").entries().into_iter().map(|(_, item)| item).collect();
    items.extend(node.get("Items").items());

    // 6.x pays one of the two, and 5.x both.
    let kind = node.get("Type").choice(&[("ITEM", false), ("COMMAND", true)]);
    let is_command = kind.or(super::is_version_6(file).then_some(!commands.is_empty()));
    match is_command {
        Some(true) if !std::mem::take(&mut items).is_empty() => {
            notes.add("left out its items, which were not paid")
        }
        Some(false) if !std::mem::take(&mut commands).is_empty() => {
            notes.add("left out its commands, which did not run")
        }
        _ => {}
    }

    let mut prize = Prize {
        id: id.to_owned(),
        barred_by: lines(&node.get("Ignored_For_Permissions")),
        ..Prize::default()
    };
    for item in &items {
        let paid = Stack::read(item).and_then(|stack| {
            let mut words = stack.name.iter().chain(&stack.lore);
            if is_on(&node.get("Placeholder_Apply")) && words.any(|it| text::has_placeholder(it, &[])) {
                notes.lose(format_args!("the placeholders in the name or lore of {} stay as text", stack.id));
            }
            stack.pay(&mut old.items, notes)
        });
        match paid {
            Ok(line) => prize.payouts.push(Payout::Item(line)),
            Err(why) => notes.lose(format_args!("an item: {why}")),
        }
    }
    let shows_item = is_command == Some(false) && !is_on(&node.get("Custom_Preview"));
    let previews = [node.get("PreviewData"), node.get("Preview")].into_iter().filter(Node::exists);
    let pictured =
        items.first().filter(|_| shows_item).cloned().into_iter().chain(previews).chain(items).next();
    describe(&mut prize, node, pictured.as_ref(), is_command == Some(false), notes);

    let (name, crate_name) = (text::plain(&prize.name), text::plain(&old.name));
    let values = [
        ("player", "%player%"),
        ("player_name", "%player%"),
        ("crate_id", &file.id),
        ("crate_name", &crate_name),
        ("reward_id", id),
        ("reward_name", &name),
    ];
    let translator = Translator { keys: &plugin.keys, labels: &plugin.labels, values: &values };
    prize.payouts.extend(commands.iter().chain(after).filter_map(|line| translator.command(line, notes)));
    if is_on(&node.get("Broadcast")) {
        prize.payouts.push(Payout::Broadcast(format!("%player% won {name} from {crate_name}!")));
    }

    let required = lines(&node.get("Required_Permissions"));
    if !required.is_empty() {
        notes.close(format_args!(
            "only players with {} could win it, and now anyone can",
            required.join(" or ")
        ));
    }
    let wins = plugin.database.wins.get(&(file.id.clone(), id.to_lowercase())).copied();
    limit(&mut prize, node, wins.unwrap_or(0), notes);
    notes.about_nothing();
    prize
}

/// In 6.x an item reward goes by its picture, and any other by its own name.
fn describe(
    prize: &mut Prize,
    node: &Node<'_>,
    pictured: Option<&Node<'_>>,
    is_item: bool,
    notes: &mut Notes,
) {
    let stack = pictured.map_or(Err("it has no picture".to_owned()), Stack::read);
    let look = stack.as_ref().map_err(String::clone).and_then(Stack::look);
    let stack = stack.ok();
    prize.icon = look.unwrap_or_else(|why| {
        let icon = stack.as_ref().map_or(ICON, |stack| &stack.id).to_uppercase();
        notes.add(format_args!("its icon is a plain {icon}: {why}"));
        icon
    });

    let own = node.get("Name").string().map(|name| markup::translate(&name));
    let of_item = stack.as_ref().map(|it| it.name.clone().unwrap_or_else(|| markup::title(&it.id)));
    let name = if is_item { of_item.or(own) } else { own.or(of_item) };
    prize.name = name.and_then(|name| text::name(&name, notes)).unwrap_or_else(|| markup::title(&prize.id));

    let description = node.get("Description");
    let lore = match stack {
        Some(stack) if is_item || !description.exists() => stack.lore,
        _ => lines(&description).iter().map(|line| markup::translate(line)).collect(),
    };
    prize.description = text::lore(&lore, notes);
}

fn limit(prize: &mut Prize, node: &Node<'_>, wins: u32, notes: &mut Notes) {
    let (newest, middle, oldest) = (node.get("Limits"), node.get("Win_Limit"), node.get("Win_Limits"));
    let mut read = |whose: &str| {
        let section = middle.get(whose);
        let (amount, cooldown) = if is_on(&newest.get("Enabled")) {
            let cooldown = newest.get(&format!("{whose}Cooldown")).integer().filter(|seconds| *seconds > 0);
            (newest.get(&format!("{whose}Amount")).integer(), cooldown)
        } else if is_on(&section.get("Enabled")) {
            (section.get("Amount").integer(), section.get("Cooldown").integer())
        } else if whose == "Player" {
            (oldest.get("Amount").integer().filter(|amount| *amount > 0), oldest.get("Cooldown").integer())
        } else {
            return None;
        };
        let amount = amount.filter(|amount| *amount >= 0);
        match cooldown.unwrap_or(0) {
            0 => amount,
            FOREVER => {
                let step = section.get("CooldownStep").integer().unwrap_or(1).max(1);
                notes.add(format_args!("its cooldown without an end is now a limit of {step}"));
                Some(amount.map_or(step, |amount| amount.min(step)))
            }
            _ => {
                notes.ask(format_args!(
                    "left out its {} cooldown, so it can be won more often",
                    quoted(whose)
                ));
                amount
            }
        }
    };
    let (player, server) = (read("Player"), read("Global"));
    prize.player_limit = player;
    prize.server_limit = server.map(|most| (most - i64::from(wins)).max(0));
    if player.is_some_and(|most| most > 0) {
        notes.add("each player's wins count from 0 again");
    }
    if let Some(most) = server.filter(|_| wins > 0) {
        notes.add(format_args!("its limit for the server is {most}, less the {wins} won so far"));
    }
}
