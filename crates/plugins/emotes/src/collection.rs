//! The `/emote` menu: every emote by tab, the player's own first.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Styled, Values};
use keyfall_host::files::Phrase;
use keyfall_host::menus::{self, Screen};
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat};
use keyfall_keycrate::{Crate, shop};
use valence::prelude::*;

use crate::catalogue::{Emote, Emotes};
use crate::rules::{Ownership, Playable, describe};
use crate::settings::Settings;
use crate::{favourites, show, the_crate};

const TABS: &str = "categories";
const GRID: &str = "grid";

type Action = fn(&mut World, Entity, &str) -> Result<(), Phrase>;

/// Each takes one argument or none.
const ACTIONS: [(&str, Action); 6] = [
    ("emote:open", |world, player, _| {
        open(world, player, Tab::All);
        Ok(())
    }),
    ("emote:category", |world, player, id| {
        open(world, player, Tab::named(Emotes::of(the_crate(world)), id));
        Ok(())
    }),
    ("emote:play", |world, player, id| {
        show::solo(world, player, &Playable::find(world, id)?, Ownership::Needed)
    }),
    ("emote:preview", |world, player, id| show::preview(world, player, &Playable::find(world, id)?)),
    ("emote:favourite", |world, player, id| favourites::toggle(world, player, id)),
    ("emote:favourites_clear", |world, player, _| {
        Player::get(world, player).map_or(Ok(()), |it| favourites::clear(world, it.account(), player.into()))
    }),
];

pub(crate) struct CollectionPlugin;

impl Plugin for CollectionPlugin {
    fn build(&self, app: &mut App) {
        for (id, action) in ACTIONS {
            app.add_action(id, move |world, player, arguments| {
                let outcome = action(world, player, arguments.first().map_or("", String::as_str));
                outcome.inspect_err(|refusal| chat::tell(world, player, refusal)).is_ok()
            });
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Tab {
    Favourites,
    All,
    Category(String),
}

impl Tab {
    /// An owner's own category may be called `favourites` or `all`, so the ids of those two have a mark.
    fn id(&self) -> &str {
        match self {
            Self::Favourites => "@favourites",
            Self::All => "@all",
            Self::Category(id) => id,
        }
    }

    fn named(emotes: &Emotes, written: &str) -> Self {
        let id = written.to_lowercase();
        match id.trim_start_matches('@') {
            _ if emotes.categories().iter().any(|category| category.id == id) => Self::Category(id),
            "favourites" | "favorites" => Self::Favourites,
            _ => Self::All,
        }
    }
}

pub(crate) fn open(world: &mut World, player: Entity, tab: Tab) {
    let (of, menu) = (the_crate(world).clone(), world.resource::<Settings>().menu.clone());
    menus::open(world, player, Arc::new(Collection { of, menu, tab }));
}

struct Collection {
    of: Arc<Crate>,
    menu: Arc<Menu>,
    tab: Tab,
}

/// An emote as one player has it.
struct Entry<'a> {
    emote: &'a Emote,
    owned: bool,
    /// Its place among their favourites.
    star: Option<usize>,
}

impl Entry<'_> {
    fn is_on(&self, tab: &Tab) -> bool {
        match tab {
            Tab::Favourites => self.star.is_some(),
            Tab::All => true,
            Tab::Category(id) => self.emote.category == *id,
        }
    }
}

impl Screen for Collection {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.of.stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let entries = self.entries(player);
        let mut shown: Vec<&Entry<'_>> = entries.iter().filter(|entry| entry.is_on(&self.tab)).collect();
        shown.sort_by_key(|entry| (!entry.owned, entry.star.filter(|_| self.tab == Tab::Favourites)));
        let mut grid: Vec<Row> = shown.into_iter().map(|entry| self.row(player, entry)).collect();
        if grid.is_empty() && self.has_template("empty") {
            grid.push(Row::new("empty", Values::new()));
        }

        let (mut values, mut tabs) = (self.of.standing(player), Vec::new());
        for (tab, row) in self.tabs(player, &entries) {
            if tab == self.tab {
                values.extend(&row.values);
            }
            tabs.push(row);
        }
        values.set("owned_count", entries.iter().filter(|entry| entry.owned).count());
        values.set("favourites_count", entries.iter().filter(|entry| entry.star.is_some()).count());
        Contents::new(values).with_rows(TABS, tabs).with_rows(GRID, grid)
    }
}

impl Collection {
    fn entries(&self, player: Player<'_>) -> Vec<Entry<'_>> {
        let stars: HashMap<&str, usize> = favourites::of(player.account()).into_iter().zip(0..).collect();
        let hide_locked = player.world().resource::<Settings>().hide_locked;
        let entries = Emotes::of(&self.of).iter().map(|emote| Entry {
            emote,
            owned: self.of.owns(player, emote.id.as_str()),
            star: stars.get(emote.id.as_str()).copied(),
        });
        entries.filter(|entry| entry.owned || !hide_locked).collect()
    }

    /// A category with nothing to show has no tab.
    fn tabs(&self, player: Player<'_>, entries: &[Entry<'_>]) -> Vec<(Tab, Row)> {
        let own = [
            (Tab::Favourites, self.word(player, "menu-favourites"), "amethyst_shard"),
            (Tab::All, self.word(player, "menu-all"), "bookshelf"),
        ];
        let declared = Emotes::of(&self.of).categories().iter();
        let declared =
            declared.map(|it| (Tab::Category(it.id.clone()), it.name.clone(), it.material.as_str()));
        let tabs = own.into_iter().chain(declared).filter_map(|(tab, name, material)| {
            let (on_it, is_open) = (entries.iter().filter(|entry| entry.is_on(&tab)), tab == self.tab);
            let total = on_it.clone().count();
            let values = Values::new()
                .with("category_id", tab.id())
                .with("category_name", name)
                .with("category_material", material)
                .with("category_total", total)
                .with("category_owned", on_it.filter(|entry| entry.owned).count())
                .with(
                    "category_status",
                    self.word(player, if is_open { "menu-tab-open" } else { "menu-tab-closed" }),
                );
            let template = match (&tab, is_open) {
                (Tab::Category(_), _) if total == 0 => return None,
                (Tab::Favourites, true) => "favourites_open",
                (Tab::Favourites, false) => "favourites",
                (_, true) => "open",
                (_, false) => "item",
            };
            Some((tab, Row::new(template, values)))
        });
        tabs.collect()
    }

    fn row(&self, player: Player<'_>, entry: &Entry<'_>) -> Row {
        let (id, is_duet) = (entry.emote.id.as_str(), entry.emote.is_duet());
        let price = shop::price(player, &self.of, id);
        let star = if entry.star.is_some() { "menu-favourite-on" } else { "menu-favourite-off" };
        let values = describe(&self.of, id)
            .with("emote_kind", self.word(player, if is_duet { "menu-kind-duet" } else { "menu-kind-solo" }))
            .with("emote_favourite", self.word(player, star))
            .with("price", player.world().resource::<Currencies>().show(price));
        let template = match (entry.owned, is_duet) {
            (true, true) => "duet",
            (true, false) => "item",
            (false, _) if price.is_some() && self.has_template("purchasable") => "purchasable",
            (false, _) => "locked",
        };
        Row::new(template, values)
    }

    /// A row whose template is missing would be drawn as an emote to play.
    fn has_template(&self, name: &str) -> bool {
        self.menu.section(GRID).is_some_and(|grid| grid.has_template(name))
    }

    fn word(&self, player: Player<'_>, key: &'static str) -> Styled {
        self.of.phrase(key, Values::new()).render_for(player)
    }
}
