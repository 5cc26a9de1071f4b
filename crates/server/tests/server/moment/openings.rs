//! The ways to show an opening, which all show the same prizes.

use std::sync::Arc;

use keyfall::prelude::{Animation, Opening, OpeningFiles, OpeningPlugin, Showing, World};

use super::*;

/// The openings that play in a menu, each with its skip button.
const IN_MENUS: [(&str, i16); 3] = [("INVENTORY", 45), ("CARDS", 40), ("STRIP", 53)];

fn playing(opening: &str) -> (TestServer, TestPlayer) {
    with_gems(&[(GEMS, &gems(&format!("opening: {opening}\n  test-seed: 7")))])
}

fn gems_carried(server: &TestServer, player: TestPlayer) -> u32 {
    ["coal", "diamond", "emerald"].into_iter().map(|gem| count(server, player, gem)).sum()
}

#[test]
fn the_same_seed_gives_the_same_prizes_under_every_opening() {
    let runs = ["INVENTORY", "SPATIAL", "CARDS", "STRIP"].map(|opening| {
        let (mut server, alex) = playing(opening);
        let mut prizes = Vec::new();
        for amount in 1..=4 {
            server.open(alex, "gems", amount);
            assert_eq!(server.view(alex).window.is_none(), opening == "SPATIAL");
            let (total, mut ticks) = (prizes.len() + usize::from(amount), 0..1000);
            while prizes.len() < total && ticks.next().is_some() {
                server.tick();
                prizes.extend(won(&mut server, alex));
            }
        }
        assert_eq!((prizes.len(), server.audit()), (10, Vec::new()), "{opening}");
        prizes
    });
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:?}");
}

#[test]
fn a_skip_reveals_every_prize_at_once_and_shows_it() {
    for ((opening, skip), places) in IN_MENUS.into_iter().zip([[19, 21, 23], [20, 22, 24], [47, 49, 51]]) {
        let (mut server, alex) = playing(opening);
        server.open(alex, "gems", 3);
        assert_eq!(gems_carried(&server, alex), 0);
        server.click(alex, skip);
        assert_eq!(won(&mut server, alex), places.map(|at| slot(&server, alex, at).name), "{opening}");
        assert_eq!(slot(&server, alex, skip as usize).name, "Open more");
        let shown = server.window(alex).clone();
        server.ticks(200);
        assert_eq!((server.window(alex), gems_carried(&server, alex)), (&shown, 3));
        assert_eq!(won(&mut server, alex), [""; 0]);
    }
}

#[test]
fn closing_quitting_and_reloading_lose_no_prize() {
    for (opening, _) in IN_MENUS {
        let (mut server, alex) = playing(opening);
        server.open(alex, "gems", 2);
        server.close_window(alex);
        server.ticks(101);
        assert_eq!(won(&mut server, alex).len(), 2, "{opening}");

        server.open(alex, "gems", 2);
        server.console("reload");
        server.ticks(210);
        assert_eq!(won(&mut server, alex).len(), 2, "{opening}");
        assert!(server.view(alex).window.is_some());

        server.open(alex, "gems", 2);
        server.quit(alex);
        let alex = server.join("Alex");
        server.ticks(5);
        assert_eq!((gems_carried(&server, alex), server.audit()), (6, Vec::new()), "{opening}");
    }
}

#[test]
fn cards_look_alike_until_each_is_turned_once() {
    let (mut server, alex) = playing("CARDS");
    server.open(alex, "gems", 4);
    let back = slot(&server, alex, 19);
    assert!([21, 23, 25].iter().all(|&at| slot(&server, alex, at) == back));
    assert!([12, 14, 16].iter().all(|&at| slot(&server, alex, at) == slot(&server, alex, 10)));

    server.click(alex, 23);
    assert_eq!(won(&mut server, alex), [slot(&server, alex, 23).name]);
    server.click(alex, 23);
    server.click(alex, 22);
    assert_eq!(won(&mut server, alex), [""; 0]);
    assert!([19, 21, 25].iter().all(|&at| slot(&server, alex, at) == back));

    server.ticks(100);
    assert_eq!(won(&mut server, alex), [slot(&server, alex, 19).name], "the first card turns by itself");
}

#[test]
fn the_strip_slides_left_and_stops_on_each_prize_in_turn() {
    let (mut server, alex) = playing("STRIP");
    server.open(alex, "gems", 2);
    let faces = |server: &TestServer| (18..27).map(|at| slot(server, alex, at).name).collect::<Vec<_>>();
    let mut landings = Vec::new();
    for tick in 1..200 {
        let before = faces(&server);
        server.tick();
        let now = faces(&server);
        assert!(tick == 86 || now == before || now[..8] == before[1..], "at tick {tick}");
        for prize in won(&mut server, alex) {
            assert_eq!(slot(&server, alex, ON_STRIP).name, prize);
            landings.push(tick);
        }
    }
    assert_eq!(landings, [61, 147]);
}

/// Reveals the first of two prizes after a second, and then gives up. It turns down a single prize.
struct Impatient;

impl Opening for Impatient {
    fn read(_: &OpeningFiles<'_>) -> Self {
        Self
    }

    fn start(self: Arc<Self>, _: &mut World, showing: &Showing) -> Option<Box<dyn Animation>> {
        (showing.prizes().len() > 1).then(|| Box::new(Self) as Box<dyn Animation>)
    }
}

impl Animation for Impatient {
    fn tick(&mut self, world: &mut World, showing: &Showing) -> bool {
        showing.reveal(world, usize::from(showing.age(world) >= 20));
        showing.age(world) < 30
    }
}

#[test]
fn a_plugins_opening_chooses_the_moment_and_cannot_keep_a_prize_back() {
    let plugins = (ShippedPlugins, OpeningPlugin::<Impatient>::new("IMPATIENT"));
    let mut server = TestServer::with_files(plugins, &[(GEMS, &gems("opening: impatient"))]);
    let alex = server.join("Alex");
    server.console("keys give Alex gems 4");
    server.open(alex, "gems", 3);
    let told = [19, 1, 10].map(|ticks| {
        server.ticks(ticks);
        won(&mut server, alex).len()
    });
    assert_eq!((told, server.view(alex).window.is_none()), ([0, 1, 2], true));

    server.open(alex, "gems", 1);
    assert_eq!(server.window(alex).slots.len(), 54, "the reels stand in");
}
