//! What a stranger's plugin can hear, and raise.

use keyfall_host::HostApp;
use keyfall_host::chat::ChatLine;
use keyfall_host::events::{Raised, Voted, raise};
use keyfall_host::players::KeysChanged;
use keyfall_keycrate::{CrateOpened, PrizeRevealed, Purchased};
use valence::prelude::*;
use valence::protocol::packets::play::ChatMessageC2s;
use valence::protocol::{Encode, Packet};

use super::*;

#[derive(Resource, Default)]
struct Heard(Vec<String>);

struct Listener;

/// An event of the plugin's own.
struct Swore(String);

impl Raised for Swore {}

impl Plugin for Listener {
    fn build(&self, app: &mut App) {
        app.init_resource::<Heard>()
            .add_hook(|world, it: &CrateOpened| note(world, format!("opened {} of {}", it.count, it.of.id())))
            .add_hook(|world, it: &PrizeRevealed| {
                note(world, format!("{} {}", it.prize.reward, it.prize.duplicate))
            })
            .add_hook(|world, it: &KeysChanged| {
                note(world, format!("{} {} to {}", it.crate_id, it.before, it.after))
            })
            .add_hook(|world, it: &Purchased| {
                note(world, format!("bought {} for {}", it.rewards[0], it.charged[0].amount))
            })
            .add_hook(|world, it: &Voted| note(world, format!("{} voted on {}", it.player, it.site)))
            .add_hook(|world, it: &Swore| note(world, format!("swore: {}", it.0)))
            .add_hook(|world, said: &ChatLine| {
                if said.line.contains("darn") {
                    said.cancel();
                    raise(world, &Swore(said.line.clone()));
                }
            });
    }
}

fn note(world: &mut World, what: String) {
    world.resource_mut::<Heard>().0.push(what);
}

fn heard(server: &mut TestServer) -> Vec<String> {
    std::mem::take(&mut server.world().resource_mut::<Heard>().0)
}

fn listening() -> (TestServer, TestPlayer) {
    let mut server = TestServer::with_files((ShippedPlugins, Listener), &[ONLY_WAVE]);
    let alex = server.join("Alex");
    (server, alex)
}

#[test]
fn an_opening_is_heard_at_its_commit_and_each_prize_as_it_lands() {
    let (mut server, alex) = listening();
    server.console("keys give Alex emotes 2");
    assert_eq!(heard(&mut server), ["emotes 1 to 3"]);
    server.open(alex, "emotes", 2);
    assert_eq!(heard(&mut server), ["emotes 3 to 2", "opened 2 of emotes"]);
    server.ticks(200);
    assert_eq!(heard(&mut server), ["wave false", "wave true"]);
}

#[test]
fn a_refused_opening_is_not_heard_and_leaves_the_player_free_to_open() {
    let (mut server, alex) = listening();
    server.open(alex, "emotes", 2);
    assert_eq!(heard(&mut server), [""; 0]);
    server.open(alex, "emotes", 1);
    assert_says(heard(&mut server).concat(), "opened 1");
}

#[test]
fn a_vote_is_heard_once_and_its_repeat_is_not() {
    let (mut server, _) = listening();
    for _ in 0..2 {
        server.console("vote test Alex Top Site");
    }
    assert_eq!(heard(&mut server), ["emotes 1 to 2", "Alex voted on top_site"]);
}

#[test]
fn a_plugin_can_cancel_a_chat_line_and_raise_an_event_of_its_own() {
    let (mut server, alex) = listening();
    server.chat(alex);
    for line in ["darn it", "hello"] {
        let mut body = Vec::new();
        (line, [0_u8; 21]).encode(&mut body).unwrap();
        server.send(alex, ChatMessageC2s::ID, body);
    }
    server.tick();
    let chat = server.chat(alex);
    assert!(chat.len() == 1 && chat[0].ends_with("hello"), "{chat:?}");
    assert_eq!(heard(&mut server), ["swore: darn it"]);
}

#[test]
fn a_purchase_is_heard_and_a_refused_one_is_not() {
    let (mut server, alex) = listening();
    for coins in ["499", "500"] {
        server.console("eco set Alex 500");
        server.command(alex, "armortrim buy pattern:sentry");
        server.console(&format!("eco set Alex {coins}"));
        server.click(alex, shop::CONFIRM);
        server.ticks(20);
    }
    assert_eq!(heard(&mut server), ["bought pattern:sentry for 500"]);
}
