//! Makes a reward of an owner's crate look and sound like what it pays.

use keyfall_config::{Node, Styled, Values};
use keyfall_core::Item;
use keyfall_host::commands::Step;
use keyfall_host::files::Messages;
use keyfall_host::items;
use keyfall_host::loot::Reader;
use keyfall_host::money::Currencies;
use keyfall_store::Gift;
use valence::nbt::{Compound, List, Value};

use super::pay::Pay;
use crate::Reward;

const STACK_MAX: u32 = 64;

/// Whether an icon is written as `item:<id>`.
pub(crate) fn names_an_item(icon: &Node<'_>) -> bool {
    icon.string().is_some_and(|text| text.trim().to_lowercase().starts_with("item:"))
}

/// Gives a reward its look, with the amount that its file asks for.
pub(super) fn dress(reward: &mut Reward, entry: &Node<'_>, pay: &Pay, reader: &Reader<'_>) {
    choose_item(reward, entry, pay, reader);
    if let Some(amount) = entry.get("icon-amount").integer_in(1..=STACK_MAX.into()) {
        reward.item.get_or_insert_with(|| items::picture(&reward.icon)).amount = amount as u8;
    }
}

/// The item that its icon names, or else the first that it pays.
fn choose_item(reward: &mut Reward, entry: &Node<'_>, pay: &Pay, reader: &Reader<'_>) {
    let (icon, paid) = (icon(entry), pay.first_item());
    if names_an_item(&icon) {
        let Some(item) = reader.item(&icon) else { return };
        let count = paid.filter(|(paid, _)| **paid == item).map_or(1, |(_, count)| count);
        return look_like(reward, &item, count);
    }
    // An icon that only repeats the prize's material asks for nothing else.
    let is_its_material = |item| items::picture(&reward.icon) == items::picture(&items::describe(item));
    match paid {
        Some((item, count)) if !icon.exists() || is_its_material(item) => look_like(reward, item, count),
        None if !icon.exists() => reward.icon = "chest".to_owned(),
        _ => {}
    }
}

/// What to call a reward that has no `name`: its first item, or else its money or keys, or else its icon's item.
pub(super) fn name(
    entry: &Node<'_>,
    pay: &Pay,
    reader: &Reader<'_>,
    currencies: &Currencies,
    messages: &Messages,
) -> Option<Styled> {
    let keys = |id: &str, amount: u32| {
        let values = Values::new().with("crate", title_case(id)).with("amount", amount);
        messages.phrase("reward-keys", values).render()
    };
    let gift = |step| match step {
        Step::Give(Gift::Money(price)) => Some(currencies.show([&price])),
        Step::Give(Gift::Keys { crate_id, amount }) => Some(keys(crate_id.as_str(), amount.get())),
        Step::Give(Gift::KeyItems { crate_id, count }) => Some(keys(crate_id.as_str(), count)),
        _ => None,
    };
    if let Some((item, _)) = pay.first_item() {
        return Some(item_name(item));
    }
    let shown = || reader.item(&Some(icon(entry)).filter(names_an_item)?);
    pay.steps().find_map(gift).or_else(|| shown().as_ref().map(item_name))
}

fn icon<'a>(entry: &Node<'a>) -> Node<'a> {
    entry.get("icon").or(entry.get("material"))
}

/// The item's lore goes before the description, since a menu's template decides where lines stand.
fn look_like(reward: &mut Reward, item: &Item, count: u32) {
    let Item::Thing(thing) = item else { return };
    let mut picture = items::picture(&thing.material);
    picture.amount = count.clamp(1, STACK_MAX) as u8;
    picture.data = thing.data.to_vec();
    (reward.icon, reward.item) = (thing.material.clone(), Some(picture));

    let Some(Value::List(List::String(lore))) = display(item).remove("Lore") else { return };
    let mut lines: Vec<_> = lore.iter().map(|line| Styled::from_json(line)).collect();
    let described = std::mem::take(&mut reward.description).to_lore();
    // Many files say in the description what the item says.
    lines.retain(|line| described.iter().all(|known| known.plain() != line.plain()));
    for (index, line) in lines.into_iter().chain(described).enumerate() {
        reward.description.append(Styled::literal(if index == 0 { "" } else { "\n" }));
        reward.description.append(line);
    }
}

fn display(item: &Item) -> Compound {
    match items::data(item).and_then(|mut data| data.remove("display")) {
        Some(Value::Compound(display)) => display,
        _ => Compound::new(),
    }
}

/// Its own name, or else one like `Golden Apple` or `Splash Potion (Healing)`.
fn item_name(item: &Item) -> Styled {
    if let Some(Value::String(json)) = display(item).get("Name")
        && let name = Styled::from_json(json)
        && !name.is_empty()
    {
        return name;
    }
    let material = title_case(&items::describe(item));
    match items::data(item).and_then(|mut data| data.remove("Potion")) {
        Some(Value::String(potion)) => Styled::literal(&format!("{material} ({})", title_case(&potion))),
        _ => Styled::literal(&material),
    }
}

fn title_case(id: &str) -> String {
    let capital =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    id.trim_start_matches("minecraft:").split(['_', '-']).map(capital).collect::<Vec<String>>().join(" ")
}
