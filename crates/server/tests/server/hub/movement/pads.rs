//! Launch pads.

use valence::prelude::{BlockState, ChunkLayer};

use super::*;
use crate::assert_says;

fn pads(list: &str) -> String {
    format!("launch-pads: {{ list: {{ {list} }} }}")
}

#[test]
fn a_pad_throws_who_steps_or_lands_on_it_but_not_who_jumps_over() {
    let pad = "a: { at: '0, 65, -2', direction: North, forward: 2, up: '0.5', sound: BLOCK_BELL_USE }";
    let (mut server, alex) = lobby(&pads(pad));
    server.step_in_air(alex, [0.5, 65.8, -1.5]);
    assert!(launches(&server, alex).is_empty());
    server.step(alex, [0.5, 65.0, -1.5]);
    assert_eq!(launches(&server, alex), [[0.0, 0.5, -2.0]]);
    assert_eq!(server.view(alex).sounds, ["block.bell.use"]);

    server.step(alex, SPAWN);
    server.step(alex, [0.5, 65.0, -1.5]);
    assert_eq!(launches(&server, alex).len(), 1);
    server.ticks(8);
    server.step(alex, SPAWN);
    server.step(alex, [0.5, 65.0, -1.5]);
    assert_eq!(launches(&server, alex).len(), 2);
}

#[test]
fn pads_go_by_their_kind_and_by_what_they_lie_on_unless_their_place_has_its_own() {
    let (mut server, alex) = lobby(&pads(
        "slime: { block: 'minecraft:Slime_Block', forward: 0, up: 1 },
         plates: { block: STONE_PRESSURE_PLATE, on: REDSTONE_BLOCK, forward: 1, up: 0 },
         special: { at: [4, 64, -2], direction: 90, forward: 3, up: 0 }",
    ));
    let world = server.world();
    let mut layer = world.query::<&mut ChunkLayer>().single_mut(world);
    for (x, y, block) in [
        (1, 64, BlockState::SLIME_BLOCK),
        (2, 65, BlockState::STONE_PRESSURE_PLATE),
        (3, 65, BlockState::STONE_PRESSURE_PLATE),
        (3, 64, BlockState::REDSTONE_BLOCK),
        (4, 64, BlockState::SLIME_BLOCK),
    ] {
        layer.set_block([x, y, -2], block);
    }
    for x in [1.5, 2.5, 3.5, 4.5] {
        server.step(alex, [x, 65.0, -1.5]);
        server.ticks(8);
    }
    assert_eq!(launches(&server, alex), [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [-3.0, 0.0, 0.0]]);
}

#[test]
fn the_hardest_throw_is_not_set_back_and_excuses_no_leap() {
    let (mut server, alex) = lobby(&pads("a: { at: '0 65 -1', direction: north, forward: 3.9, up: 3.9 }"));
    server.step(alex, [0.5, 65.0, -0.5]);
    let (mut at, mut velocity) = (DVec3::new(0.5, 65.0, -0.5), server.view(alex).motion.launches[0]);
    for _ in 0..10 {
        at += velocity;
        server.step_in_air(alex, at.into());
        velocity = (velocity - DVec3::Y * 0.08) * DVec3::new(0.91, 0.98, 0.91);
    }
    assert!(at.y > 95.0, "{at}");
    assert_eq!(position(&mut server, alex), rounded(at));
    server.step_in_air(alex, (at + DVec3::X * 10.5).into());
    assert_eq!(position(&mut server, alex), rounded(at));
}

#[test]
fn a_wrong_pad_is_an_error_that_names_the_cause() {
    let (mut server, _) = lobby("");
    for (pad, problem) in [
        ("up: 1", "needs either"),
        ("at: '0 65 0', block: STONE", "needs either"),
        ("at: '0 65 0', forward: 4", "from 0 to 3.9"),
        ("at: '0 65 0', direction: nort", "north"),
        ("block: slime_blok", "slime_block"),
        ("block: AIR", "other than air"),
    ] {
        let answer = reload(&mut server, &pads(&format!("a: {{ {pad} }}")));
        assert_says(&answer, "error");
        assert_says(&answer, problem);
    }
}
