//! Which keys of a crate's files the form offers, and what it calls them.

use keyfall_config::Yaml;
use keyfall_keycrate::CrateFiles;

use super::field::Kind::{Amounts, Lines, Lore, Money, Number, Text};
use super::field::{Field, Kind, Place, scalar};
use super::form::{Contents, Entry, List, Section};

pub(super) const REWARDS_PER_PAGE: usize = 100;

pub(super) fn all(contents: &mut Contents, layout: &CrateFiles, page: usize) -> Vec<Section> {
    let place = contents.either(Place::of("crate.tiers"), Place::of("tiers"));
    contents.inherit(&place);
    contents.inherit(&Place::of("shop.tier-prices"));
    let ids = contents.ids(&place);
    if !layout.is_owners {
        return vec![tiers(contents, place), catalogue(contents, layout, &ids, page)];
    }
    spell_out(contents);
    vec![
        basics(contents),
        tiers(contents, place),
        rewards(contents, &ids, page),
        items(contents),
        rules(contents, &ids),
        milestones(contents),
        season(contents),
    ]
}

/// Gives the values that have a short form their long one, in which each part has a field.
fn spell_out(contents: &mut Contents) {
    let (cost, milestones, items) =
        (Place::of("crate.cost"), Place::of("crate.milestones"), Place::of("items"));
    match contents.get(&cost) {
        None => contents.imply(cost, Yaml::map([("keys", 1.into())])),
        Some(Yaml::Text(keys)) => contents.imply(cost, Yaml::map([("keys", scalar(keys))])),
        Some(_) => {}
    }
    if let Some(lone @ Yaml::Map(keys)) = contents.get(&milestones)
        && !keys.is_empty()
    {
        contents.imply(milestones, Yaml::List(vec![lone.clone()]));
    }
    for item in contents.ids(&items).iter().map(|id| items.at(id)) {
        if let Some(material @ Yaml::Text(_)) = contents.get(&item) {
            contents.imply(item, Yaml::map([("material", material.clone())]));
        }
    }
}

fn choice(choices: &[(&str, &str)]) -> Kind {
    Kind::Choice(choices.iter().map(|&(value, label)| (value.to_owned(), label.to_owned())).collect())
}

fn one_of(ids: &[String]) -> Kind {
    Kind::Choice(ids.iter().map(|id| (id.clone(), id.clone())).collect())
}

fn switch() -> Kind {
    choice(&[("true", "Yes"), ("false", "No")])
}

fn entries(contents: &Contents, list: &Place, fields: impl Fn(&str, &Place) -> Vec<Field>) -> Vec<Entry> {
    let entry = |id: String| Entry { fields: fields(&id, &list.at(&id)), place: list.at(&id), id };
    contents.ids(list).into_iter().map(entry).collect()
}

/// One page of `all`, and how many there are.
fn paged<T>(all: &[T], page: usize) -> (&[T], usize) {
    let mut pages = all.chunks(REWARDS_PER_PAGE);
    let count = pages.len();
    (pages.nth(page.min(count.saturating_sub(1))).unwrap_or_default(), count)
}

fn basics(contents: &Contents) -> Section {
    let field = |path, label, kind| contents.field(Place::of(path), label, kind);
    let fields = vec![
        field("crate.name", "Name", Text).hint("&6Gold Crate"),
        field("crate.enabled", "Players can open it", switch()),
        field("crate.target", "Target server", Text).hint("This hub"),
    ];
    Section { id: "crate", title: "Crate", fields, ..Section::default() }
}

fn tiers(contents: &Contents, place: Place) -> Section {
    let fields = |id: &str, tier: &Place| {
        vec![
            contents.field(tier.at("name"), "Name", Text),
            contents
                .field(contents.either(tier.at("color"), tier.at("colour")), "Colour", Text)
                .hint("#ffaa00"),
            contents.field(tier.at("chance"), "Chance", Number),
            contents.field(Place::of("shop.tier-prices").at(id), "Shop price", Money).hint("Not sold"),
        ]
    };
    Section {
        id: "tiers",
        title: "Tiers",
        about: "An opening picks a tier by its chance, then one of its rewards by weight. Chances need not add up to 100.",
        entries: entries(contents, &place, fields),
        list: Some(List { place, noun: "tier", is_keyed: true, blank: Yaml::map([("chance", 10.into())]) }),
        ..Section::default()
    }
}

/// What a reward of any crate has.
fn terms(contents: &Contents, reward: &Place, tiers: &[String]) -> Vec<Field> {
    vec![
        contents.field(reward.at("tier"), "Tier", one_of(tiers)).or("common"),
        contents.field(reward.at("weight"), "Weight", Number).hint("1"),
        contents.field(reward.at("price"), "Shop price", Money).hint("As its tier"),
    ]
}

fn catalogue(contents: &Contents, layout: &CrateFiles, tiers: &[String], page: usize) -> Section {
    let (shown, pages) = paged(&layout.entries, page);
    let entries = shown.iter().filter_map(|(id, file, keys)| {
        let place = Place { file: *file, keys: keys.clone() };
        contents.get(&place)?;
        Some(Entry { id: id.to_string(), fields: terms(contents, &place, tiers), place })
    });
    Section {
        id: "rewards",
        title: "Rewards",
        about: "A price is like 500 or 50 gems, and none keeps a reward out of the shop.",
        entries: entries.collect(),
        pages,
        ..Section::default()
    }
}

fn rewards(contents: &Contents, tiers: &[String], page: usize) -> Section {
    let place = Place::of("rewards");
    let entry = |id: &String| {
        let reward = place.at(id);
        let field = |key, label, kind| contents.field(reward.at(key), label, kind);
        let spelled = |usual, other| contents.either(reward.at(usual), reward.at(other));
        let mut fields = terms(contents, &reward, tiers);
        fields.extend([
            field("name", "Name", Text).hint("As its first item"),
            contents.field(spelled("icon", "material"), "Icon", Text).hint("As its first item"),
            field("money", "Money", Money).hint("50 or 5 gems"),
            contents.field(spelled("description", "lore"), "Description", Lore),
            field("items", "Items, one a line", Lines).hint("GOLDEN_APPLE 2-4\nitem:blade"),
            field("commands", "Commands, one a line", Lines).hint("say %player% is lucky!"),
            field("loot", "Loot, one a line", Lines).hint("COOKIE 4 12 80"),
            field("keys", "Keys", Amounts).hint("emotes 1, vote 2"),
            field("key-items", "Key items", Amounts),
            field("target", "Target server", Text).hint("As the crate"),
            contents.field(reward.at("limit").at("player"), "Limit for a player", Number).hint("None"),
            contents.field(reward.at("limit").at("server"), "Limit for the server", Number).hint("None"),
        ]);
        Entry { id: id.clone(), place: reward, fields }
    };
    let ids = contents.ids(&place);
    let (shown, pages) = paged(&ids, page);
    let blank = Yaml::map([("tier", tiers.first().map_or("common", String::as_str).into())]);
    Section {
        id: "rewards",
        title: "Rewards",
        about: "A reward pays all that it names: money, items, commands, loot and keys.",
        entries: shown.iter().map(entry).collect(),
        folds: true,
        list: Some(List { place, noun: "reward", is_keyed: true, blank }),
        pages,
        ..Section::default()
    }
}

fn items(contents: &Contents) -> Section {
    let place = Place::of("items");
    let fields = |_: &str, item: &Place| {
        vec![
            contents.field(item.at("material"), "Material", Text).hint("GOLDEN_SWORD"),
            contents.field(item.at("name"), "Name", Text).hint("&6Sunblade"),
            contents.field(item.at("enchantments"), "Enchantments", Amounts).hint("sharpness 2"),
            contents.field(item.at("lore"), "Lore", Lore).hint("&7Warm to the touch."),
            contents
                .field(contents.either(item.at("glow"), item.at("glowing")), "Glows", switch())
                .or("false"),
        ]
    };
    Section {
        id: "items",
        title: "Items",
        about: "Items with a name, lore or enchantments. A reward pays one with the line item:<id>.",
        entries: entries(contents, &place, fields),
        folds: true,
        list: Some(List {
            place,
            noun: "item",
            is_keyed: true,
            blank: Yaml::map([("material", "PAPER".into())]),
        }),
        ..Section::default()
    }
}

fn rules(contents: &Contents, tiers: &[String]) -> Section {
    let field = |path, label, kind| contents.field(Place::of(path), label, kind);
    let pity: Vec<_> = [("", "No pity")].into_iter().chain(tiers.iter().map(|id| (&**id, &**id))).collect();
    let fields = vec![
        field("crate.cost.keys", "Cost in keys", Number).hint("0"),
        field("crate.cost.money", "Cost in money", Money).hint("None"),
        field("crate.cooldown", "Cooldown", Text).hint("None, or like 1h"),
        field("crate.pity.tier", "Pity guarantees", choice(&pity)),
        field("crate.pity.within", "Within openings", Number),
    ];
    Section { id: "rules", title: "Rules", fields, ..Section::default() }
}

fn milestones(contents: &Contents) -> Section {
    let (place, rewards) = (Place::of("crate.milestones"), contents.ids(&Place::of("rewards")));
    let fields = |_: &str, milestone: &Place| {
        vec![
            contents.field(milestone.at("every"), "Every … openings", Number),
            contents.field(milestone.at("at"), "Or once, at opening", Number),
            contents.field(milestone.at("reward"), "Reward", one_of(&rewards)),
        ]
    };
    let blank =
        Yaml::map([("every", 10.into()), ("reward", rewards.first().map_or("", String::as_str).into())]);
    Section {
        id: "milestones",
        title: "Milestones",
        about: "Extra rewards for opening often. Give a reward the weight 0 to pay it only here.",
        entries: entries(contents, &place, fields),
        list: Some(List { place, noun: "milestone", is_keyed: false, blank }),
        ..Section::default()
    }
}

fn season(contents: &Contents) -> Section {
    let field = |path, label, kind| contents.field(Place::of(path), label, kind);
    Section {
        id: "season",
        title: "Season",
        about: "Write a day like 2027-12-01, or 2027-12-01 18:00. Afterwards, players can exchange leftover keys.",
        fields: vec![
            field("crate.starts", "Starts", Text).hint("Now"),
            field("crate.ends", "Ends", Text).hint("Never"),
            field("crate.leftover.every", "Every … leftover keys", Number),
            field("crate.leftover.keys", "Become keys", Amounts).hint("vote 1"),
            field("crate.leftover.money", "And money", Money),
        ],
        ..Section::default()
    }
}
