use crate::texts;

const DRAWS: usize = 20_000;

/// Each text must come up within four standard deviations of its share, and no other may.
fn assert_shares(source: &str, shares: &[(&str, u32)]) {
    let texts = texts(source, DRAWS);
    assert!(texts.iter().all(|text| shares.iter().any(|(known, _)| known == text)), "{source}");
    let total: u32 = shares.iter().map(|(_, share)| share).sum();
    for &(text, share) in shares {
        let chance = f64::from(share) / f64::from(total);
        let (seen, expected) = (texts.iter().filter(|it| *it == text).count() as f64, chance * DRAWS as f64);
        let deviation = (expected * (1.0 - chance)).sqrt();
        assert!((seen - expected).abs() < 4.0 * deviation, "{source}: {text:?} {seen} times, not {expected}");
    }
}

#[test]
fn a_row_comes_up_by_its_share_of_the_weights() {
    let halves = [("a", 5), ("b", 1), ("c", 1), ("d", 1), ("e", 1), ("f", 1)];
    assert_shares(";tabla_con_peso\n5,a\n1,b\n1,c\n1,d\n1,e\n1,f", &halves);
    assert_shares("0.5,a\nb\n0,c\n2.5,d", &[("a", 1), ("b", 2), ("d", 5)]);
    assert_shares("a\nb\nc", &[("a", 1), ("b", 1), ("c", 1)]);
}

#[test]
fn the_first_and_last_option_are_as_likely_as_the_rest() {
    assert_shares("[>a;b;c;d]", &[("a", 1), ("b", 1), ("c", 1), ("d", 1)]);
    assert_shares("[1d4]", &[("1", 1), ("2", 1), ("3", 1), ("4", 1)]);
}

#[test]
fn a_chance_fires_as_often_as_it_says() {
    assert_shares("[20%@t]\n;t\na", &[("a", 1), ("", 4)]);
    assert_shares("[1/5@t]\n;t\na", &[("a", 1), ("", 4)]);
    assert_shares("[1%@t]\n;t\na", &[("a", 1), ("", 99)]);
}

#[test]
fn repeats_are_independent_draws() {
    assert_shares("[x2@t]\n;t\na\nb", &[("a a", 1), ("a b", 1), ("b a", 1), ("b b", 1)]);
    assert_eq!(texts("[x5@t]\n;t\na", 1), ["a a a a a"]);
}

#[test]
fn dice_before_a_table_say_how_many_draws() {
    let lists: Vec<String> = (2..=16).map(|count| vec!["a"; count].join(" ")).collect();
    let shares: Vec<_> =
        lists.iter().zip(2..).map(|(list, sum)| (&**list, 8 - u32::abs_diff(sum, 9))).collect();
    assert_shares("[2d8@t]\n;t\na", &shares);
}
