use std::collections::HashSet;

use crate::texts;

const SHIPPED: [&str; 2] = [
    include_str!("../../../../config/generators/relics.txt"),
    include_str!("../../../../config/generators/reliquias.txt"),
];

#[test]
fn a_relic_has_a_name_and_two_lines_that_fit_a_tooltip() {
    for source in SHIPPED {
        let relics = texts(source, 2000);
        for relic in &relics {
            assert_eq!(relic.lines().count(), 3, "{relic}");
            assert!(!relic.contains(['[', ']']) && !relic.contains("  "), "{relic}");
            assert!(relic.lines().all(|line| line.chars().count() <= 80), "{relic}");
        }
        assert!(HashSet::<&String>::from_iter(&relics).len() > 1990);
        assert_eq!(relics[..50], texts(source, 50));
    }
}
