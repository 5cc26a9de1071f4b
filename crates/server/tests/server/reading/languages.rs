//! Every shipped menu and message exists in English and in Spanish.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use keyfall_config::{Context, Document, Node, Template, Theme, Values};

use super::menu_text;
use crate::{assert_says, server, server_with};

const SPANISH: &str = "messages/es/menus.yml";
const CRATE_MENU: &str = "menus/emotes/crate.yml";
/// The functions whose first text is the key of a message.
const TAKE_KEYS: [&str; 5] = ["phrase(", "reply(", "refusal(", "tell(", ".word("];

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

fn parse(path: &Path) -> Document {
    Document::parse("", &fs::read(path).unwrap(), &Context::default())
}

fn crates() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each text of a file, with the keys that lead to it.
fn texts(path: &[String], node: &Node<'_>) -> Vec<(Vec<String>, String)> {
    if node.is_map() {
        let below = |(key, node): (String, Node<'_>)| texts(&[path, &[key]].concat(), &node);
        return node.entries().into_iter().flat_map(below).collect();
    }
    node.items().iter().filter_map(|item| Some((path.to_vec(), item.string()?))).collect()
}

/// Whether any letter is left of a line without its markup and its values.
fn has_words(line: &str) -> bool {
    let mut values = Values::new();
    for written in line.split('%').skip(1).step_by(2) {
        values.set(written.split([':', '|']).next().unwrap().to_owned(), 2);
    }
    Template::parse(line, &Theme::default()).render(&values).plain().contains(char::is_alphabetic)
}

fn placeholders(line: &str) -> BTreeSet<&str> {
    line.split('%').skip(1).step_by(2).filter_map(|written| written.split([':', '|']).next()).collect()
}

#[test]
fn every_line_of_every_shipped_menu_has_a_spanish_one() {
    let server = server();
    let spanish = parse(&server.folder().join(SPANISH));
    let known: BTreeSet<&str> = spanish.root().keys().collect();
    let menus = files_below(&server.folder().join("menus"));
    assert!(menus.len() > 15, "{menus:?}");

    let all = menus.iter().flat_map(|path| texts(&[], &parse(path).root()));
    let read =
        all.filter(|(keys, _)| keys.last().is_some_and(|key| ["title", "name", "lore"].contains(&&**key)));
    let missing: BTreeSet<String> = read
        .filter(|(_, line)| has_words(line) && !known.contains(line.as_str()))
        .map(|(_, line)| format!("'{0}': '{0}'\n", line.replace('\'', "''")))
        .collect();
    assert!(missing.is_empty(), "translate these in {SPANISH}:\n{}", String::from_iter(missing));
}

#[test]
fn a_translated_line_keeps_its_placeholders() {
    for (line, translation) in parse(&server().folder().join(SPANISH)).root().entries() {
        assert_eq!(placeholders(&line), placeholders(&translation.string().unwrap()), "in {line}");
    }
}

#[test]
fn each_player_sees_a_menu_in_their_language_or_else_in_the_servers() {
    for (language, for_the_rest) in [("en", "Click to open"), ("es", "Haz clic para abrir")] {
        let mut server = server_with(&[("config/server.yml", &format!("language: {language}"))]);
        let readers = [("es_mx", "Haz clic para abrir"), ("en_gb", "Click to open"), ("de_de", for_the_rest)];
        for (locale, line) in readers {
            let player = server.join_speaking(locale, locale);
            server.console(&format!("keys give {locale} emotes 1"));
            server.command(player, "crate emotes");
            assert_says(menu_text(&server, player), line);
        }
    }
}

#[test]
fn an_owners_lines_stay_as_written_until_the_owner_translates_them() {
    let mut server = server();
    let menu = fs::read_to_string(server.folder().join(CRATE_MENU)).unwrap();
    server.write(CRATE_MENU, &menu.replace("Prizes and odds", "What is inside"));
    let spanish_menu = |server: &mut keyfall_testkit::TestServer| {
        assert_says(server.console("reload"), "Reloaded");
        let ana = server.join_speaking("Ana", "es_es");
        server.command(ana, "crate emotes");
        menu_text(server, ana)
    };
    let text = spanish_menu(&mut server);
    assert_says(&text, "What is inside");
    assert_says(&text, "Cerrar");

    server.write(SPANISH, "'{info}&lWhat is inside': '{info}&lQué hay dentro'");
    let text = spanish_menu(&mut server);
    assert_says(&text, "Qué hay dentro");
    assert_says(&text, "Cerrar");
}

fn message_keys(folder: &Path) -> BTreeSet<String> {
    let files = files_below(folder).into_iter().filter(|path| !path.ends_with("menus.yml"));
    files.flat_map(|path| texts(&[], &parse(&path).root())).map(|(keys, _)| keys.join("-")).collect()
}

/// The texts that directly follow a call's plain arguments, as in `tell(world, player, "chest-empty", ..)`.
fn first_texts<'a>(code: &'a str, call: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(call).skip(1).filter_map(|rest| {
        let (before, rest) = rest.split_once('"')?;
        let is_plain = before.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "_,.&".contains(c));
        let text = rest.split_once('"')?.0;
        (is_plain && text.chars().all(|c| c.is_ascii_lowercase() || c == '-')).then_some(text)
    })
}

fn shipped_code() -> String {
    let is_shipped = |path: &PathBuf| {
        let path = path.strip_prefix(crates()).unwrap();
        ["host/src", "keycrate/src", "plugins"].iter().any(|folder| path.starts_with(folder))
            && path.extension().is_some_and(|ending| ending == "rs")
            && !path.iter().any(|part| part == "tests" || part == "tests.rs")
    };
    let files = files_below(crates()).into_iter().filter(is_shipped);
    let code: String = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn every_message_that_the_code_names_has_a_text_in_both_languages() {
    let (server, code) = (server(), shipped_code());
    let named = TAKE_KEYS.iter().flat_map(|call| first_texts(&code, call));
    let mut wanted: BTreeSet<String> = named.map(str::to_owned).collect();
    assert!(wanted.len() > 100, "{wanted:?}");

    // A reason in the history is one of the ledger's own words, or the cause of a plugin's transaction.
    let ledger = fs::read_to_string(crates().join("store/src/ledger/entry.rs")).unwrap();
    let reserved = ledger.split("const RESERVED").nth(1).unwrap().split('"').nth(1).unwrap();
    let reasons = reserved.split([' ', '\\', '\n']).filter(|word| !word.is_empty());
    let causes = ["Transaction::new(", "payout("].into_iter().flat_map(|call| first_texts(&code, call));
    let causes = causes.chain(["chest", "mine", "wear", "take-off"]);
    wanted.extend(reasons.chain(causes).map(|reason| format!("history-reason-{reason}")));

    let [english, spanish] = ["en", "es"].map(|it| message_keys(&server.folder().join("messages").join(it)));
    wanted.extend(english.union(&spanish).cloned());
    for (language, keys) in [("English", english), ("Spanish", spanish)] {
        let missing: Vec<_> = wanted.difference(&keys).collect();
        assert!(missing.is_empty(), "no text in {language} for {missing:?}");
    }
}

#[test]
fn players_of_two_languages_do_not_share_the_faces_of_a_reel() {
    let mut server = server_with(&[crate::ONLY_WAVE]);
    for (name, locale, line) in [("Alex", "en_us", "Unlocked!"), ("Ana", "es_es", "¡Desbloqueado!")] {
        let player = server.join_speaking(name, locale);
        server.open(player, "emotes", 1);
        server.ticks(200);
        assert_says(menu_text(&server, player), line);
    }
}
