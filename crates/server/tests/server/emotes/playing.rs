//! What the player and the others are shown, and every way that it ends.

use keyfall_keycrate::Crates;
use valence::math::Quat;
use valence::protocol::packets::play::PlayerInteractBlockC2s;
use valence::protocol::{Encode, Packet};

use super::*;

const BOUND: &str = "crate: { blocks: ['world,3,66,4,0,0'] }\nbehaviour: { cooldown: 0 }";

fn spinning(config: &str) -> (TestServer, [TestPlayer; 2]) {
    let (mut server, [alex, sam]) = stage(config);
    server.command(alex, "emote play spin");
    server.ticks(GRACE);
    assert_eq!((puppet(&server, sam).len(), server.sees(sam, alex)), (BODY, false));
    (server, [alex, sam])
}

#[test]
fn a_puppet_takes_the_players_place_until_its_last_pose() {
    let (mut server, [alex, sam]) = stage("");
    assert_says(answer(&mut server, alex, "emote play WAVE"), "Playing Wave.");

    let parts = puppet(&server, sam);
    assert_eq!((parts.len(), &parts), (BODY, &puppet(&server, alex)));
    assert!(parts.iter().any(|part| part.item.as_ref().unwrap().nbt.contains_key("SkullOwner")));
    assert!(!server.sees(sam, alex) && server.sees(alex, sam));
    let (eye, look) = server.camera(alex).unwrap();
    assert!(eye.z > SPAWN.z + 2.0 && look.vec().z < -0.8, "from the front: {eye} {look:?}");
    assert_eq!(server.camera(sam), None);

    server.ticks(20);
    assert_eq!(puppet(&server, sam).len(), BODY);
    server.tick();
    assert_restored(&mut server, &[alex, sam]);
    assert_eq!(server.view(sam).sounds.iter().filter(|sound| *sound == "block.bell.use").count(), 1);
    assert!(!server.view(alex).sounds.contains(&"entity.item.pickup".to_owned()), "it was not cancelled");
}

#[test]
fn viewers_are_sent_the_compiled_frames_turned_to_where_the_player_faces() {
    let (mut server, [alex, sam]) = stage("");
    let emotes = server.world().resource::<Crates>().get("emotes").unwrap().clone();
    let take = keyfall_emotes::choreography(&emotes, "spin").unwrap().take(0);
    let (turn, mut checked) = (Quat::from_rotation_y(-90_f32.to_radians()), 0);
    server.turn(alex, 90.0, 30.0);
    server.command(alex, "emote play spin");

    for tick in 1..100 {
        let shown = puppet(&server, sam);
        for (frame, &(part, to)) in
            take.frame(tick).iter().flat_map(|it| it.moves.iter().map(move |to| (it, to)))
        {
            let (shown, corner) = (&shown[part], Vec3::new(0.5, 0.4, 0.3));
            let drawn =
                shown.translation + shown.left_rotation * (shown.scale * (shown.right_rotation * corner));
            assert!(drawn.abs_diff_eq(turn * to.point(corner), 1e-4), "part {part} at tick {tick}");
            assert_eq!(shown.glide_ticks, frame.ticks as i32);
            checked += 1;
        }
        server.tick();
    }
    assert!(checked > 100);
}

#[test]
fn every_early_end_restores_the_player_for_everyone() {
    let ends: [(&str, fn(&mut TestServer, TestPlayer)); 10] = [
        ("a step", |server, alex| server.walk(alex, [0.0, 0.0, -0.7])),
        ("sneaking", |server, alex| server.sneak(alex)),
        ("a left click", |server, alex| server.left_click(alex, EMOTE_BLOCK)),
        ("a right click", |server, alex| server.right_click(alex, EMOTE_BLOCK)),
        ("a click on themselves", |server, alex| server.hit_entity(alex, 0)),
        ("/emote cancel", |server, alex| server.command(alex, "emote stop")),
        ("an admin", |server, _| {
            assert_says(server.console("emotesadmin cancel Alex"), "Stopped the emote of Alex")
        }),
        ("an admin, for all", |server, _| {
            assert_says(server.console("emotesadmin cancel"), "Stopped 1 emote.")
        }),
        ("a short teleport", |server, _| drop(server.console("tp Alex 0.5 65 0.1"))),
        ("a reload", |server, _| drop(server.console("reload"))),
    ];
    let (mut server, [alex, sam]) = stage(BOUND);
    for (count, (name, end)) in (1..).zip(ends) {
        server.command(alex, "emote play spin");
        server.ticks(GRACE);
        assert!(!server.sees(sam, alex), "before {name}");
        end(&mut server, alex);
        assert!(server.sees(sam, alex), "after {name}");
        assert_restored(&mut server, &[alex, sam]);
        assert_eq!(server.view(alex).window, None, "{name} did nothing else");
        assert_eq!(server.view(alex).sounds.iter().filter(|it| *it == "entity.item.pickup").count(), count);
    }
}

#[test]
fn the_click_that_ends_it_spends_no_key_however_long_it_is_held() {
    let (mut server, [alex, sam]) = spinning(BOUND);
    server.console("emotesadmin item key Alex 1");
    server.ticks(5);
    server.right_click(alex, EMOTE_BLOCK);
    let mut again = Vec::new();
    let (position, face, cursor_pos) = (EMOTE_BLOCK.into(), Direction::Up, Vec3::ZERO);
    let click = PlayerInteractBlockC2s {
        hand: Hand::Main,
        position,
        face,
        cursor_pos,
        head_inside_block: false,
        sequence: 0.into(),
    };
    click.encode(&mut again).unwrap();
    for _ in 0..5 {
        server.send(alex, PlayerInteractBlockC2s::ID, again.clone());
        server.ticks(4);
    }
    assert_restored(&mut server, &[alex, sam]);
    assert_eq!(count(&server, alex, "tripwire_hook"), 1);

    server.right_click(alex, EMOTE_BLOCK);
    server.ticks(5);
    assert_eq!(count(&server, alex, "tripwire_hook"), 0);
}

#[test]
fn a_first_click_a_small_drift_and_looking_around_do_not_end_it() {
    let (mut server, [alex, sam]) = stage("");
    server.command(alex, "emote play spin");
    server.hit_entity(alex, 0);
    server.ticks(GRACE);
    server.walk(alex, [0.3, 0.0, 0.0]);
    server.turn(alex, 120.0, -40.0);
    assert!(!server.sees(sam, alex));

    server.command(alex, "emote cancel");
    let entity = server.entity(alex);
    assert_eq!(server.world().get::<Look>(entity), Some(&Look::default()), "they face as they did before");
}

#[test]
fn quitting_takes_the_puppet_away_and_keeps_the_cooldown() {
    let (mut server, [alex, sam]) = spinning("behaviour: { cooldown: 30s }");
    server.quit(alex);
    let alex = server.join("Alex");
    assert_restored(&mut server, &[alex, sam]);
    assert_says(answer(&mut server, alex, "emote play wave"), "can play Wave in 30s");
}

#[test]
fn a_kick_or_a_stop_in_the_middle_leaves_nothing_behind() {
    let (mut server, [_, sam]) = spinning("");
    server.console("kick Alex");
    assert_restored(&mut server, &[sam]);
    server.console("emotesadmin play Sam spin");

    let mut server = server.restart(ShippedPlugins);
    let players = ["Alex", "Sam"].map(|name| server.join(name));
    assert_restored(&mut server, &players);
}

#[test]
fn late_viewers_get_the_present_pose_and_then_the_player_in_their_armor() {
    let (mut server, [alex, sam]) = stage("");
    server.console("give Alex iron_helmet");
    server.ticks(5);
    server.click_with(alex, 36, 1, 0);
    let far = server.join("Far");
    server.console("tp Far 0.5 65 300");
    server.command(alex, "emote play spin");
    server.ticks(15);
    assert!(puppet(&server, far).is_empty());

    let (late, id) = (server.join("Late"), server.entity_id(alex));
    server.console("tp Far 0.5 65 -3");
    let places =
        |server: &TestServer, viewer| puppet(server, viewer).iter().map(Shown::place).collect::<Vec<_>>();
    for viewer in [late, far] {
        assert_eq!(places(&server, viewer), places(&server, sam));
        assert!(!server.sees(viewer, alex));
    }
    assert!(!server.view(late).armor.contains_key(&id));

    server.sneak(alex);
    assert_restored(&mut server, &[alex, sam, late, far]);
    assert_eq!(server.view(late).armor[&id][0].as_ref().unwrap().material, "iron_helmet");
}

#[test]
fn a_loop_ends_at_the_endless_limit() {
    let (mut server, [alex, sam]) = spinning("behaviour: { endless-limit: 5s }");
    server.ticks(100 - GRACE - 2);
    assert!(!server.sees(sam, alex));
    server.ticks(3);
    assert_restored(&mut server, &[alex, sam]);
}

#[test]
fn the_camera_circles_with_the_puppet_in_the_middle_and_stops_short_of_walls() {
    let (mut server, [alex, _]) = spinning("");
    let world = server.world();
    let mut lobby = world.query::<&mut ChunkLayer>().single_mut(world);
    for (y, z) in (65..69).flat_map(|y| (-4..5).map(move |z| (y, z))) {
        lobby.set_block([2, y, z], BlockState::STONE);
    }
    let (target, mut xs) = (SPAWN + DVec3::Y * 1.1, Vec::new());
    for _ in 0..80 {
        server.tick();
        let (eye, look) = server.camera(alex).unwrap();
        assert!((target - eye).normalize().as_vec3().abs_diff_eq(look.vec(), 1e-3));
        xs.push(eye.x);
    }
    assert!(
        xs.iter().all(|x| *x < 2.0) && xs.iter().any(|x| *x > 1.4) && xs.iter().any(|x| *x < -2.0),
        "{xs:?}"
    );
}

#[test]
fn without_the_camera_or_cancel_on_move_a_player_still_cannot_wander_unseen() {
    let (mut server, [alex, sam]) =
        spinning("camera: { enabled: false }\nbehaviour: { cancel-on-move: false }");
    assert_eq!(server.camera(alex), None);
    server.walk(alex, [0.0, 0.0, -5.0]);
    assert!(!server.sees(sam, alex));
    server.walk(alex, [0.0, 0.0, -4.0]);
    assert_restored(&mut server, &[alex, sam]);
}

#[test]
fn every_shipped_emote_plays_with_all_its_parts_and_its_torso_in_front_of_the_camera() {
    let mut server = server_with(&[(CONFIG, "behaviour: { cooldown: 0, endless-limit: 1s }")]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    let emotes = server.world().resource::<Crates>().get("emotes").unwrap().clone();
    assert_eq!(emotes.pool().len(), 68);
    for id in (0..).map_while(|index| emotes.pool().reward(index)) {
        let emote = keyfall_emotes::choreography(&emotes, id.as_str()).unwrap();
        let partner = if emote.is_duet() { "Sam" } else { "" };
        assert_says(server.console(&format!("emotesadmin play Alex {id} {partner}")), "Alex is playing");
        let (parts, (eye, look)) = (puppet(&server, sam), server.camera(alex).unwrap());
        assert_eq!(parts.len(), emote.take(0).parts().len(), "{id}");
        assert!(
            parts.iter().all(|part| part.item.as_ref().is_some_and(|it| it.material != "barrier")),
            "{id}"
        );
        assert!((parts[0].place() - eye).normalize().as_vec3().dot(look.vec()) > 0.85, "{id}");
        server.console("emotesadmin cancel");
        assert_restored(&mut server, &[alex, sam]);
    }
}

#[test]
fn the_player_and_a_bystander_have_the_whole_puppet_in_view() {
    let mut server = server_with(&[(CONFIG, "behaviour: { cooldown: 0 }")]);
    let [alex, sam, kim] = ["Alex", "Sam", "Kim"].map(|name| server.join(name));
    server.walk(sam, [-2.0, 0.0, 0.0]);
    server.walk(kim, [1.0, 0.0, -4.0]);
    server.turn(alex, 180.0, 0.0);
    server.look_at(kim, [0, 65, 0]);
    for (emote, partner) in [("wave", ""), ("air_guitar", ""), ("high_five", "Sam")] {
        server.console(&format!("emotesadmin play Alex {emote} {partner}"));
        server.ticks(16);
        for (viewer, name) in [(alex, "player"), (kim, "bystander")] {
            assert!(puppet(&server, viewer).len() >= BODY);
            let seen = picture(&mut server, viewer, &format!("emote-{emote}-{name}"));
            assert!(!seen.faults().concat().contains("out of view"), "{emote}, {name}: {:?}", seen.faults());
        }
        server.console("emotesadmin cancel");
    }
}

#[test]
fn a_3d_opening_and_an_emote_each_end_the_other() {
    let (mut server, [alex, sam]) = spinning("crate: { opening: SPATIAL }\nbehaviour: { cooldown: 0 }");
    server.open(alex, "emotes", 1);
    server.ticks(5);
    assert!(server.sees(sam, alex) && server.camera(alex).is_none());
    assert!(!server.view(alex).entities.texts().is_empty());

    server.command(alex, "emote play spin");
    server.ticks(5);
    assert_eq!((server.view(alex).entities.texts().len(), puppet(&server, alex).len()), (0, BODY));
}
