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
