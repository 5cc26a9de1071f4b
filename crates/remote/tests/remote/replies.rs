use std::fs;
use std::path::Path;
use std::process::Command;

use keyfall_remote::target::{Failure, Replies};
use serde_json::Value;

/// The game's English texts by their keys, from the sources of Valence.
fn game_texts() -> Vec<(String, String)> {
    let arguments = ["metadata", "--format-version=1", "--locked", "--filter-platform=host-tuple"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let lang =
        metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "valence_lang").unwrap();
    let file =
        Path::new(lang["manifest_path"].as_str().unwrap()).with_file_name("extracted/translation_keys.json");
    let texts: Vec<Value> = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let field = |text: &Value, name| text[name].as_str().unwrap().to_owned();
    texts.iter().map(|text| (field(text, "key"), field(text, "english_translation"))).collect()
}

/// Whether the key names a command's refusal. `None` if it is no reply to a command.
fn is_refusal(key: &str) -> Option<bool> {
    const WORDS: &str = "fail Failed invalid unknown unchanged toobig already duplicate not_ NotFound no_ noRecursion \
                         expected overlap invulnerable same_tick get.null get.multiple spectate.self";
    let is_label =
        ["description", "selector.all", "selector.near", "selector.random", "selector.self", "context"];
    match key.split('.').next()? {
        // The profilers' reports are no prizes.
        "commands" if key.ends_with(".notRunning") => None,
        "commands" => Some(WORDS.split(' ').any(|word| key.contains(word))),
        _ if is_label.iter().any(|word| key.contains(word)) => None,
        "argument" | "arguments" | "clear" | "command" | "parsing" | "permissions" | "slot" => Some(true),
        _ => None,
    }
}

#[test]
fn every_refusal_of_the_game_is_known_and_none_of_its_successes_is_taken_for_one() {
    let (mut misjudged, mut counts) = (Vec::new(), [0, 0]);
    for (key, text) in game_texts() {
        let Some(is_refusal) = is_refusal(&key) else { continue };
        let reply = ["%s", "%1$s", "%2$s"].iter().fold(text, |text, blank| text.replace(blank, "Alex"));
        if Replies::default().judge(&reply).is_err() != is_refusal {
            misjudged.push(format!("{key}: {reply}"));
        }
        counts[usize::from(is_refusal)] += 1;
    }
    assert_eq!(misjudged, [""; 0]);
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn an_absent_player_is_tried_again() {
    for reply in ["No player was found", "No entity was found\n", "§cError:§4 Player not found."] {
        assert!(matches!(Replies::default().judge(reply), Err(Failure::Deferred(_))), "{reply}");
    }
}

#[test]
fn an_error_of_syntax_is_known_by_its_mark() {
    let outcome = Replies::default().judge("A newer game's words...give Alex [x]<--[HERE]\n");
    assert!(matches!(outcome, Err(Failure::Refused(_))));
}

#[test]
fn what_a_success_quotes_is_not_read() {
    for reply in ["Gave 1 [What cannot be broken] to Alex", "You whisper to Alex: it is already yours"] {
        assert_eq!(Replies::default().judge(reply), Ok(()));
    }
}

#[test]
fn an_owners_lists_come_first_and_keep_the_rest() {
    let [retry, fail, delivered] =
        ["Error: busy", "no player", "Nothing changed"].map(|start| vec![start.into()]);
    let replies = Replies { retry, fail, delivered };
    assert!(matches!(replies.judge("ERROR: Busy"), Err(Failure::Deferred(_))));
    assert!(matches!(replies.judge("No player was found"), Err(Failure::Refused(_))));
    assert_eq!(replies.judge("Nothing changed. The player already is an operator"), Ok(()));
    assert!(matches!(replies.judge("Expected integer"), Err(Failure::Refused(_))));
}
