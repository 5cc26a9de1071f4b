use keyfall_core::{BedrockPrefix, CrateId, IdError, Keys, PlayerName, RewardId, TierId};

#[test]
fn ids_are_trimmed_and_lower_cased() {
    assert_eq!(" Legendary\t".parse::<TierId>().unwrap().as_str(), "legendary");
}

#[test]
fn ids_that_would_break_a_list_or_a_command_are_refused() {
    assert_eq!("  ".parse::<RewardId>(), Err(IdError::Empty));
    for bad in [',', ' ', '\n', '\0', '\u{a0}'] {
        assert_eq!(format!("a{bad}b").parse::<RewardId>(), Err(IdError::Forbidden(bad)));
    }
    assert!("é".repeat(64).parse::<RewardId>().is_ok());
    assert_eq!("é".repeat(65).parse::<RewardId>(), Err(IdError::TooLong { max: 64 }));
}

#[test]
fn only_reward_ids_hold_a_colon() {
    assert!("pattern:coast".parse::<RewardId>().is_ok());
    assert_eq!("a:b".parse::<CrateId>(), Err(IdError::Forbidden(':')));
}

#[test]
fn player_names_keep_their_case_and_one_leading_sign() {
    for good in ["Alex", ".Alex", "*Alex", "+Alex", "-Alex", "a", "Sixteen_letters_", ".Sixteen_letters_"] {
        assert_eq!(good.parse::<PlayerName>().unwrap().as_str(), good);
    }
    for bad in ["", ".", "..Alex", "Al.ex", " Alex", "Älex", "Seventeen_letters"] {
        assert!(bad.parse::<PlayerName>().is_err(), "{bad:?}");
    }
}

#[test]
fn no_name_is_a_wildcard_a_selector_or_a_placeholder() {
    for bad in ["*", "**", "**Alex", "@a", "*@a", "@Alex", "#Alex", "%Alex", "&cAlex", "Alex*"] {
        assert!(bad.parse::<PlayerName>().is_err(), "{bad:?}");
    }
    for bad in ["@", "%", "**", " "] {
        assert!(bad.parse::<BedrockPrefix>().is_err(), "{bad:?}");
    }
}

#[test]
fn a_prefix_allows_its_own_sign_and_names_a_gamertag_as_floodgate_does() {
    let prefix = |text: &str| text.parse::<BedrockPrefix>().unwrap();
    let allowed = |text| ["Alex", "*Alex", ".Alex"].map(|name| prefix(text).allows(&name.parse().unwrap()));
    assert_eq!(allowed("*"), [true, true, false]);
    assert_eq!(allowed(""), [true, false, false]);
    assert_eq!(prefix(".").name_of("Mira Bel").unwrap().as_str(), ".Mira_Bel");
    assert_eq!(prefix("BE_").name_of("Fifteen letters").unwrap().as_str(), "BE_Fifteen_lette");
}

#[test]
fn keys_stay_between_zero_and_the_limit() {
    assert_eq!(Keys::new(1_000_000_001), None);
    assert_eq!(Keys::MAX.checked_add(Keys::from(1)), None);
    assert_eq!(Keys::ZERO.checked_sub(Keys::from(1)), None);
    assert_eq!(Keys::from(1).saturating_sub(Keys::MAX), Keys::ZERO);
}

#[test]
fn deserialising_checks_as_parsing_does() {
    assert_eq!(serde_json::from_str::<RewardId>(r#""Wave""#).unwrap().as_str(), "wave");
    assert!(serde_json::from_str::<RewardId>(r#""a,b""#).is_err());
    assert!(serde_json::from_str::<Keys>("1000000001").is_err());
}
