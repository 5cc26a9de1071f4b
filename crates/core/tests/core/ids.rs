use keyfall_core::{CrateId, IdError, Keys, PlayerName, RewardId, TierId};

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
fn player_names_keep_their_case_and_one_leading_dot() {
    for good in ["Alex", ".Alex", "a", "Sixteen_letters_", ".Sixteen_letters_"] {
        assert_eq!(good.parse::<PlayerName>().unwrap().as_str(), good);
    }
    for bad in ["", ".", "..Alex", "Al.ex", " Alex", "Älex", "Seventeen_letters"] {
        assert!(bad.parse::<PlayerName>().is_err(), "{bad:?}");
    }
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
