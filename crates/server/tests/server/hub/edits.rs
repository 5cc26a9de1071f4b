//! Placing and breaking blocks in creative mode.

mod placing;
mod saving;

use keyfall_host::blocks::AnyBlock;
use valence::prelude::*;
use valence::protocol::packets::play::player_action_c2s::PlayerAction;
use valence::protocol::packets::play::{PlayerActionC2s, PlayerInteractBlockC2s};
use valence::protocol::{Encode, Packet, VarInt};

use crate::*;

const LOBBY: &str = "config/lobby.yml";
const ON: &str = "edits: { enabled: true }";
/// A block in the sky, which each test has to itself with the air around it.
const POST: [i32; 3] = [0, 100, 0];
const ON_POST: [i32; 3] = [0, 101, 0];

/// Alex, an operator in creative mode, who hovers north of the post and looks south.
struct Builder {
    server: TestServer,
    alex: TestPlayer,
}

impl Builder {
    fn new() -> Self {
        Self::on(server_with(&[(LOBBY, ON)]))
    }

    fn on(mut server: TestServer) -> Self {
        let alex = server.join("Alex");
        for line in ["op Alex", "gamemode creative Alex", "tp Alex 0 100 -3"] {
            server.console(line);
        }
        keyfall_host::blocks::place(server.world(), "test", POST.into(), BlockState::STONE);
        server.ticks(3);
        server.turn(alex, 0.0, 0.0);
        server.chat(alex);
        Self { server, alex }
    }

    fn hold(&mut self, item: &str) {
        self.server.console("clear Alex");
        self.server.console(&format!("give Alex {item}"));
        self.server.ticks(3);
        self.server.chat(self.alex);
    }

    /// Clicks the upper part of a side.
    fn click(&mut self, block: [i32; 3], face: Direction) {
        self.send(&PlayerInteractBlockC2s {
            hand: Hand::Main,
            position: block.into(),
            face,
            cursor_pos: Vec3::new(0.5, 0.75, 0.5),
            head_inside_block: false,
            sequence: VarInt(1),
        });
    }

    fn place(&mut self, item: &str, block: [i32; 3], face: Direction) {
        self.hold(item);
        self.click(block, face);
    }

    fn hit(&mut self, block: [i32; 3]) {
        let (action, direction) = (PlayerAction::StartDestroyBlock, Direction::Up);
        self.send(&PlayerActionC2s { action, position: block.into(), direction, sequence: VarInt(1) });
    }

    fn send<P: Packet + Encode>(&mut self, packet: &P) {
        let mut body = Vec::new();
        packet.encode(&mut body).unwrap();
        self.server.send(self.alex, P::ID, body);
        self.server.ticks(2);
    }

    fn at(&mut self, block: [i32; 3]) -> String {
        at(&mut self.server, block)
    }

    fn heard(&mut self) -> String {
        self.server.chat(self.alex).join("\n")
    }
}

fn at(server: &mut TestServer, block: [i32; 3]) -> String {
    server.tick();
    AnyBlock::at(server.world(), block.into()).to_string()
}

#[test]
fn only_creative_mode_with_the_permission_changes_anything() {
    let mut builder = Builder::new();
    builder.server.console("gamemode survival Alex");
    builder.place("dirt", POST, Direction::Up);
    builder.hit(POST);
    builder.server.console("gamemode creative Alex");
    builder.server.console("deop Alex");
    builder.place("dirt", POST, Direction::Up);
    builder.hit(POST);
    assert_says(builder.heard(), "permission keyfall.build");
    assert_eq!([builder.at(POST), builder.at(ON_POST)], ["stone", "air"]);

    builder.server.console("perm add Alex keyfall.build");
    builder.place("dirt", POST, Direction::Up);
    builder.hit(POST);
    assert_eq!([builder.at(POST), builder.at(ON_POST)], ["air", "dirt"]);
}

#[test]
fn keys_and_items_with_data_are_never_placed() {
    let mut builder = Builder::new();
    builder.place("stone{Unbreakable:1b}", POST, Direction::Up);
    assert_says(builder.heard(), "Only a plain block");
    builder.server.console("clear Alex");
    builder.server.console("keys item Alex emotes 1");
    builder.server.ticks(5);
    builder.click(POST, Direction::Up);
    assert_eq!((carried(&builder.server, builder.alex).len(), &*builder.at(ON_POST)), (1, "air"));
}

#[test]
fn crates_and_mines_are_protected() {
    let mut builder = Builder::new();
    for (place, block) in [("3 65 2", EMOTE_BLOCK), ("0 65 -13", [0, 66, -16])] {
        builder.server.console(&format!("tp Alex {place}"));
        builder.server.ticks(3);
        let before = builder.at(block);
        builder.hit(block);
        assert_says(builder.heard(), "belongs to a crate, a loot chest or a mine");
        assert_eq!(builder.at(block), before);
        assert_ne!(before, "air");
    }
}

#[test]
fn nothing_is_built_where_a_client_would_not_draw_it() {
    let mut builder = Builder::new();
    builder.server.console("tp Alex 31 100 0");
    builder.place("dirt", [33, 100, 0], Direction::Up);
    assert_says(builder.heard(), "beyond the edge");
    assert_eq!(builder.at([33, 100, 0]), "air");
}
