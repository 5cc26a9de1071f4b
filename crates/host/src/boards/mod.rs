//! What stays on a player's screen: the sidebar, the text around the tab list, a boss bar, and how names look.
//!
//! Build each from [`Text`](crate::placeholders::Text)s while the files load, and [`show`] it to any number of
//! players. From then on it follows their placeholders and their language, and only what changed is sent. A line with
//! a placeholder that has neither a value nor a fallback is left out. While a player is under a [`Hold`], as during
//! an opening, their boards stand still.

mod boss_bar;
mod caption;
mod names;
mod sidebar;
mod tab_list;

use valence::client_settings::ClientSettings;
use valence::prelude::*;

pub use self::boss_bar::{BarMessage, BossBar};
pub use self::names::NameFormat;
pub use self::sidebar::Sidebar;
pub use self::tab_list::TabList;
use crate::clock::now;
use crate::files::{self, Reloaded};
use crate::hold::{Hold, Released};
use crate::players::{Account, Entered, Joined, Player};
use crate::{events, outgoing};

/// Placeholders do not say when they change, so each player's are looked up once in so many ticks.
const TURN_TICKS: usize = 20;
/// In a crowd the turns come less often, so that a tick has no more than these.
const TURNS_MAX: usize = 32;
/// How many players are served out of turn in a tick, as after a giveaway or a reload.
const URGENT_MAX: usize = 64;

pub(crate) struct BoardsPlugin;

impl Plugin for BoardsPlugin {
    fn build(&self, app: &mut App) {
        files::add_config(app, |_, _| PlainTabList(TabList::new(None, None)));
        events::listen(app, |world, entered: &Entered| {
            _ = world.entity_mut(entered.player).insert((Boards::default(), Due::NotJoined))
        });
        events::listen(app, |world, joined: &Joined| {
            if let Some(mut due) = world.get_mut::<Due>(joined.player) {
                *due = Due::Now;
            }
        });
        events::listen(app, |world, _: &Reloaded| {
            Player::entities(world).into_iter().for_each(|player| refresh(world, player));
        });
        events::listen(app, |world, released: &Released| refresh(world, released.player));
        app.add_systems(PostUpdate, follow_values.before(crate::crowd::ShowPlayers));
    }
}

/// A [`Sidebar`], a [`TabList`], a [`BossBar`] or a [`NameFormat`]. A player has one of each at most.
pub trait Board: Clone + sealed::Placed {}

mod sealed {
    use super::*;

    pub trait Placed: Sized {
        fn place(wanted: &mut Wanted) -> &mut Option<Self>;
    }

    /// What plugins have asked to be shown to one player.
    #[derive(Default)]
    pub struct Wanted {
        pub(super) sidebar: Option<Sidebar>,
        pub(super) tab_list: Option<TabList>,
        pub(super) boss_bar: Option<BossBar>,
        pub(super) names: Option<NameFormat>,
    }

    macro_rules! boards {
        ($($board:ty: $field:ident),*) => {$(
            impl Board for $board {}

            impl Placed for $board {
                fn place(wanted: &mut Wanted) -> &mut Option<Self> {
                    &mut wanted.$field
                }
            }
        )*};
    }

    boards!(Sidebar: sidebar, TabList: tab_list, BossBar: boss_bar, NameFormat: names);
}

/// Gives a player a board in place of the one of its kind that they have. `None` takes that away.
pub fn show<B: Board>(world: &mut World, player: Entity, board: Option<&B>) {
    if let Some(mut boards) = world.get_mut::<Boards>(player) {
        *B::place(&mut boards.wanted) = board.cloned();
    }
    refresh(world, player);
}

/// Has a player's placeholders looked up without waiting for their turn. A change to their account does so by itself.
pub fn refresh(world: &mut World, player: Entity) {
    if let Some(mut due) = world.get_mut::<Due>(player).filter(|due| **due == Due::InTurn) {
        *due = Due::Now;
    }
}

/// For the players who have been given none.
#[derive(Resource)]
struct PlainTabList(TabList);

#[derive(Component, Default)]
struct Boards {
    wanted: sealed::Wanted,
    sidebar: sidebar::Shown,
    tab_list: tab_list::Shown,
    boss_bar: boss_bar::Shown,
    names: names::Shown,
}

/// When a player's boards are next brought up to date.
#[derive(Component, Clone, Copy, PartialEq)]
enum Due {
    /// Their language is not known yet.
    NotJoined,
    InTurn,
    Now,
}

fn follow_values(
    world: &mut World,
    changed: &mut QueryState<Entity, Or<(Changed<Account>, Changed<ClientSettings>)>>,
    players: &mut QueryState<(Entity, &mut Due), With<Client>>,
) {
    for player in changed.iter(world).collect::<Vec<_>>() {
        refresh(world, player);
    }
    let period = TURN_TICKS.max(Player::count(world) / TURNS_MAX);
    let turn = now(world) as usize % period;
    let (mut served, mut urgent) = (Vec::new(), 0);
    for (place, (player, mut due)) in players.iter_mut(world).enumerate() {
        let is_urgent = *due == Due::Now && urgent < URGENT_MAX;
        if is_urgent || *due != Due::NotJoined && place % period == turn {
            urgent += usize::from(is_urgent);
            *due = Due::InTurn;
            served.push(player);
        }
    }
    served.into_iter().for_each(|player| update(world, player));
}

fn update(world: &mut World, player: Entity) {
    // The account already has the prize that is still falling, and a balance would give it away.
    if Hold::is_on(world, player) {
        return;
    }
    // Placeholders read the whole world, so the boards are taken out of it meanwhile.
    let Some(mut boards) = world.get_mut::<Boards>(player).map(|mut it| std::mem::take(&mut *it)) else {
        return;
    };
    let mut names = None;
    outgoing::compose(world, player, |world, out| {
        let Some(reader) = Player::get(world, player) else { return };
        let wanted = &boards.wanted;
        let tab_list = wanted.tab_list.as_ref().unwrap_or(&world.resource::<PlainTabList>().0);
        boards.sidebar.follow(wanted.sidebar.as_ref(), reader, out);
        boards.tab_list.follow(tab_list, reader, out);
        boards.boss_bar.follow(wanted.boss_bar.as_ref(), reader, out);
        names = boards.names.follow(wanted.names.as_ref(), reader);
    });
    if let Some(mut place) = world.get_mut::<Boards>(player) {
        *place = boards;
    }
    if let Some(names) = names {
        world.entity_mut(player).insert(names);
    }
}
