//! What a script can do.

use super::*;
use crate::text_at;

#[test]
fn what_a_player_types_stays_text_and_the_scripts_markup_does_not() {
    let (mut server, alex) = running(
        "command('echo <words:text>', { everyone: true }, ({ player, args }) => {
           player.tell(args.words);
           player.tell(text`{success}%player% said ${args.words}`);
           server.broadcast(markup('&aAll: %it%', { it: args.words }));
         });",
    );
    let typed = "&c<red>%online% {error}";
    assert_eq!(
        reply(&mut server, alex, &format!("echo {typed}")),
        format!("{typed}\nAlex said {typed}\nAll: {typed}")
    );
}

#[test]
fn a_command_has_typed_arguments_a_permission_and_a_line_of_help() {
    let (mut server, alex) = running(
        "command('sum|plus <a:integer> [b:number]', { console: true, description: 'Adds up' },
           ({ args, reply }) => reply(args.a + (args.b ?? 1)));
         command('mine', { everyone: true }, ({ player }) => player.tell('yours'));",
    );
    assert_eq!([server.console("sum 2 0.5"), server.console("plus 2")], ["2.5", "3"]);
    assert_says(server.console("sum two"), "Error:");
    assert_says(server.console("mine"), "Error:");
    assert_says(server.console("help"), "Adds up");
    assert_says(reply(&mut server, alex, "sum 1"), "permission");
    server.console("op Alex");
    server.chat(alex);
    assert_eq!(reply(&mut server, alex, "sum 1"), "2");
}

#[test]
fn the_console_does_not_wait_for_ever() {
    let (mut server, _) = running("command('never', { console: true }, () => new Promise(() => {}));");
    assert_says(server.console("never"), "has not finished this command");
}

#[test]
fn events_arrive_in_order_with_their_players() {
    let (mut server, alex) = running(
        "const heard: string[] = [];
         on('start', ({ reloaded }) => heard.push(`start ${reloaded}`));
         on('join', ({ player, first }) => heard.push(`join ${player} ${first}`));
         on('chat', ({ line }) => heard.push(`chat ${line}`));
         on('keys', ({ crate, before, after }) => crate === 'vote' && heard.push(`keys ${before} ${after}`));
         on('receive', ({ kind, id, amount }) => id === 'vote' && heard.push(`receive ${amount} ${kind}`));
         on('quit', ({ player }) => heard.push(`quit ${player.name}`));
         on('vote', ({ player, name }) => heard.push(`vote ${name} ${player?.name}`));
         command('heard', { console: true }, ({ reply }) => reply(heard.join('; ')));",
    );
    server.say(alex, "hello");
    server.console("keys give Alex vote 2");
    server.quit(alex);
    for name in ["Alex", "Nobody"] {
        server.console(&format!("vote test {name}"));
        server.ticks(3);
    }
    assert_eq!(
        server.console("heard"),
        "start false; join Alex true; chat hello; keys 0 2; receive 2 keys; quit Alex; vote Alex Alex; vote Nobody undefined"
    );
}

#[test]
fn the_types_name_only_events_that_exist() {
    let types = include_str!("../../../../plugins/scripts/api/keyfall.d.ts");
    let events = types.split_once("interface Events {").unwrap().1.split_once("\n  }").unwrap().0;
    let names = events.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(':')).map(|it| it.0);
    let names: Vec<_> = names.filter(|name| name.chars().all(char::is_alphabetic)).collect();
    assert_eq!(names.len(), 27);
    running(&names.iter().map(|name| format!("on('{name}', () => {{}});")).collect::<String>());
}

#[test]
fn timers_count_ticks_and_can_be_cancelled() {
    let (mut server, alex) = running(&go("let count = 0;
         const timer = every('1s', () => { player.tell(++count); if (count === 2) timer.cancel(); });
         after('30t', () => player.tell('once'));"));
    assert_eq!(told(&mut server, alex), "");
    server.ticks(100);
    assert_eq!(server.chat(alex), ["1", "once", "2"]);
}

#[test]
fn the_clock_is_in_the_servers_time_zone() {
    let body = go("const ahead = clock().hour * 60 + clock().minute - Math.floor(Date.now() / 60000) % 1440;
         player.tell(Math.round((ahead + 1440) % 1440 / 30));");
    let files = [(PATH, &*script(&body)), ("config/server.yml", "time-zone: Asia/Kolkata")];
    let (mut server, alex) = with_alex(server_with(&files));
    assert_eq!(told(&mut server, alex), "11");
}

#[test]
fn a_placeholder_is_the_players_own_or_their_record_or_everyones() {
    let (mut server, alex) = running(&format!(
        "const mood = placeholder('mood', {{ record: 'mood' }}); mood.set('calm');\n{}",
        go("const show = () => player.tell(text`%script.mood%`);
            show();
            await player.transaction().put('mood', '&cstored').commit();
            show();
            mood.setFor(player, 'own');
            show();")
    ));
    assert_eq!(told(&mut server, alex), "calm\n&cstored\nown");
}

#[test]
fn a_menu_shows_rows_and_its_buttons_call_the_script() {
    let (mut server, alex) = running(&format!(
        "const list = menu({{ title: 'For %who%', rows: 1,
           pagination: {{ slots: '0-8', item_template: {{ material: 'PAPER', name: '%id%', actions: ['script:run pick %id%'] }} }} }});
         const ding = effect({{ actionBar: {{ text: 'Ding' }}, sound: 'BLOCK_BELL_USE' }});
         action('pick', ({{ player, args }}) => {{ player.tell(args.join('|')); player.play(ding); player.closeMenu(); }});\n{}",
        go("player.open(list, { values: { who: player.name }, rows: [{ id: 'one' }, { id: 'two words' }] });")
    ));
    told(&mut server, alex);
    assert_eq!(server.window(alex).title, "For Alex");
    assert_says(text_at(&server, alex, 1), "two words");
    server.click(alex, 1);
    server.ticks(2);
    assert_eq!(server.chat(alex), ["two words"]);
    assert!(server.view(alex).window.is_none());
}

#[test]
fn a_crate_comes_with_a_reload_and_keeps_its_blocks_in_a_file() {
    let (mut server, alex) = with_alex(server_with(&[(crate::CONFIG, "crate: { blocks: [] }")]));
    let body =
        "crate('pets', { 'spin-frames': 1, rewards: { cat: { name: 'Cat', icon: 'COD', price: 5 } } });
                on('prize', ({ player, reward }) => player.tell(`${reward.name} is ${reward.tier}`));";
    server.write(PATH, &script(body));
    assert!(!server.console("reload").contains("warning:"));
    server.console("keys give Alex pets 1");
    server.command(alex, "crate pets 1");
    server.ticks(80);
    assert_says(server.chat(alex).join("\n"), "Cat is common");
    assert_eq!(server.account("Alex").unlocked("pets"), ["cat"]);
    assert_eq!(server.audit(), [""; 0]);

    server.close_window(alex);
    server.console("op Alex");
    server.look_at(alex, crate::EMOTE_BLOCK);
    reply(&mut server, alex, "crateadmin pets block add");
    assert!(!server.console("reload").contains("warning:"));
    assert_says(server.console("crateadmin pets block list"), "3, 66, 4");
    assert_eq!(std::fs::read_to_string(server.folder().join(PATH)).unwrap(), script(body));
}
