//! A mistake costs its own word or line, and says where it is.

use super::*;

const BOW: &str = "[RAGDOLL] {victim};keys:1 bow";

#[track_caller]
fn assert_warns(lines: &[&str], line: usize, expected: &str) -> Option<Choreography> {
    let (emote, diagnostics) = compile(&effects(lines));
    let start = format!("e.yml:{line}:3: warning: ");
    assert!(diagnostics.iter().any(|it| it.starts_with(&start) && it.contains(expected)), "{diagnostics:#?}");
    emote
}

#[test]
fn a_bad_line_is_skipped_and_the_body_still_plays() {
    let cases = [
        ("[SPHERE] FLAME", r#"the token "SPHERE" is not supported, so this line is skipped"#),
        ("[SUOND] x", r#"did you mean "SOUND"?"#),
        ("SOUND x", "start it with a token"),
        ("[SOUND] BLOCK_NOTE_BLOCK_BEL", r#"none plays; did you mean "block_note_block_bell"?"#),
        ("[PARTICLE] FLAM", r#"none shows; did you mean "flame"?"#),
        ("[PARTICLE] FLAME;count:1e9", r#""count" must be from 0 to 200"#),
        ("[PARTICLE] FLAME;on:hand", r#"the floor is used; did you mean "hand_l"?"#),
        ("[PARTICLE] FLAME;offset:1,2", "write one number, or three"),
        ("[PARTICLE] FLAME;5", r#""5" is ignored; write it as key:value"#),
        ("[PARTICLE] FLAME;y:1;y:2", r#""y" is written twice"#),
        ("[FIREWORK] color:plaid", "must be a colour"),
        ("[PROP] STIK", r#"no prop shows; did you mean "stick"?"#),
        ("[DELAY] 0,5", r#"must be a number such as 0.5, so "0,5" is ignored"#),
        ("[CAMERA] keys:1 distance=99", "must be from 0.6 to 24"),
        ("[CIRCLE] FLAME;points:64;repeat:65", "4096 sounds and puffs"),
        ("[RAGDOLL] {partner};keys:1 sit", "only `kind: duet` has a {partner}"),
        (BOW, "an emote has one [RAGDOLL]"),
    ];
    let plain = clean(&effects(&[BOW]));
    for (line, expected) in cases {
        let emote = assert_warns(&[BOW, line], 3, expected).unwrap();
        assert_eq!(emote.take(0).frames(), plain.take(0).frames(), "{line}");
    }
}

#[test]
fn a_bad_word_is_ignored_and_the_rest_of_its_line_plays() {
    let cases = [
        (";follow:1", r#""follow" is not supported on this [RAGDOLL] line"#),
        (";lop:true", r#"did you mean "loop"?"#),
        (";loop:maybe", "must be true or false"),
        (";tempo:fast", r#""tempo" must be a number"#),
        (";loop:true;loop_from:1", "so they play once"),
        (" spine=20", r#"frame 1: the channel "spine" is not supported"#),
        (" ease=bonce", r#"did you mean "bounce"?"#),
        (" | 0 crouh", r#"frame 2: "crouh" is neither a pose nor channel=value, so it is ignored; did you"#),
        (" up=0,5", r#""up" takes one number"#),
        (" head=NaN", r#""head" takes up to three numbers"#),
        (" | sit", "start it with the seconds it takes"),
        (" | -1 sit", "start it with the seconds it takes"),
        (" | 60 sit", "60 seconds at most"),
    ];
    let plain = clean(&effects(&[BOW]));
    for (more, expected) in cases {
        let emote = assert_warns(&[&format!("{BOW}{more}")], 2, expected).unwrap();
        assert_eq!(emote.take(0).frames(), plain.take(0).frames(), "{more}");
    }
}

#[test]
fn a_loop_that_does_not_close_is_named() {
    assert_warns(&[&format!("{BOW};loop:true")], 2, "the loop jumps");
    let spin = "[RAGDOLL] {victim};loop:true;keys:1 turn=~360";
    clean(&effects(&[spin]));
    assert_warns(&[spin, "[PROP] STICK;keys:1 up=1"], 3, "the loop jumps");
}

#[test]
fn a_cue_after_the_end_is_named() {
    assert_warns(&[BOW, "[DELAY] 2", "[PARTICLE] FLAME"], 4, "the emote ends after 1.30 seconds");
}

#[test]
fn an_emote_without_a_moving_body_cannot_be_played() {
    for yaml in
        ["name: x", "effects: []", "effects: ['[RAGDOLL] {victim}']", "effects: '[RAGDOLL] keys:0 sit'"]
    {
        let (emote, diagnostics) = compile(yaml);
        assert!(emote.is_none() && diagnostics.iter().any(|it| it.contains("cannot be played")), "{yaml}");
    }
}

#[test]
fn kind_and_gap_are_checked() {
    let (emote, diagnostics) = compile(&format!("kind: duett\ngap: 0\n{}", effects(&[BOW])));
    assert!(!emote.unwrap().is_duet());
    assert!(diagnostics[0].ends_with(r#"so it is solo; did you mean "duet"?"#), "{diagnostics:?}");
    assert!(diagnostics[1].starts_with(r#"e.yml:2:6: warning: "gap" must be from 0.5"#), "{diagnostics:?}");
}

#[test]
fn lines_frames_and_props_have_limits() {
    let after_bow = |line, count| [vec![BOW], vec![line; count]].concat();
    assert_warns(&after_bow("[DELAY] 0", 128), 130, "128 lines at most");
    let emote = assert_warns(&after_bow("[PROP] STICK", 25), 27, "24 props at most").unwrap();
    assert_eq!(emote.take(0).parts().len(), BODY_PARTS + 24);
    assert_warns(&[&format!("{BOW}{}", "|0".repeat(256))], 2, "frame 257: a line holds 256 frames");
    assert_warns(&[BOW, &"[DELAY] 0".repeat(2000)], 3, "longer than 16384 bytes");
}

#[test]
fn a_file_cannot_ask_for_unlimited_frames() {
    let (cx, mut compiler) = (context(), Compiler::default());
    let lines = [vec!["[RAGDOLL] intact:60;tempo:0.25-0.25;keys:60"], vec!["[PROP] AIR"; 24]].concat();
    let file = Document::parse("e.yml", effects(&lines).as_bytes(), &cx);
    assert_eq!((0..50).filter_map(|_| compiler.compile(&file.root())).count(), 2);
    assert!(cx.report.diagnostics()[0].to_string().contains("too long together"));
}
