use keyfall_config::{Edit, EditError, edit_yaml, write_atomically};

use crate::utf16;

fn set(file: impl AsRef<[u8]>, values: &[&str]) -> Result<Vec<u8>, EditError> {
    edit_yaml(file.as_ref(), &[Edit::set(&["crate", "blocks"], values.to_vec())])
}

#[track_caller]
fn assert_edit(before: &str, values: &[&str], after: &str) {
    for newline in ["\n", "\r\n"].into_iter().take(if before.contains('\n') { 2 } else { 1 }) {
        let edited = set(before.replace('\n', newline), values).map(String::from_utf8);
        assert_eq!(edited, Ok(Ok(after.replace('\n', newline))));
    }
}

#[test]
fn an_empty_list_grows_below_its_comment() {
    assert_edit(
        "# é\nCrate:\n  blocks: [] # bound\n  keys: 1\n",
        &["a", "b"],
        "# é\nCrate:\n  blocks: # bound\n    - \"a\"\n    - \"b\"\n  keys: 1\n",
    );
}

#[test]
fn entries_that_stay_keep_their_lines_and_every_comment_survives() {
    let before = "crate:\n  blocks:\n  - 'a' # spawn\n  # the shop\n  - b\n  - c # old\nnext: 1";
    let after = "crate:\n  blocks:\n  - \"z\"\n  - 'a' # spawn\n  # the shop\n  # old\n  - \"d\"\nnext: 1";
    assert_edit(before, &["z", "a", "d"], after);
    assert_edit("crate:\n  blocks: [a, # one\n    b]\n", &["b"], "crate:\n  blocks: [ # one\n    b]\n");
}

#[test]
fn binding_and_unbinding_restores_the_file() {
    for file in ["crate:\n  blocks: []  # bound\n  keys: 1\n", "crate:\r\n  blocks: []"] {
        assert_eq!(set(set(file, &["a", "b"]).unwrap(), &[]).unwrap(), file.as_bytes());
    }
}

#[test]
fn missing_keys_are_created() {
    assert_edit("", &["a"], "crate:\n  blocks:\n    - \"a\"\n");
    assert_edit("# hi\n", &[], "# hi\ncrate:\n  blocks: []\n");
    assert_edit("a: 1\n", &[], "a: 1\ncrate:\n  blocks: []\n");
    assert_edit("crate: # c\nb: 1\n", &[], "crate: # c\n  blocks: []\nb: 1\n");
    assert_edit("crate:\n    # k\n    keys: 1\n", &[], "crate:\n    # k\n    keys: 1\n    blocks: []\n");
    assert_edit("a:\n  b: [\n1\n]\ncrate:\n", &[], "a:\n  b: [\n1\n]\ncrate:\n  blocks: []\n");
    assert_edit("crate: {keys: 1}\n", &["a"], "crate: {keys: 1, blocks: [\"a\"]}\n");
}

#[test]
fn the_encoding_is_kept() {
    assert_eq!(set(utf16("crate: {blocks: []} # é"), &["é"]), Ok(utf16("crate: {blocks: [\"é\"]} # é")));
    let big_endian = |text| utf16(text).chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect::<Vec<_>>();
    assert_eq!(set(big_endian("crate: {blocks: [é]}"), &[]), Ok(big_endian("crate: {blocks: []}")));
    assert_edit("\u{feff}crate: {blocks: [b]}\n", &[], "\u{feff}crate: {blocks: []}\n");
}

#[test]
fn a_file_that_is_not_utf8_is_left_as_it_is() {
    let error = set(b"crate: {blocks: []} # \xE9", &["a"]).unwrap_err();
    assert!(error.to_string().ends_with("save the file as UTF-8"), "{error}");
}

#[test]
fn an_edit_that_would_change_something_else_is_refused() {
    assert!(matches!(set("crate: \"open\n", &["a"]), Err(EditError::Unreadable(_))));
    assert!(matches!(set("crate: 5", &["a"]), Err(EditError::Impossible { .. })));
    for file in ["crate: &c\n  blocks: []\ncopy: *c\n", "crate:\n  blocks: &b [b]\ncopy: *b\n"] {
        assert_eq!(set(file, &["a"]), Err(EditError::Entangled("crate.blocks".into())));
    }
}

#[test]
fn an_atomic_write_leaves_only_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.yml");
    write_atomically(&file, b"old").unwrap();
    write_atomically(&file, b"new").unwrap();
    assert_eq!(std::fs::read(&file).unwrap(), b"new");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_atomic_write_keeps_links_and_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("a.yml"), folder.path().join("link.yml"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("a.yml", &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
