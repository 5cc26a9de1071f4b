use std::fs;

use keyfall_config::Report;
use keyfall_textgen::Generator;

use crate::{compile, compile_files, first_text, said};

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = ";@tpl|main\n[león|fem|may]\n¿sí?\n;león\nleón ñoño\n";
    let saved = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', " \r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replacen('ó', "o\u{301}", 1).replace("ón ñ", "o\u{301}n n\u{303}").into_bytes(),
        "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        let (generator, reported) = compile_files(&[("a.txt", &bytes)]);
        assert_eq!((first_text(generator), reported), ("LEONA ÑOÑA\n¿sí?".to_owned(), vec![]));
    }
}

#[test]
fn a_file_that_is_not_utf8_is_refused() {
    let (_, reported) = compile_files(&[("a.txt", b";@tpl|main\nle\xF3n\n")]);
    assert_eq!(reported, ["a.txt: error: line 2 is not valid UTF-8 text; save the file as UTF-8"]);
}

#[test]
fn a_name_is_sought_in_its_own_file_then_the_root_then_the_includes() {
    let (generator, reported) = compile_files(&[
        ("a.txt", b"[b.x] [x] [b.y] [z] [old.x] [c.x]\n;@tablas\nb: tables\n;@use\nc.txt\n;x\nax\n;w\naw"),
        ("tables.txt", b";@usa\nroot:a\n;x\nbx\n;y\n[x]+[w]+[root.x]"),
        ("c.txt", b";@remotes\nb:tables\n;z\ncz\n;w\ncw\n;x\ncx"),
    ]);
    assert_eq!((first_text(generator), reported), ("bx ax bx+aw+ax cz ax cx".to_owned(), vec![]));
}

#[test]
fn a_warning_names_the_included_file() {
    let (_, reported) = compile_files(&[("a.txt", b"[t]\n;@use\nb:b"), ("b.txt", b";t\r\n\r\n[nothing]")]);
    assert_eq!(reported, [r#"b.txt:3:2: warning: no table or template "nothing""#]);
}

#[test]
fn an_include_is_a_file_of_the_same_folder() {
    for id in ["../b", "/tmp/b", r"..\b", "sub/b", "C:b", "..", ""] {
        let (generator, reported) = compile(&format!("x\n;@use\nb:{id}"));
        assert!(generator.is_none());
        assert!(
            reported[0].starts_with("a.txt:3:1: error:") && reported[0].contains("not a file of this folder")
        );
    }
    assert!(compile("x\n;@use\nb:gone").1[0].starts_with(r#"a.txt:3:1: error: cannot include "gone.txt""#));
}

#[test]
#[cfg(unix)]
fn a_link_cannot_lead_out_of_the_folder() {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("generators");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.txt"), "[b.t]\n;@use\nb:b").unwrap();
    fs::write(outside.path().join("b.txt"), ";t\nfound").unwrap();
    std::os::unix::fs::symlink("../b.txt", folder.join("b.txt")).unwrap();

    let report = Report::default();
    assert!(Generator::open(&folder.join("a.txt"), &report).is_none());
    assert!(said(&report)[0].ends_with("it leads out of the generator's folder; copy it in"));

    fs::rename(outside.path().join("b.txt"), folder.join("b.txt")).unwrap();
    assert_eq!(first_text(Generator::open(&folder.join("a.txt"), &report)), "found");
}
