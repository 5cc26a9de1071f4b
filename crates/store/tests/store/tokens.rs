use keyfall_store::tokens::{
    CreateToken, Digest, ListTokens, RevokeToken, Scope, Scopes, Secret, TokenName, TokenTable,
};
use keyfall_store::{Database, OpenError};

use crate::books::*;

fn create(name: &str, scopes: &str, secret: &Secret) -> CreateToken {
    CreateToken { name: name.parse().unwrap(), digest: secret.digest(), scopes: scopes.parse().unwrap() }
}

fn revoke(name: &str) -> RevokeToken {
    RevokeToken { name: name.parse().unwrap() }
}

fn listed(books: &Books) -> Vec<String> {
    let state = |revoked_at: Option<i64>| if revoked_at.is_some() { "revoked" } else { "live" };
    let tokens = books.run(ListTokens);
    tokens
        .iter()
        .map(|token| format!("{}: {}, {}", token.name, token.scopes, state(token.revoked_at_ms)))
        .collect()
}

#[test]
fn a_token_is_kept_as_its_digest() {
    let (mut books, secret) = (Books::new(), Secret::random());
    assert!(books.run(create("Shop", "give,read", &secret)));
    books.restart();
    assert_eq!(listed(&books), ["shop: read give, live"]);

    let stored = books.run(ListTokens);
    assert_eq!(stored[0].digest, Digest::of(secret.reveal()));
    assert_ne!(stored[0].digest, Secret::random().digest());
    assert!(!format!("{stored:?}").contains(secret.reveal().trim_start_matches("keyfall_")));
}

#[test]
fn the_digest_is_sha_256_in_hexadecimal() {
    let digest = serde_json::to_value(Digest::of("abc")).unwrap();
    assert_eq!(digest, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

#[test]
fn a_name_is_free_again_only_once_its_token_is_revoked() {
    let (books, first, second) = (Books::new(), Secret::random(), Secret::random());
    books.run(create("shop", "give", &first));
    assert!(!books.run(create("SHOP", "admin", &second)));
    assert_eq!(books.run(ListTokens)[0].digest, first.digest());

    assert!(books.run(revoke("shop")));
    assert!(!books.run(revoke("shop")) && !books.run(revoke("other")));
    assert_eq!(listed(&books), ["shop: give, revoked"]);

    assert!(books.run(create("shop", "take", &second)));
    assert_eq!(listed(&books), ["shop: take, live"]);
    assert_eq!(books.run(ListTokens)[0].digest, second.digest());
}

#[test]
fn a_running_server_sees_what_a_tool_does_at_once_and_goes_on_writing() {
    let books = Books::with_alex(1);
    assert!(listed(&books).is_empty());
    let table = TokenTable::open(&books.database).unwrap();
    assert!(table.create(&create("bot", "read", &Secret::random())).unwrap());
    assert_eq!(listed(&books), ["bot: read, live"]);
    assert!(table.revoke(&"bot".parse().unwrap()).unwrap());
    assert_eq!(listed(&books), ["bot: read, revoked"]);
    assert_eq!(table.list().unwrap(), books.run(ListTokens));

    drop(table);
    books.run(login(STEVE, "Steve", 2));
    assert_eq!((books.keys("Steve"), books.problems()), (2, Vec::new()));
}

#[test]
fn a_tool_creates_no_database() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keyfall.db");
    assert!(matches!(TokenTable::open(&Database::from(&path)), Err(OpenError::Missing)));
    assert!(!path.exists());
}

#[test]
fn only_admin_allows_more_than_itself() {
    for held in Scope::ALL {
        let scopes: Scopes = held.as_str().parse().unwrap();
        let allowed: Vec<_> = Scope::ALL.into_iter().filter(|&scope| scopes.allow(scope)).collect();
        assert_eq!(allowed, if held == Scope::Admin { Scope::ALL.to_vec() } else { vec![held] });
    }
}

#[test]
fn bad_names_and_scopes_are_refused() {
    for name in ["", "my shop", "tienda-ñ", "api:shop", Secret::random().reveal()] {
        assert!(name.parse::<TokenName>().is_err(), "{name}");
    }
    for scopes in ["", ",", "write", "read,everything"] {
        assert!(scopes.parse::<Scopes>().is_err(), "{scopes}");
    }
}
