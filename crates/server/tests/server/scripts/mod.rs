//! Scripts in `plugins/`, as the server runs them.

mod api;
mod limits;
mod loading;
mod records;

use keyfall_testkit::{TestPlayer, TestServer};

use crate::{assert_says, reply, server_with};

const PATH: &str = "plugins/test.ts";
/// The first line of every script here.
const IMPORTS: &str = "import { action, after, clock, command, crate, effect, every, findPlayer, markup, menu, on, \
                       placeholder, server, shared, text } from 'keyfall';";

fn script(body: &str) -> String {
    format!("{IMPORTS}\n{body}")
}

/// A server with one script, whose `body` begins on line 2, and Alex.
fn running(body: &str) -> (TestServer, TestPlayer) {
    with_alex(server_with(&[(PATH, &script(body))]))
}

fn with_alex(mut server: TestServer) -> (TestServer, TestPlayer) {
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    server.ticks(2);
    server.chat(alex);
    (server, alex)
}

/// A script whose `/go` runs `body`, which is on line 3.
fn go(body: &str) -> String {
    format!("command('go', {{ everyone: true }}, async ({{ player }}) => {{\n{body}\n}});")
}

/// What `/go` tells Alex, after enough ticks for a few transactions.
fn told(server: &mut TestServer, alex: TestPlayer) -> String {
    server.command(alex, "go");
    server.ticks(16);
    server.chat(alex).join("\n")
}
