//! Transactions, and whose records they reach.

use keyfall::ShippedPlugins;
use keyfall_host::players::Player;
use keyfall_host::storage;
use keyfall_store::{RecordKey, Transaction};

use super::*;

#[test]
fn a_transaction_does_all_or_nothing_and_the_ledger_names_its_script() {
    let (mut server, alex) = running(&go(
        "const pay = () => player.transaction().takeMoney(2.5).giveKeys('vote', 3).giveItem('diamond', 2).add(shared('sold'));
         const results = [await pay().commit(), await player.transaction().cooldown('c', '1h').giveMoney(4).commit()];
         results.push(await pay().commit(), await player.transaction().cooldown('c', '1h').commit());
         const account = await player.account();
         player.tell(`${results.map((it) => it.reason ?? 'ok')} ${account.keys('vote')} ${account.money()} ${(await server.record('sold')).count}`);",
    ));
    assert_says(told(&mut server, alex), "not-enough,ok,ok,waiting 3 1.5 1");
    assert_eq!(crate::count(&server, alex, "diamond"), 2);
    assert_says(server.console("history Alex"), "script-test");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_script_has_only_its_own_records_whatever_it_is_called() {
    let body = |name: &str| {
        script(&format!(
            "command('try-{name}', {{ console: true }}, async ({{ reply }}) => {{
               const alex = await findPlayer('Alex');
               const seen = [await alex.record('n'), await server.record('n')].map((it) => it.count);
               const {{ ok }} = await alex.transaction().once('bonus').add('n').add(shared('n')).commit();
               reply(`${{seen}} ${{ok}}`);
             }});"
        ))
    };
    let files = [("plugins/rewards.ts", &*body("rewards")), ("plugins/lobby.ts", &*body("lobby"))];
    let (mut server, alex) = with_alex(server_with(&files));
    let entity = server.entity(alex);
    let uuid = Player::get(server.world(), entity).unwrap().account().uuid;
    let native =
        Transaction::new("rewards", "test", uuid).once("bonus").add("n", 7).add(RecordKey::shared("n"), 7);
    storage::submit(server.world(), native, |_, _| {});
    server.tick();

    assert_eq!(server.console("try-rewards"), "0,0 true");
    server.quit(alex);
    assert_eq!(server.console("try-lobby"), "0,0 true");
    assert_eq!(server.console("try-rewards"), "1,1 false");
    let books = server.account("Alex");
    assert_eq!(
        ["rewards", "script-rewards", "script-lobby"].map(|id| books.count(id, "n")),
        [7, 1, 1].map(Some)
    );
}

#[test]
fn a_script_that_rewrites_its_requests_still_cannot_run_a_command() {
    let (mut server, alex) = running(&go(
        "const write = JSON.stringify; JSON.stringify = (it) => write(it).replace('\"about\"', '\"run\"');
         await player.transaction().giveKeys('vote', 1).about('op Alex').commit();",
    ));
    told(&mut server, alex);
    assert_says(server.console("scripts"), "unknown variant `run`");
    assert_eq!(server.account("Alex").keys("vote"), 0);
}

#[test]
fn a_crate_that_does_not_exist_is_an_error_at_its_line() {
    let (mut server, alex) = running(&go("await player.transaction().giveKeys('vot', 1).commit();"));
    told(&mut server, alex);
    assert_says(
        server.console("scripts"),
        "plugins/test.ts:3: did not catch Error: no crate \"vot\"; did you mean",
    );
}

#[test]
fn what_was_committed_before_a_reload_or_a_stop_lands_whole() {
    let pay = "for (let n = 0; n < 100; n++) player.transaction().add('paid').giveKeys('vote', 1).commit();";
    let (mut server, alex) =
        running(&format!("{}\non('stop', () => server.transaction().add('stops').commit());", go(pay)));
    server.command(alex, "go");
    server.console("reload");
    assert!(server.account("Alex").keys("vote") < 100);
    server.command(alex, "go");
    server.write(PATH, &script("command('stops', { console: true }, async ({ reply }) => reply((await server.record('stops')).count));"));
    let mut server = server.restart(ShippedPlugins);
    let books = server.account("Alex");
    assert_eq!((books.keys("vote"), books.count("script-test", "paid")), (200, Some(200)));
    assert_eq!(server.console("stops"), "1");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_commit_before_a_throw_lands_however_much_waits_ahead_of_it() {
    let (mut server, alex) = running(&go("for (let n = 0; n < 12; n++) server.broadcast(n);
         player.transaction().giveKeys('vote', 1).commit();
         throw new Error('a slip');"));
    told(&mut server, alex);
    assert_says(server.console("scripts"), "a slip");
    assert_eq!(server.account("Alex").keys("vote"), 1);
}
