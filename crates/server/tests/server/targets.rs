//! Rewards that name another server, as the files declare them. `tests/targets.test.js` covers the sockets.

use crate::cli::{folder, keyfall};
use crate::{assert_says, server_with};

const SERVER: &str = "config/server.yml";
/// Without a secret nothing is sent.
const SURVIVAL: &str = "targets:\n  Survival: { rcon: '127.0.0.1:1', secret-file: rcon.secret }\n";

#[track_caller]
fn check(files: &[(&str, &str)], status: i32) -> String {
    let run = keyfall(folder(files).path(), "check");
    assert_eq!(run.status, status, "{}", run.err);
    run.err
}

#[test]
fn an_unknown_target_is_an_error_wherever_a_reward_names_it() {
    let server = format!("{SURVIVAL}votifier:\n  rewards:\n    default: ['@survivl say hi', '@survival']");
    let rewards =
        "rewards:\n  a: { commands: ['@creative say hi'] }\n  b: { loot: ['COMMAND 5 /@skyblock say hi'] }";
    let errors = check(&[(SERVER, &server), ("config/crates/box.yml", rewards)], 1);
    assert_says(
        &errors,
        "server.yml:5:15: error: config/server.yml has no \"survivl\" under `targets`; did you",
    );
    assert_says(&errors, "say what survival is to run");
    assert_says(&errors, "box.yml:2:19: error: config/server.yml has no \"creative\"");
    assert_says(&errors, "error: config/server.yml has no \"skyblock\"");
}

#[test]
fn a_target_that_cannot_work_is_reported_without_its_secret() {
    for (target, problem) in [
        ("a: { rcon: '25575' }", "this is no host and port"),
        ("a: { webhook: 127.0.0.1/prizes }", "this is no web address"),
        ("a: { secret-file: a.secret }", "a target has either"),
        ("a b: { rcon: 127.0.0.1 }", "will not do here"),
        ("a: { rcon: 127.0.0.1, fail-on: [''] }", "every reply would match"),
        ("a: { rcon: 127.0.0.1, password: hunter2 }", "targets.a.password does not belong here"),
    ] {
        let errors = check(&[(SERVER, &format!("targets:\n  {target}"))], 1);
        assert_says(&errors, problem);
        assert!(!errors.contains("hunter2"), "{errors}");
    }
    let webhook = "targets:\n  site: { webhook: 'http://127.0.0.1:1', secret-file: site.secret }";
    assert_says(check(&[(SERVER, webhook)], 0), "or set KEYFALL_SECRET_SITE");
    assert_says(check(&[(SERVER, webhook), ("site.secret", "hunter2")], 0), "has 16 bytes or more");
    assert_eq!(check(&[(SERVER, webhook), ("site.secret", "\u{feff}sixteen bytes or more\r\n")], 0), "");
}

#[test]
fn a_prize_for_a_target_without_a_secret_waits_and_never_runs_here() {
    let settings =
        format!("{SURVIVAL}votifier:\n  enabled: true\n  rewards:\n    default: ['@SURVIVAL op %player%']");
    let mut server = server_with(&[(SERVER, &settings)]);
    assert_eq!(server.warnings().len(), 1, "{:?}", server.warnings());
    server.join("Alex");
    server.console("vote test Alex");
    server.ticks(30);
    assert_says(server.console("deliveries list"), "Alex: @SURVIVAL op %player%, waiting since");
    assert_says(server.console("deliveries cancel 1"), "Cancelled delivery 1");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_prize_that_its_target_could_not_be_sent_is_an_error() {
    let long =
        format!("items:\n  tome: {{ material: BOOK, lore: [{}] }}\n", vec!["é".repeat(60); 14].join(", "));
    let old = SURVIVAL.replace(" }", ", version: 1.20 }");
    for (server, file, problem) in [
        (
            SURVIVAL,
            format!("{long}rewards:\n  a: {{ target: survival, items: ['item:tome'] }}"),
            "and RCON takes 1446",
        ),
        (
            SURVIVAL,
            format!("{long}rewards:\n  a: {{ target: survival, loot: ['item:tome 1 1 5'] }}"),
            "and RCON takes 1446",
        ),
        (
            SURVIVAL,
            format!("rewards:\n  a: {{ commands: ['@survival say {}'] }}", "é".repeat(800)),
            "and RCON takes 1446",
        ),
        (&old, "crate: { target: survival }\nrewards:\n  a: { items: [MACE] }".into(), "mace cannot be paid"),
        (SURVIVAL, "crate: { target: survivl }\nrewards:\n  a: { money: 5 }".into(), "did you mean"),
        (SURVIVAL, "crate: { targte: survival }\nrewards:\n  a: { money: 5 }".into(), "did you mean"),
        (
            SURVIVAL,
            "rewards:\n  a: { target: survival, money: { amount: 5, currency: gems } }".into(),
            "how to pay gems",
        ),
    ] {
        let economy = ("config/economy.yml", "currencies:\n  coins: {}\n  gems: {}");
        assert_says(check(&[(SERVER, server), ("config/crates/box.yml", &file), economy], 1), problem);
    }
    let slip = SURVIVAL.replace(" }", ", money-command: 'eco give %player% 100' }");
    assert_says(check(&[(SERVER, &slip)], 1), "with %player% and %amount% in it");
}

#[test]
fn a_reward_is_paid_in_its_targets_version_and_words_unless_it_names_the_hub() {
    let target = SURVIVAL
        .replace(" }", ", version: '1.20.1', money-command: '/pay %player_name% %amount% %currency%' }");
    let file = "crate: { target: Survival }
rewards:
  away: { price: 9, money: 5, items: ['ENDER_PEARL 1601'], loot: ['COMMAND 100 /kit %player%'] }
  home: { price: 9, target: hub, money: 1, items: [STONE] }";
    let mut server = server_with(&[(SERVER, &target), ("config/crates/box.yml", file)]);
    let alex = server.join("Alex");
    server.console("eco give Alex 18");
    for reward in ["away", "home"] {
        server.command(alex, &format!("crate box buy {reward}"));
        server.click(alex, crate::shop::CONFIRM);
    }
    let listed = server.console("deliveries list");
    for line in ["kit %player%", "pay %player% 5 coins", "ender_pearl 1600,", "ender_pearl 1,"] {
        assert_says(&listed, line);
    }
    assert_eq!(listed.matches("@survival").count(), 4, "{listed}");
}

#[test]
fn a_store_that_cannot_work_is_reported_without_its_secret() {
    for (store, status, problem) in [
        ("tebex: { url: 'http://example.org' }", 1, "would travel unencrypted"),
        ("tebex: { url: plugin.tebex.io }", 1, "no web address"),
        ("tebex: { secret: hunter2 }", 1, "stores.tebex.secret does not belong here"),
        ("tebex: { allow: [''] }", 1, "write how the command begins"),
        ("craftingstore: { every: 0 }", 1, "every 1s to 1h"),
        ("tebex: { enabled: true, url: 'http://127.0.0.1:1' }", 0, "or set KEYFALL_TEBEX_SECRET"),
        ("tebex: { enabled: true, url: 'http://127.0.0.1:1', secret-file: two.secret }", 0, "one word"),
    ] {
        let errors =
            check(&[(SERVER, &format!("stores:\n  {store}")), ("two.secret", "hunter2 again")], status);
        assert_says(&errors, problem);
        assert!(!errors.contains("hunter2"), "{errors}");
    }
}
