use keyfall_core::{Currency, Money, MoneyError, Price};
use proptest::prelude::*;

fn shown(text: &str) -> Result<String, MoneyError> {
    text.parse::<Money>().map(|money| money.to_string())
}

#[test]
fn amounts_are_read_as_people_write_them() {
    for (text, expected) in [
        ("0", "0"),
        (" 12.5 ", "12.50"),
        ("12.00", "12"),
        (".05", "0.05"),
        ("007", "7"),
        ("1_500", "1500"),
        ("1,500,000", "1500000"),
        ("1.5K", "1500"),
        ("1.23456k", "1234.56"),
        ("1t", "1000000000000"),
    ] {
        assert_eq!(shown(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_out_of_range_is_refused_and_never_rounded() {
    for (why, texts) in [
        (
            MoneyError::Unreadable,
            &["", ".", "k", "1,5", "0,500", "1,234.5", "1.2.3", "1e3", "NaN", "+1", "1 000", "٣"][..],
        ),
        (MoneyError::Negative, &["-1", "-0.5k"]),
        (MoneyError::TooPrecise, &["0.001", "1.000", "1.234567k"]),
        (MoneyError::TooLarge, &["1000000000000.01", "1q", "99999999999999999999999999"]),
    ] {
        texts.iter().for_each(|text| assert_eq!(shown(text), Err(why), "{text}"));
    }
}

#[test]
fn sums_stay_within_the_limits() {
    let cent = Money::from_hundredths(1).unwrap();
    assert_eq!((Money::MAX.checked_add(cent), Money::ZERO.checked_sub(cent)), (None, None));
    assert_eq!(Money::MAX.checked_sub(cent).and_then(|less| less.checked_add(cent)), Some(Money::MAX));
    assert!(serde_json::from_str::<Money>("100000000000001").is_err());
}

#[test]
fn a_price_shows_its_currency() {
    assert_eq!(Price { amount: 500.into(), currency: Currency::default() }.to_string(), "500 coins");
}

proptest! {
    #![proptest_config(crate::repeatable())]

    #[test]
    fn an_amount_reads_back_as_it_is_shown(hundredths in 0..=Money::MAX.hundredths()) {
        let money = Money::from_hundredths(hundredths).unwrap();
        prop_assert_eq!(money.to_string().parse(), Ok(money));
    }

    #[test]
    fn whatever_is_accepted_is_within_the_limit(text in "[-0-9.,_kmbtqé ]{0,24}") {
        prop_assert!(text.parse().unwrap_or(Money::ZERO) <= Money::MAX);
    }
}
