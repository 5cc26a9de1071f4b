//! `keyfall emote preview`.

use std::fs;

use super::cli::{folder, keyfall};
use super::*;

#[test]
fn the_extension_chooses_the_picture() {
    let folder = folder(&[("hug.PNG", "an older picture")]);
    for (id, file, signature) in [("wave", "wave.gif", &b"GIF89a"[..]), ("Hug", "hug.PNG", b"\x89PNG")] {
        let run = keyfall(folder.path(), &format!("emote preview {id} --out {file}"));
        assert_eq!((run.status, run.out, run.err), (0, format!("Wrote {file}\n"), String::new()));
        assert!(fs::read(folder.path().join(file)).unwrap().starts_with(signature));
    }
}

#[test]
fn an_owners_emote_is_drawn_despite_its_warnings() {
    let emotes =
        "emotes:\n  mine:\n    effects:\n    - '[RAGDOLL] {victim};keys:1 dab'\n    - '[SPHERE] FLAME'";
    let folder = folder(&[(EMOTES, emotes)]);
    let run = keyfall(folder.path(), "emote preview mine --out mine.png");
    assert_says(run.err, "config/emotes/emotes.yml:5:7: warning: the token \"SPHERE\" is not supported");
    assert!(run.status == 0 && folder.path().join("mine.png").exists());
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = folder(&[(EMOTES, &format!("{}  idle: {{ name: Idle }}", ONLY_WAVE.1))]);
    for (arguments, cause) in [
        ("wav --out a.gif", "no emote \"wav\"; did you mean \"wave\"?"),
        ("idle --out a.gif", "\"idle\" has no effects that can be played"),
        ("wave --out a.jpg", "a.jpg must end in .gif"),
        ("wave --out missing/a.gif", "cannot write missing/a.gif"),
    ] {
        let run = keyfall(folder.path(), &format!("emote preview {arguments}"));
        assert_eq!(run.status, 1);
        assert_says(run.err, cause);
    }
    assert!(!folder.path().join("a.gif").exists() && !folder.path().join("a.jpg").exists());
}
