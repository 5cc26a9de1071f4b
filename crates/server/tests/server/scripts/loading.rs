//! `reload` and `check`, which are all or nothing for scripts too.

use keyfall::ShippedPlugins;
use keyfall_host::Hub;
use keyfall_host::files::Trial;

use super::*;

#[test]
fn each_mistake_is_reported_at_its_line() {
    let (mut server, _) = running("");
    for (body, error) in [
        ("const a: = 1;", "error: Unexpected token"),
        ("import fs from 'node:fs'; fs;", "can import only \"keyfall\""),
        ("throw new Error('no luck');", "the script threw Error: no luck"),
        ("for (;;) {}", "ran for more than"),
        ("on('prise', () => {});", "no event \"prise\"; did you mean \"prize\"?"),
        ("server.transaction().add('n').commit();", "has to wait until the script is live"),
        ("command('reload', {}, () => {});", "/reload is a built-in command"),
        ("command('a <b:player>', {}, () => {});", "is no argument"),
        ("menu({ items: { a: { slot: 0, Commands: ['console: op Alex'] } } });", "cannot have \"commands\""),
        ("crate('vote', { rewards: {} });", "there is a crate \"vote\" already"),
        ("crate('pets', { rewards: { cat: { weight: 'much' } } });", "much"),
        ("placeholder('a'); placeholder('A');", "declared twice"),
        ("for (let n = 0; n < 300; n++) on('join', () => {});", "declares 256 things at most"),
        ("for (let n = 0; n < 9; n++) crate(`c${n}`, { rewards: {} });", "8 crates at most"),
    ] {
        server.write(PATH, &script(body));
        let answer = server.console("reload");
        let line = answer.lines().find(|line| line.contains(error));
        assert!(
            answer.starts_with("Error") && line.is_some_and(|it| it.contains("plugins/test.ts:2:")),
            "{body}\n{answer}"
        );
    }
}

#[test]
fn a_command_goes_to_one_script_or_to_the_lobby() {
    let (mut server, _) = running(&go(""));
    server.write("plugins/twin.ts", &script(&go("")));
    assert_says(server.console("reload"), "plugins/twin.ts:2:1: error: /go is declared by");
    server.write("plugins/twin.ts", "");
    server.write("config/lobby.yml", "commands: { go: { message: Hello } }");
    assert_says(server.console("reload"), "error: /go is declared");
}

#[test]
fn a_failed_reload_keeps_the_old_script_and_shows_nothing_of_the_new() {
    let counter = format!(
        "let count = 0; every('1s', () => server.broadcast('old'));\n{}",
        go("player.tell(++count);")
    );
    let (mut server, alex) = running(&counter);
    assert_says(told(&mut server, alex), "1");
    server.write(
        PATH,
        &script("server.broadcast('new'); on('start', ({ players }) => players[0].tell('started'));"),
    );
    server.write("config/crates/broken.yml", "rewards: [");
    assert_says(server.console("reload"), "Error");
    let said = told(&mut server, alex);
    assert!(said.contains('2') && said.contains("old") && !said.contains("new"), "{said}");

    std::fs::remove_file(server.folder().join("config/crates/broken.yml")).unwrap();
    server.chat(alex);
    server.console("reload");
    server.ticks(60);
    assert_eq!(server.chat(alex), ["new", "started"]);
    assert_says(told(&mut server, alex), "Error");
}

#[test]
fn the_old_scripts_serve_while_a_reload_waits_for_a_top_level() {
    let (mut server, alex) = running(&go("player.tell('old');"));
    server.console("op Alex");
    server.chat(alex);
    server.write(PATH, &script("for (;;) {}"));
    server.wait_for_storage(false);
    server.command(alex, "reload");
    assert_says(server.console("scripts"), "test: running");
    assert_eq!(server.chat(alex), [""; 0]);
    server.wait_for_storage(true);
    server.ticks(4);
    assert_says(server.chat(alex).join("\n"), "ran for more than");
    assert_eq!(told(&mut server, alex), "old");
}

#[test]
fn a_trial_sees_the_crates_of_scripts_and_has_no_effects() {
    let (mut server, alex) = running(
        "crate('pets', { rewards: { cat: { name: 'Cat' } } });
         command('pet', {}, () => {});
         server.broadcast('loaded');
         on('start', ({ reloaded }) => reloaded && server.broadcast('reloaded'));",
    );
    let trial = Trial::new(server.world());
    let check = |unlock: &str| {
        let draft =
            format!("rewards: {{ pet: {{ name: Pet, tier: common, unlocks: {{ pets: [{unlock}] }} }} }}");
        let report = trial.check([("config/crates/gift.yml".to_owned(), draft.into())].into());
        Vec::from_iter(report.diagnostics().iter().map(ToString::to_string)).join("\n")
    };
    assert_eq!(check("cat"), "");
    assert_says(check("dog"), "the crate \"pets\" has no unlock \"dog\"");
    server.ticks(4);
    assert_eq!(server.chat(alex), [""; 0]);
    assert_says(server.console("scripts"), "test: running");
}

#[test]
fn a_script_reads_the_same_as_windows_saves_it() {
    let text = format!("\u{feff}{}", script(&go("player.tell(`a\nb`.length);")).replace('\n', "\r\n"));
    let (mut server, alex) = with_alex(server_with(&[("plugins/Test.TS", &text)]));
    assert_eq!(told(&mut server, alex), "3");
    assert_says(server.console("scripts"), "test: running");
}

#[test]
fn slips_in_names_and_too_many_scripts_are_reported() {
    let (mut server, _) = running("");
    server.write(PATH, &script("menu({ items: { a: { slot: 0, actions: ['script:run gone'] } } });"));
    server.write("plugins/old.js", "");
    let answer = server.console("reload");
    assert_says(&answer, "no script has an action \"gone\"");
    assert_says(&answer, "plugins/old.js: warning: nothing reads this file");
    (0..32).for_each(|n| server.write(&format!("plugins/a{n}.ts"), ""));
    server.write("plugins/my quest.ts", "");
    let answer = server.console("reload");
    assert_says(&answer, "holds 32 scripts at most");
    assert_says(&answer, "plugins/my quest.ts: error: a script is named with");
}

#[test]
fn the_types_are_written_again_and_the_owners_tsconfig_is_not() {
    let mut server = server_with(&[("plugins/keyfall.d.ts", "// old"), ("plugins/tsconfig.json", "{}")]);
    let read = |path| std::fs::read_to_string(server.folder().join(path)).unwrap();
    assert_says(read("plugins/keyfall.d.ts"), "declare module \"keyfall\"");
    assert_eq!(read("plugins/tsconfig.json"), "{}");
    assert!(
        !Hub::new(server.folder(), ShippedPlugins)
            .write_defaults()
            .unwrap()
            .iter()
            .any(|it| it.contains("plugins/"))
    );
    assert_says(server.console("scripts"), "There are no scripts");
}
