//! A script that misbehaves is stopped and named, and nobody else notices.

use keyfall_host::events::{Fault, raise};

use super::*;

const WITNESS: &str = "let last = '';
    on('fault', ({ subject, cause }) => (last = `${subject}: ${cause}`));
    command('witness', { console: true }, ({ reply }) => reply(last));";

/// Runs `body` beside a sound script, and returns the fault that this one hears of.
fn fault_of(body: &str) -> String {
    let files = [(PATH, &*script(&go(body))), ("plugins/witness.ts", &*script(WITNESS))];
    let (mut server, alex) = with_alex(server_with(&files));
    told(&mut server, alex);
    server.ticks(24);
    server.chat(alex);
    assert_says(told(&mut server, alex), "The script test has been stopped");
    let list = server.console("scripts");
    assert!(list.contains("test: stopped") && list.contains("witness: running"), "{list}");
    assert_eq!(server.audit(), [""; 0]);
    server.console("witness")
}

#[track_caller]
fn assert_stops(body: &str, cause: &str) {
    let fault = fault_of(body);
    assert_says(&fault, "script test: plugins/test.ts:3: ");
    assert_says(&fault, cause);
}

#[test]
fn a_throw() {
    assert_stops("throw new Error('no luck');", "Error: no luck");
}

#[test]
fn a_loop() {
    assert_stops("for (;;) {}", "ran for more than 500 ms");
}

#[test]
fn a_block_inside_a_built_in() {
    assert_stops("/(a+)+$/.test('a'.repeat(40) + '!');", "ran for more than 500 ms");
}

#[test]
fn memory() {
    assert_stops("const all = []; for (;;) all.push(new Uint8Array(1 << 20));", "32 MiB of memory");
}

#[test]
fn the_stack() {
    assert_stops("const down = (): number => down() + 1; down();", "stack");
}

#[test]
fn a_flood_of_requests() {
    assert_stops("for (let n = 0; n < 400; n++) server.broadcast('spam');", "more than the server can do");
}

#[test]
fn too_many_requests_in_a_second() {
    assert_stops(
        "for (let n = 0; n < 10_001; n++) player.closeMenu();",
        "more than 10000 requests in a second",
    );
}

#[test]
fn more_events_than_its_queue_holds() {
    let (mut server, _) = running("on('fault', () => {});");
    raise(server.world(), &Fault { subject: "test".into(), cause: "a".repeat(33 << 20) });
    server.ticks(2);
    assert_says(server.console("scripts"), "fell behind");
}

#[test]
fn there_is_no_way_out() {
    let (mut server, alex) = running(&go(
        "const names = ['fetch', 'require', 'process', 'std', 'os', 'WebSocket', 'send', 'bridge'];
         const modules = await Promise.allSettled(['os', 'std', './witness.ts'].map((name) => import(name)));
         const ways = [...names.map((name) => globalThis[name]), import.meta.send, ...modules.map((it) => it.value)];
         player.tell(`${ways.filter(Boolean).length} of ${ways.length}`);",
    ));
    assert_eq!(told(&mut server, alex), "0 of 12");
}

#[test]
fn a_request_that_is_too_large() {
    assert_stops("player.tell('a'.repeat(300_000));", "more than 256 KiB");
}

#[test]
fn a_text_that_multiplies() {
    let text = "let it = text`ha`; for (let n = 0; n < 9; n++) it = markup('%it%'.repeat(99), { it }); player.tell(it);";
    assert_stops(text, "8,192 characters");
}

#[test]
fn many_texts_that_each_multiply() {
    let values =
        "const it = markup('%a%'.repeat(80), { a: 'a'.repeat(90) }), values = { ...Array(100).fill(it) };";
    assert_stops(&format!("{values} player.tell(markup('hi', values));"), "512 KiB of text");
    assert_stops(&format!("{values} player.open({{ menu: 0 }}, {{ rows: [values] }});"), "512 KiB of text");
}

#[test]
fn too_many_timers() {
    assert_stops("for (let n = 0; n < 4200; n++) after('1h', () => {});", "more than 4096 timers");
}

#[test]
fn too_many_transactions_waiting() {
    let flood =
        "every('1t', () => { for (let n = 0; n < 200; n++) player.transaction().add('n').commit(); });";
    assert_stops(flood, "more than 2000 transactions");
}

#[test]
fn ten_transactions_go_to_storage_each_tick() {
    let (mut server, alex) =
        running(&go("for (let n = 0; n < 100; n++) player.transaction().add('n').commit();"));
    server.command(alex, "go");
    server.tick();
    let mut count = |ticks| {
        server.ticks(ticks);
        server.account("Alex").count("script-test", "n").unwrap()
    };
    let first = count(0);
    assert_eq!([count(1) - first, count(1) - first, count(10)], [10, 20, 100]);
}

#[test]
fn no_more_than_64_transactions_are_in_flight() {
    let (mut server, alex) =
        running(&go("for (let n = 0; n < 100; n++) player.transaction().add('n').commit();"));
    server.command(alex, "go");
    server.tick();
    let before = server.account("Alex").count("script-test", "n").unwrap();
    // Without the rest of a tick, no answer of storage is applied.
    (0..20).for_each(|_| server.world().run_schedule(keyfall_host::valence::app::First));
    assert_eq!(server.account("Alex").count("script-test", "n"), Some(before + 64));
}

#[test]
fn a_stopped_scripts_crate_keeps_working_and_a_reload_starts_it_again() {
    let (mut server, alex) = running(&format!(
        "crate('pets', {{ 'spin-frames': 1, 'start-keys': 1, rewards: {{ cat: {{ icon: 'COD' }} }} }});\n{}",
        go("throw 1;")
    ));
    told(&mut server, alex);
    assert_says(server.console("scripts"), "stopped");
    server.command(alex, "crate pets 1");
    server.ticks(80);
    assert_eq!(server.account("Alex").unlocked("pets"), ["cat"]);
    server.console("reload");
    assert_says(server.console("scripts"), "test: running");
}
