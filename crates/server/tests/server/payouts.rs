//! Commands as rewards, and as a store sends them.

use keyfall::ShippedPlugins;
use keyfall_testkit::TestServer;

use crate::{assert_says, count, server, server_with};

const BOX: &str = "config/crates/box.yml";
const CHESTS: &str = "config/loot/chests.yml";
const FLOOR: [i32; 3] = [0, 64, -1];
const CONFIRM: i16 = 11;

/// One of each kind of give, as owners spell them.
const GIVES: [&str; 9] = [
    "[console] emotesadmin keys give %player% 2",
    "console: keys item %Player% emotes 1",
    "/eco give %player_name% 7",
    "give %player% diamond 3",
    "emotesadmin unlocks grant %player% wave",
    "armortrimsadmin remover %player%",
    "charmsadmin give %player% copper-ring",
    "rank add %player% vip 1h",
    "perm add %player% some.node",
];

fn list(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted: Vec<String> = lines.into_iter().map(|line| format!("'{}'", line.as_ref())).collect();
    format!("[{}]", quoted.join(", "))
}

fn crate_file(settings: &str, rewards: &str) -> String {
    format!("crate: {{start-keys: 1, {settings}}}\nrewards: {{{rewards}}}\n")
}

fn chest_file(commands: &[&str]) -> String {
    let lines = list(commands.iter().map(|line| format!("COMMAND 100 /{line}")));
    format!("chests: {{box: {{blocks: ['0, 64, -1'], cooldown: 1h, loot: {lines}}}}}\n")
}

fn select(server: &TestServer, query: &str) -> String {
    let database = rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap();
    database.query_row(query, [], |row| row.get(0)).unwrap()
}

/// Every one of [`GIVES`] is in the ledger, under the reason and the request that won it.
#[track_caller]
fn assert_paid_at_once(server: &mut TestServer, reason: &str, won_by: &str) {
    server.ticks(4);
    let kinds = select(
        server,
        &format!(
            "SELECT group_concat(kind, ' ') FROM (SELECT kind FROM ledger WHERE reason = '{reason}'
             AND request_id = (SELECT request_id FROM ledger WHERE reason = '{won_by}') ORDER BY kind)"
        ),
    );
    assert_eq!(kinds, "counted grant grant item item key key-item money unlock");
    assert_eq!(select(server, "SELECT '' || COUNT(*) FROM deliveries WHERE kind = 'command'"), "0");
    assert_eq!((server.warnings().to_vec(), server.audit()), (vec![], vec![]));
}

#[test]
fn a_chest_pays_every_kind_of_give_in_its_own_transaction() {
    let lines: Vec<_> = GIVES.iter().map(|line| line.trim_start_matches('/')).collect();
    let mut server = server_with(&[(CHESTS, &chest_file(&lines))]);
    let alex = server.join("Alex");
    server.right_click(alex, FLOOR);
    server.ticks(4);
    let paid = "SELECT group_concat(kind, ' ') || ' ' || COUNT(DISTINCT request_id)
                FROM (SELECT * FROM ledger WHERE reason = 'chest' AND kind <> 'note' ORDER BY kind)";
    assert_eq!(select(&server, paid), "counted grant grant item item key key-item money unlock 1");
    assert_eq!(select(&server, "SELECT '' || COUNT(*) FROM deliveries WHERE kind = 'command'"), "0");
    assert_eq!((server.warnings().to_vec(), server.audit()), (vec![], vec![]));
}

#[test]
fn a_gift_that_names_the_winner_or_the_site_has_them_filled_in() {
    let lines = [
        "give %player% player_head{SkullOwner:%player%} 1",
        "perm add %player% voted.%site% 1d",
        "keys give %player% %site% 2",
    ];
    let rewards = format!("votifier: {{enabled: true, rewards: {{default: {}}}}}", list(lines));
    let mut server = server_with(&[("config/server.yml", &rewards)]);
    server.join("Alex");
    server.console("vote test Alex emotes");
    server.ticks(20);
    assert_says(server.console("perm info Alex"), "voted.emotes");
    assert_eq!(server.account("Alex").keys("emotes"), 3);
    let head = select(&server, "SELECT arguments FROM refs WHERE arguments LIKE 'item %'");
    server.console("give Alex player_head{SkullOwner:Alex} 1 ref:same");
    assert_eq!(select(&server, "SELECT arguments FROM refs WHERE id = 'same'"), head);
}

#[test]
fn an_unlock_that_was_bought_twice_stays_until_both_orders_are_revoked() {
    for (joins_first, [first, second]) in [(true, ["a", "b"]), (true, ["b", "a"]), (false, ["a", "b"])] {
        let mut server = server();
        if joins_first {
            server.join("Alex");
        }
        server.console("emotesadmin unlocks grant Alex wave ref:a");
        server.console("emotesadmin unlocks grant Alex wave ref:b");
        if !joins_first {
            server.join("Alex");
        }
        let left = [first, second].map(|order| {
            server.console(&format!("revoke {order}"));
            select(&server, "SELECT '' || COUNT(*) FROM unlocks")
        });
        assert_eq!((left, server.audit()), (["1", "0"].map(String::from), vec![]));
    }
}

#[test]
fn a_vote_pays_them_in_its_own_transaction() {
    let rewards = format!("votifier: {{enabled: true, rewards: {{default: {}}}}}", list(GIVES));
    let mut server = server_with(&[("config/server.yml", &rewards)]);
    server.console("vote test Alex");
    assert_paid_at_once(&mut server, "vote", "vote");
}

#[test]
fn a_crate_a_milestone_and_a_shop_pay_them_in_their_own_transactions() {
    let all = format!("all: {{price: 900, commands: {}}}", list(GIVES));
    let milestone = format!("dirt: {{items: dirt}}, all: {{weight: 0, commands: {}}}", list(GIVES));
    for (settings, rewards, won_by) in [
        ("", all.as_str(), "open"),
        ("milestones: [{at: 1, reward: all}]", &milestone, "milestone"),
        ("", &all, "purchase"),
    ] {
        let mut server =
            server_with(&[(BOX, &crate_file(settings, &rewards.replace("items: dirt", "money: 1")))]);
        let alex = server.join("Alex");
        if won_by == "purchase" {
            server.console("eco give Alex 900");
            server.command(alex, "crate box buy all");
            server.click(alex, CONFIRM);
        } else {
            server.open(alex, "box", 1);
        }
        if won_by == "milestone" {
            let paid = "SELECT '' || COUNT(*) FROM ledger WHERE reason = 'prize'
                        AND request_id = (SELECT request_id FROM ledger WHERE reason = 'milestone')";
            assert_eq!((select(&server, paid), server.audit()), ((GIVES.len() + 1).to_string(), vec![]));
        } else {
            assert_paid_at_once(&mut server, "prize", won_by);
        }
    }
}

#[test]
fn a_reward_that_only_unlocks_by_command_is_a_duplicate_for_its_owner() {
    let file =
        crate_file("duplicate-refund: 1", "wave: {commands: 'emotesadmin unlocks grant %player% wave'}");
    let mut server = server_with(&[(BOX, &file)]);
    let alex = server.join("Alex");
    server.console("emotesadmin unlocks grant Alex wave");
    server.open(alex, "box", 1);
    assert_eq!(server.account("Alex").keys("box"), 1);
}

#[test]
fn a_give_to_others_that_a_crash_interrupts_is_finished_once() {
    let mut server = server_with(&[(CHESTS, &chest_file(&["keys giveall emotes 3", "say hello"]))]);
    let (alex, _) = (server.join("Alex"), server.join("Sam"));
    server.right_click(alex, FLOOR);
    server.ticks(8);
    assert_eq!(server.account("Sam").keys("emotes"), 4);

    // As if the server had died after running both, and before noting that.
    let mut server = server.restart_after(ShippedPlugins, |folder| {
        let undo = "INSERT INTO deliveries (id, at, holder, kind, state, server_id, payload, digest, amount)
                    SELECT column1, 0, uuid, 'command', 'started', 'hub', column2, 0, 1 FROM accounts,
                    (VALUES (1, 'keys giveall emotes 3 ref:prize-%delivery%'), (2, 'say hello')) WHERE name = 'Alex'";
        rusqlite::Connection::open(folder.join("data/keyfall.db")).unwrap().execute(undo, []).unwrap();
    });
    server.join("Sam");
    server.join("Alex");
    server.ticks(8);
    assert_eq!(server.account("Sam").keys("emotes"), 4);
    let waiting = server.console("deliveries list");
    assert!(waiting.contains("stopped during /say hello") && !waiting.contains("giveall"), "{waiting}");
}

#[test]
fn a_command_that_cannot_run_keeps_an_open_crate_from_loading_and_is_a_warning_in_a_closed_one() {
    let mut server = server();
    for (command, cause) in [
        ("lp user %player% parent add vip", "the hub has no command \"lp\""),
        ("keys give {player} emotes 1", "nothing fills in {player}"),
        ("keys give %player% emotes", "Write it like this"),
        ("keys give %player% emojis 1", "no crate \"emojis\""),
        ("keys take %player% emojis 1", "no crate \"emojis\""),
        ("give %player% diamond 6400x1000", "items to give"),
        ("rank add %player% king", "no group \"king\""),
        ("emotesadmin play %player% nonsense", "nonsense"),
        ("emote play wave", "for players to type"),
        ("gamemode creative", "player"),
        ("clear", "player"),
        ("tp 0 70 0", "player"),
        ("lootadmin chest unbind", "player"),
        ("emotesadmin crate block add", "player"),
        ("gamemode nosuch %player%", "nosuch"),
        ("keys give %player% %site% 1", "no crate \"%site%\""),
        ("[player] say hello", "cannot run as the player"),
        ("give <player> dirt", "nothing fills in <player>"),
    ] {
        let rewards = format!("one: {{commands: '{command}'}}");
        server.write(BOX, &crate_file("enabled: true", &rewards));
        let reply = server.console("reload");
        assert!(
            reply.starts_with("Error: ") && reply.contains("box.yml:2:") && reply.contains(cause),
            "{reply}"
        );
        server.write(BOX, &crate_file("enabled: false", &rewards));
        let reply = server.console("reload");
        assert!(
            reply.contains("warning: this command cannot run") && reply.starts_with("Reloaded"),
            "{reply}"
        );
    }
}

#[test]
fn nobody_can_pay_for_a_reward_that_would_pay_nothing() {
    let mut server = server();
    for (path, file, cause) in [
        (
            BOX,
            crate_file("enabled: false", "vip: {price: 9, commands: 'lp user %player% vip'}"),
            "no command",
        ),
        (BOX, crate_file("", "once: {commands: 'eco give %player% 1 ref:a-%player%'}"), "a second win"),
        (BOX, crate_file("", "once: {loot: 'COMMAND 50 /eco give %player% 1 ref:a'}"), "a second win"),
    ] {
        server.write(path, &file);
        let reply = server.console("reload");
        assert!(reply.starts_with("Error: ") && reply.contains(cause), "{reply}");
        server.write(BOX, &crate_file("", "coin: {money: 1}"));
    }
}

#[test]
fn a_reload_that_would_break_a_reward_in_another_file_changes_nothing() {
    let mut server = server_with(&[(CHESTS, &chest_file(&["rank add %player% vip"]))]);
    server.write("config/permissions.yml", "groups: {king: {}}");
    assert_says(server.console("reload"), "chests.yml:1:");
    assert_says(server.console("rank add Alex king"), "no group \"king\"");
}

#[test]
fn every_command_that_moves_value_takes_a_ref_and_can_be_revoked() {
    let mut server = server();
    let alex = server.join("Alex");
    let holdings = |server: &mut TestServer| {
        server.ticks(6);
        let reports = ["keys check Alex", "balance Alex", "perm info Alex"].map(|line| server.console(line));
        (reports, server.view(alex).inventory.values().filter(|it| it.material != "tripwire_hook").count())
    };
    for line in
        ["eco give Alex 5", "emotesadmin unlocks grant Alex bow", "rank add Alex admin", "perm add Alex a.b"]
    {
        server.console(line);
    }
    let before = holdings(&mut server);
    let takes = [
        "keys take Alex emotes 1",
        "emotesadmin keys set Alex 9",
        "eco take Alex 2",
        "emotesadmin unlocks revoke Alex bow",
        "emotesadmin unlocks clear Alex",
        "rank remove Alex admin",
        "perm remove Alex a.b",
    ];
    let gives = GIVES.iter().filter(|line| !line.contains("keys item"));
    let gives = gives.map(|line| line.replace("%player%", "Alex").replace("%player_name%", "Alex"));
    for (order, line) in gives.chain(takes.map(String::from)).enumerate() {
        let line = format!("{line} ref:order-{order}");
        server.console(&line);
        let after = holdings(&mut server);
        assert_ne!(after, before, "{line}");
        assert_says(server.console(&line), "so nothing changed");
        assert_eq!(holdings(&mut server), after, "{line}");
        assert_says(server.console(&format!("revoke order-{order}")), "Revoked");
        assert_eq!(holdings(&mut server), before, "{line}");
    }
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_ref_that_still_holds_a_placeholder_is_refused() {
    let mut server = server();
    server.join("Alex");
    for unfilled in ["{transaction}-emotes", "%transaction_id%", "<order>", "${payment.id}"] {
        assert_says(server.console(&format!("keys give Alex emotes 5 ref:{unfilled}")), "Error: ");
    }
    assert_eq!(server.account("Alex").keys("emotes"), 1);
    server.console("keys give Alex emotes 5 ref:[shop]7(emotes)");
    assert_eq!(server.account("Alex").keys("emotes"), 6);
}

#[test]
fn a_line_that_a_store_repeats_for_a_quantity_pays_the_whole_quantity_once() {
    let mut server = server();
    let alex = server.join("Alex");
    for _ in 0..3 {
        server.console("keys give Alex emotes 5x3 ref:tbx-1-77");
        server.console("keys give Alex emotes 2x1 ref:tbx-1-78");
        server.console("keys item Alex emotes 30x3 ref:tbx-1-79");
        server.console("eco give Alex 2.5x3 ref:tbx-1-80");
        server.console("rank add Alex vip 30dx3 ref:tbx-1-81");
    }
    server.ticks(4);
    assert_eq!((server.account("Alex").keys("emotes"), count(&server, alex, "tripwire_hook")), (18, 90));
    assert_says(server.console("balance Alex"), "7.50 coins");
    assert_says(server.console("history Alex"), "vip added for 90d");
    assert_says(server.console("keys give Alex emotes 5x{quantity}"), "Error: ");
}

#[test]
fn commands_take_a_uuid_in_place_of_a_name() {
    let mut server = server();
    server.join("Alex");
    let uuid = select(&server, "SELECT uuid FROM accounts");
    assert_says(
        server.console(&format!("keys give {} emotes 2", uuid.replace('-', ""))),
        "Alex now has 3 keys",
    );
    for line in
        ["keys check", "history", "balance", "perm info", "deliveries of", "op", "whitelist add", "kick"]
    {
        let reply = server.console(&format!("{line} {uuid}"));
        assert!(!reply.contains("Error"), "{line}: {reply}");
    }
    assert_says(
        server.console("keys give 0123456789abcdef0123456789abcdef emotes 2"),
        "Held for their first login",
    );
}

#[test]
fn a_give_on_the_console_outlasts_a_lock_and_a_stop() {
    let mut server = server();
    server.join("Alex");
    let other = rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_says(server.console("keys give Alex emotes 5"), "will be applied");
    let mut server = server.restart_after(ShippedPlugins, |_| drop(other));
    assert_eq!((server.account("Alex").keys("emotes"), server.audit()), (6, vec![]));
}
