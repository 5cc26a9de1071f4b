//! Players as other players are shown them, and the caps on a crowd.

use keyfall_testkit::Kind;

use super::*;

/// Longer than the time after which each client's view is chosen again.
const TURN: u32 = 21;

/// Players in a row to the east of the spawn, two blocks apart.
fn row<const N: usize>(crowd: &str) -> (TestServer, [TestPlayer; N]) {
    let files = [("config/server.yml", crowd), (CONFIG, "behaviour: {require-permission: false}")];
    let mut server = server_with(&files);
    let players = std::array::from_fn(|place| {
        let player = server.join(&format!("Player{place}"));
        server.console(&format!("tp Player{place} {} 65 0", 2 * place));
        player
    });
    server.ticks(TURN);
    (server, players)
}

fn seen_by(server: &mut TestServer, viewer: TestPlayer, players: &[TestPlayer]) -> Vec<usize> {
    (0..players.len()).filter(|&place| server.sees(viewer, players[place])).collect()
}

#[test]
fn a_client_gets_the_nearest_players_up_to_the_cap() {
    let (mut server, players) = row::<8>("crowd: {players: 2}");
    assert_eq!(seen_by(&mut server, players[0], &players), [1, 2]);

    server.console("tp Player0 16 65 0");
    server.ticks(TURN);
    assert_eq!(seen_by(&mut server, players[0], &players), [6, 7]);
}

#[test]
fn the_place_of_someone_who_leaves_goes_to_the_next_nearest() {
    let (mut server, players) = row::<8>("crowd: {players: 2}");
    assert_eq!(seen_by(&mut server, players[0], &players), [1, 2]);
    server.quit(players[1]);
    server.ticks(TURN);
    assert_eq!(seen_by(&mut server, players[0], &players[2..]), [0, 1]);
}

#[test]
fn in_a_larger_crowd_everyone_has_had_their_turn_within_a_second() {
    let (mut server, players) = row::<18>("crowd: {players: 17}");
    assert!(players.iter().all(|&viewer| seen_by(&mut server, viewer, &players).len() == 17));
}

#[test]
fn a_reload_changes_the_cap() {
    let (mut server, players) = row::<4>("");
    assert_eq!(seen_by(&mut server, players[0], &players), [1, 2, 3]);
    server.write("config/server.yml", "crowd: {players: 1}");
    server.console("reload");
    server.ticks(TURN);
    assert_eq!(seen_by(&mut server, players[0], &players), [1]);
}

#[test]
fn a_player_beyond_the_view_distance_is_taken_away_and_comes_back() {
    let (mut server, [alex, sam]) = row("view-distance: 2");
    server.console("tp Player1 40 65 0");
    server.tick();
    assert!(!server.sees(alex, sam));
    server.console("tp Player1 20 65 0");
    server.tick();
    assert!(server.sees(alex, sam));
}

#[test]
fn a_client_gets_the_nearest_puppets_and_always_its_own() {
    let puppets = |crowd| {
        let (mut server, players) = row::<4>(crowd);
        players[1..].iter().for_each(|&dancer| server.command(dancer, "emote play sway"));
        server.ticks(TURN);
        players.map(|player| {
            let heads = server.view(player).entities.of(Kind::Item);
            let heads = heads.filter(|part| part.item.as_ref().unwrap().material == "player_head");
            let mut places: Vec<i32> = heads.map(|head| head.position.x as i32 / 2).collect();
            places.sort_unstable();
            places
        })
    };
    assert_eq!(puppets("")[0], [1, 2, 3]);
    assert_eq!(puppets("crowd: {puppets: 1}")[0], [1]);
    assert_eq!(puppets("crowd: {puppets: 0}"), [vec![], vec![1], vec![2], vec![3]]);
}
