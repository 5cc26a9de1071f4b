use std::collections::BTreeMap;
use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use keyfall_remote::votifier::Credentials;
use tempfile::TempDir;

use crate::{KEY_PAIR, folder_with};

const PRIVATE: &str = "rsa/private.key";
const PUBLIC: &str = "rsa/public.key";

fn load(folder: &TempDir, tokens: &[(&str, &str)], v1: bool) -> Result<Credentials, String> {
    let tokens: BTreeMap<_, _> = tokens.iter().map(|&(site, token)| (site.into(), token.into())).collect();
    Credentials::load(folder.path(), tokens, v1).map_err(|error| error.to_string())
}

fn read(folder: &TempDir, name: &str) -> Option<String> {
    fs::read_to_string(folder.path().join(name)).ok()
}

#[test]
fn a_token_is_made_once_and_only_without_a_default() {
    let folder = folder_with(&[]);
    load(&folder, &[("default", "mine")], false).unwrap();
    assert_eq!(read(&folder, "token.txt"), None);

    let keys = load(&folder, &[("site", "hush")], false).unwrap();
    let token = read(&folder, "token.txt").unwrap();
    assert_eq!(token.trim().len(), 26);
    assert!(["hush", token.trim()].iter().all(|secret| !format!("{keys:?}").contains(secret)));
    load(&folder, &[], false).unwrap();
    assert_eq!(read(&folder, "token.txt"), Some(token));
}

#[test]
fn an_empty_token_is_an_error() {
    assert!(load(&folder_with(&[]), &[("site", " ")], false).unwrap_err().contains("\"site\" is empty"));
    assert!(load(&folder_with(&[("token.txt", "\n")]), &[], false).unwrap_err().contains("token.txt: empty"));
}

#[test]
fn a_lone_private_key_gets_its_public_key_back() {
    let folder = folder_with(&[(PRIVATE, &KEY_PAIR[0])]);
    load(&folder, &[], true).unwrap();
    assert_eq!(read(&folder, PUBLIC).unwrap(), KEY_PAIR[1]);
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_what_is_written() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder_with(&[(PRIVATE, &KEY_PAIR[0])]);
    load(&folder, &[], true).unwrap();
    for name in [PUBLIC, "token.txt"] {
        assert_eq!(fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn keys_that_an_editor_or_another_tool_reshaped_still_load() {
    let pem = |kind, key: &str| {
        let lines: Vec<_> = key.as_bytes().chunks(64).map(String::from_utf8_lossy).collect();
        format!(
            "\u{feff}-----BEGIN {kind} KEY-----\r\n{}\r\n-----END {kind} KEY-----\r\n",
            lines.join(" \r\n")
        )
    };
    let (private, public) = (pem("PRIVATE", &KEY_PAIR[0]), pem("PUBLIC", &KEY_PAIR[1]).replace("\r\n", ""));
    load(&folder_with(&[(PRIVATE, &private), (PUBLIC, &public)]), &[], true).unwrap();
}

#[test]
fn a_broken_pair_is_reported_and_left_alone() {
    let [private, public] = KEY_PAIR.each_ref().map(String::as_str);
    let mut other = BASE64_STANDARD.decode(public).unwrap();
    other[100] ^= 1;
    let (other, huge) = (BASE64_STANDARD.encode(other), "A".repeat(20_000));
    let cases: [(&[_], _); 5] = [
        (&[(PUBLIC, public)], "private.key: missing"),
        (&[(PRIVATE, private), (PUBLIC, &other)], "public.key: does not belong"),
        (&[(PRIVATE, private), (PUBLIC, "")], "public.key: not an RSA public key"),
        (&[(PRIVATE, &private[..800])], "private.key: not an RSA private key"),
        (&[(PRIVATE, &huge)], "private.key: too large"),
    ];
    for (files, expected) in cases {
        let folder = folder_with(files);
        let error = load(&folder, &[], true).unwrap_err();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_dir(folder.path().join("rsa")).unwrap().count(), files.len());
        assert!(files.iter().all(|(name, text)| read(&folder, name).unwrap() == *text));
    }
}
