//! `keyfall text`, and generated text in the game.

use std::collections::HashSet;

use super::*;
use crate::cli::{folder, keyfall};

const OWN: &str = "config/generators/Own.txt";
const MESSAGES: &str = "messages/en/server.yml";

#[test]
fn text_prints_the_same_texts_for_the_same_seed() {
    let folder =
        folder(&[("a.txt", ";@tpl|main\n\"[b.n]\"\n[gone]\n;@use\nb:b"), ("b.txt", ";n\n[d1000000]")]);
    let run = |arguments: &str| keyfall(folder.path(), &format!("text a.txt {arguments}"));
    let first = run("-n 3 --seed 1 --json");
    let texts: HashSet<String> = first.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((first.status, texts.len()), (0, 3));
    assert!(texts.iter().all(|text| text.starts_with('"') && text.ends_with("\"\n[gone]")));
    assert_eq!(first.err, "a.txt:3:2: warning: no table or template \"gone\"\n");
    assert_eq!(run("-n 3 --seed 1 --json").out, first.out);
    assert_ne!(run("-n 3 --seed 2 --json").out, first.out);
    assert_eq!(run("-n 2").out.lines().count(), 5);
    assert_eq!(run("-n 4 --entry n").out.lines().filter(|line| line.parse::<u32>().is_ok()).count(), 4);
}

#[test]
fn text_refuses_what_it_cannot_draw() {
    let folder = folder(&[("a.txt", ";loop\n[loop]")]);
    for (arguments, status, reason) in [
        ("text a.txt", 1, "a.txt:2: markers nest more than 64 deep"),
        ("text a.txt --entry lop", 1, "no table or template \"lop\"; did you mean \"loop\"?"),
        ("text b.txt", 1, "b.txt: error: cannot read this file"),
        ("text a.txt -n many", 2, "invalid value"),
    ] {
        let run = keyfall(folder.path(), arguments);
        assert_eq!((run.status, &*run.out), (status, ""));
        assert_says(run.err, reason);
    }
}

#[test]
fn check_covers_the_generators_and_the_placeholders_that_name_them() {
    let check = |files: &[(&str, &str)], status: i32, reason: &str| {
        let run = keyfall(folder(files).path(), "check");
        assert_eq!(run.status, status, "{}", run.err);
        assert_says(run.err, reason);
    };
    let hidden = ("config/generators/._Own.txt", "\0\0");
    check(
        &[(OWN, "a\n[b|mai]\n;b\nb"), hidden],
        0,
        "config/generators/Own.txt:2:4: warning: no filter \"mai\"",
    );
    check(&[(OWN, "[main]")], 1, "a trial draw failed at config/generators/Own.txt:1: markers nest");
    let misspelt =
        (MESSAGES, "welcome: '%text.relic%'\nchat: '%text.relics.swrod%'\nreloaded: '%text.own.b%'");
    let run = keyfall(folder(&[misspelt, (OWN, "a\n;b\n[b]")]).path(), "check");
    assert_eq!((run.status, run.err.matches(": error: %text.").count()), (1, 3));
    for reason in ["did you mean \"relics\"?", "did you mean \"sword\"?", "Own.txt:3: markers nest"] {
        assert_says(&run.err, reason);
    }
}

#[test]
fn a_message_is_drawn_once_for_all_its_readers_and_stays_text() {
    let chat = (MESSAGES, "say: '%text.own%/%text.own% %message%'");
    let mut server = server_with(&[chat, (OWN, "&c<b>%player%[d1000000000]")]);
    let (alex, sam) = (server.join("Alex"), server.join_speaking("Sam", "en_gb"));
    let mut say = |line: &str| {
        server.console(&format!("say {line}"));
        server.tick();
        let [first, second] = [alex, sam].map(|player| server.chat(player).pop().unwrap());
        assert_eq!(first, second);
        first
    };
    let heard = say("[d6] %text.own%");
    let (drawn, rest) = heard.split_once('/').unwrap();
    assert!(drawn.strip_prefix("&c<b>%player%").unwrap().parse::<u32>().is_ok());
    assert_eq!(rest, format!("{drawn} [d6] %text.own%"));
    assert_ne!(say("[d6] %text.own%"), heard);
}

#[test]
fn a_reload_takes_a_changed_generator_and_refuses_a_broken_one() {
    let mut server = server_with(&[(MESSAGES, "welcome: 'Hi, %text.own%'"), (OWN, "first")]);
    server.write(OWN, "second");
    server.console("reload");
    server.write(OWN, "0,third");
    assert_says(server.console("reload"), "Own.txt:1:1: error: the table \"main\" has no row");
    let alex = server.join("Alex");
    assert_eq!(server.chat(alex)[0], "Hi, second");
}

#[test]
fn each_win_of_a_crate_reward_gets_its_own_name() {
    let file = "crate: {start-keys: 2, spin-frames: 4, stagger-seconds: 0}\n\
        items: {relic: {material: BOW, name: '%text.own%'}}\nrewards: {relic: {items: ['item:relic']}}";
    let mut server = server_with(&[("config/crates/box.yml", file), (OWN, "No. [d1000000000]")]);
    let alex = server.join("Alex");
    server.open(alex, "box", 2);
    server.ticks(40);
    server.close_window(alex);
    server.ticks(4);
    let names = server.view(alex).inventory.values().map(|item| &*item.name);
    assert_eq!(names.filter(|name| name.starts_with("No. ")).collect::<HashSet<_>>().len(), 2);
    assert_eq!(server.audit(), [""; 0]);
}
