use hmac::{Hmac, KeyInit, Mac};
use proptest::prelude::*;
use sha2::Sha256;
use valence::prelude::Uuid;
use valence::protocol::{Encode, Property, VarInt};

use super::*;

const UUID: &str = "069a79f444e94726a5befca90e38aaf5";

fn secret() -> Secret {
    Secret("hush".into())
}

fn signed(key: &str, player: &[u8]) -> Vec<u8> {
    let signature = Hmac::<Sha256>::new_from_slice(key.as_bytes()).unwrap().chain_update(player).finalize();
    [&signature.into_bytes()[..], player].concat()
}

fn alex() -> Vec<u8> {
    let mut bytes = Vec::new();
    let skin = Property { name: "textures".to_owned(), value: "e30=".to_owned(), signature: None };
    (VarInt(1), "fe80::1%eth0", UUID.parse::<Uuid>().unwrap(), ".Alex", vec![skin])
        .encode(&mut bytes)
        .unwrap();
    bytes
}

fn through_bungeecord(secret: Option<&Secret>, properties: &str) -> Result<Vec<Property>, Distrust> {
    let host = ["hub", "192.0.2.7", UUID, properties].join("\0");
    bungeecord::verify(secret, &host, "Alex".parse().unwrap()).map(|profile| profile.properties)
}

#[test]
fn velocity_is_believed_only_with_the_secret() {
    let profile = velocity::verify(&secret(), Some(&signed("hush", &alex()))).unwrap();
    assert_eq!((profile.name.as_str(), profile.ip.to_string()), (".Alex", "fe80::1".to_owned()));
    assert_eq!(profile.properties[0].name, "textures");
    assert_eq!(
        velocity::verify(&secret(), Some(&signed("other", &alex()))).err(),
        Some(Distrust::WrongSecret)
    );
    assert!(matches!(velocity::verify(&secret(), None), Err(Distrust::Direct(_))));
}

#[test]
fn a_bungeeguard_token_is_checked_and_never_passed_on() {
    let token = |value: &str| format!(r#"[{{"name":"bungeeguard-token","value":"{value}"}}]"#);
    assert_eq!(through_bungeecord(Some(&secret()), &token("hush")), Ok(Vec::new()));
    assert_eq!(through_bungeecord(None, &token("hush")), Ok(Vec::new()));
    assert_eq!(through_bungeecord(Some(&secret()), &token("other")), Err(Distrust::WrongSecret));
    assert_eq!(through_bungeecord(Some(&secret()), "[]"), Err(Distrust::WrongSecret));
}

#[test]
fn a_forge_client_that_joins_directly_is_no_proxy() {
    let direct = bungeecord::verify(None, "hub\0FML3\0", "Alex".parse().unwrap());
    assert!(matches!(direct, Err(Distrust::Direct(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn damage_to_velocitys_answer_is_noticed(at: prop::sample::Index, flip in 1..=u8::MAX, cut: prop::sample::Index) {
        let mut answer = signed("hush", &alex());
        *at.get_mut(&mut answer) ^= flip;
        prop_assert!(velocity::verify(&secret(), Some(&answer)).is_err());

        // The same damage under a good signature reaches the parser.
        let player = &answer[32..];
        let cut_short = signed("hush", &player[..cut.index(player.len())]);
        prop_assert_ne!(velocity::verify(&secret(), Some(&cut_short)).err(), Some(Distrust::WrongSecret));
    }

    #[test]
    fn no_handshake_gets_past_a_secret_that_it_lacks(properties in r#"[\[\]{}":,\x00]{0,6}(name|value|.){0,9}"#) {
        prop_assert!(through_bungeecord(Some(&secret()), &properties).is_err());
    }
}
