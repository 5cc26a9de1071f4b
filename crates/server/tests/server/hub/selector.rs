//! What the hub knows of other servers.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use keyfall_testkit::{TestPlayer, TestServer};

use crate::{assert_says, reply, server, server_with, text_at};

const LOBBY: &str = "config/lobby.yml";

/// A hub that lists a server which answers each ping with these bytes.
fn beside(answer: Vec<u8>) -> (TestServer, TestPlayer) {
    beside_changing(Arc::new(Mutex::new(answer)))
}

fn beside_changing(answer: Arc<Mutex<Vec<u8>>>) -> (TestServer, TestPlayer) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 256]).and_then(|_| stream.write_all(&answer.lock().unwrap()));
        }
    });
    let lobby = format!(
        "servers: {{ refresh: 1s, list: {{ Survival: {{ address: '{address}', public-address: '127.0.0.1:1' }} }} }}\n\
         commands: {{ look: {{ message: '%status.survival% %players.survival%' }} }}"
    );
    let mut server = server_with(&[(LOBBY, &lobby)]);
    let alex = server.join("Alex");
    server.console("op Alex");
    server.chat(alex);
    (server, alex)
}

fn status(json: &str) -> Vec<u8> {
    [&[json.len() as u8 + 2, 0, json.len() as u8], json.as_bytes()].concat()
}

fn first_news(server: &mut TestServer, player: TestPlayer) -> String {
    for _ in 0..2000 {
        let seen = reply(server, player, "look");
        if seen != "Unknown ?" {
            return seen;
        }
        thread::sleep(Duration::from_millis(5));
    }
    panic!("the ping never ended");
}

fn pick_survival(server: &mut TestServer, player: TestPlayer) -> String {
    server.command(player, "servers");
    server.click(player, 11);
    server.chat(player).join("\n")
}

#[test]
fn a_server_that_answers_is_up_and_an_old_client_is_told_its_address() {
    let (mut server, alex) = beside(status(r#"{"players":{"online":7,"max":20}}"#));
    assert_eq!(first_news(&mut server, alex), "Online 7");
    assert_says(pick_survival(&mut server, alex), "Add 127.0.0.1:1 to your server list");

    let (mut server, alex) = beside(status("{}"));
    assert_eq!(first_news(&mut server, alex), "Online ?");
}

#[test]
fn a_server_with_no_sound_answer_is_down_and_nobody_is_sent_there() {
    for answer in [Vec::new(), status("not json"), vec![0xff, 0xff, 0x7f]] {
        let (mut server, alex) = beside(answer);
        assert_eq!(first_news(&mut server, alex), "Offline 0");
        server.console("reload");
        assert_says(pick_survival(&mut server, alex), "survival is offline");
    }
}

#[test]
fn a_bad_entry_is_named() {
    let mut server = server();
    for (servers, problem) in [
        ("list: { a: { address: 'a b' } }", "is no server address"),
        ("list: { a: { address: '127.0.0.1:99999' } }", "from 1 to 65535"),
        ("list: { 'a b': {} }", "a server's name is"),
        ("refresh: 0", "from 1s to 1h"),
    ] {
        server.write(LOBBY, &format!("servers: {{ {servers} }}"));
        assert_says(server.console("reload"), problem);
    }
}

#[test]
fn an_open_selector_follows_a_server_that_goes_down() {
    let answer = Arc::new(Mutex::new(status(r#"{"players":{"online":7,"max":20}}"#)));
    let (mut server, alex) = beside_changing(answer.clone());
    first_news(&mut server, alex);
    server.command(alex, "servers");
    assert_says(text_at(&server, alex, 11), "Status: Online\nPlayers: 7");

    answer.lock().unwrap().clear();
    let has_followed = (0..2000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        server.tick();
        text_at(&server, alex, 11).contains("Status: Offline\nPlayers: 0")
    });
    assert!(has_followed, "{}", text_at(&server, alex, 11));
}
