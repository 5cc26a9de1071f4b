//! The server's icon and its resource pack.

use keyfall_testkit::{TestPlayer, TestServer, Version};
use valence::protocol::Packet;
use valence::protocol::packets::play::ResourcePackStatusC2s;

use crate::{assert_says, server_with};

const LOBBY: &str = "config/lobby.yml";
const URL: &str = "http://127.0.0.1/pack.zip";
const LOADED: u8 = 0;
const DECLINED: u8 = 1;
const FAILED: u8 = 2;
const ACCEPTED: u8 = 3;

fn pack(digit: &str, more: &str) -> String {
    format!("resource-pack: {{ url: '{URL}', sha1: {}, {more} }}", digit.repeat(40))
}

fn reload(server: &mut TestServer, lobby: &str) -> String {
    server.write(LOBBY, lobby);
    server.console("reload")
}

fn answer(server: &mut TestServer, player: TestPlayer, statuses: &[u8]) {
    statuses.iter().for_each(|&status| server.send(player, ResourcePackStatusC2s::ID, vec![status]));
    server.ticks(2);
}

#[test]
fn a_pack_is_offered_again_only_if_it_changed() {
    let mut server = server_with(&[(LOBBY, &pack("0", "prompt: Please"))]);
    let players = Version::ALL.map(|it| (it, server.join_with(&format!("P{}", it.protocol()), it)));
    for lobby in [pack("0", "prompt: Reworded"), pack("A", ""), pack("a", "enabled: false")] {
        assert_says(reload(&mut server, &lobby), "Reloaded");
    }
    for (version, player) in players {
        let offers: Vec<_> = server.boards(player).packs.iter().map(Option::as_deref).collect();
        let expected: &[_] =
            if version.is_modern() { &[Some(URL), None, Some(URL), None] } else { &[Some(URL); 2] };
        assert_eq!(offers, expected, "{version}");
    }
}

#[test]
fn only_declining_a_required_pack_disconnects() {
    let mut server = server_with(&[(LOBBY, &pack("0", ""))]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    answer(&mut server, alex, &[DECLINED]);
    answer(&mut server, sam, &[ACCEPTED, LOADED]);
    assert_eq!(server.view(alex).kicked, None);

    reload(&mut server, &pack("0", "required: true"));
    assert_eq!([alex, sam].map(|player| server.boards(player).packs.len()), [2, 1]);
    answer(&mut server, alex, &[DECLINED]);
    assert_says(server.view(alex).kicked.as_ref().unwrap(), "needs its resource pack");

    let kim = server.join("Kim");
    answer(&mut server, kim, &[ACCEPTED, FAILED, FAILED]);
    assert_eq!(server.chat(kim).iter().filter(|line| line.contains("did not load")).count(), 1);
    assert_eq!(server.view(kim).kicked, None);
}

#[test]
fn a_bad_pack_or_icon_is_named() {
    let mut server = server_with(&[]);
    server.write("server-icon.png", "GIF89a");
    for (lobby, cause) in [
        (&*pack("0", "").replace("http:", "ftp:"), "must start with https://"),
        (&pack("0", "").replace("pack.zip", "my pack.zip"), "such as %20"),
        (&pack("g", ""), "must be 40 characters"),
        (&format!("resource-pack: {{url: '{URL}'}}"), "must be 40 characters"),
        ("server-icon: {enabled: true}", "server-icon.png: error: this is not a PNG"),
        ("server-icon: {enabled: false}", "Reloaded"),
    ] {
        assert_says(reload(&mut server, lobby), cause);
    }
}
