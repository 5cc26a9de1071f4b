use keyfall_store::{Actor, Choose, Reset};

use crate::books::*;

fn choose(changes: &[(&str, Option<&str>)]) -> Choose {
    let changes = changes.iter().map(|&(key, value)| (key.to_owned(), value.map(str::to_owned))).collect();
    Choose { player: ALEX, crate_id: emotes(), changes }
}

fn chosen(books: &Books) -> Vec<String> {
    let choices = books.account("Alex").choices;
    choices
        .iter()
        .flat_map(|(id, all)| all.iter().map(move |(key, value)| format!("{id} {key}={value}")))
        .collect()
}

#[test]
fn choices_are_set_replaced_removed_and_kept() {
    let mut books = Books::with_alex(0);
    books.run(choose(&[("helmet", Some("tide/gold")), ("boots", Some("rib/iron"))]));
    books.run(choose(&[("helmet", Some("Eye/Gold")), ("boots", None), ("never", None)]));
    books.restart();
    assert_eq!(chosen(&books), ["emotes helmet=Eye/Gold"]);
}

#[test]
fn a_change_outside_the_limits_changes_nothing() {
    let books = Books::with_alex(0);
    books.run(Choose {
        changes: (0..1024).map(|n| (n.to_string(), Some(String::new()))).collect(),
        ..choose(&[])
    });
    let before = chosen(&books);
    assert!(books.refusal(choose(&[("0", Some("x")), ("more", Some(""))])).contains("choices in one crate"));
    assert!(books.refusal(choose(&[("0", None), ("", None)])).contains("the key of a choice"));
    assert!(books.refusal(choose(&[("0", Some(&"x".repeat(257)))])).contains("the value of a choice"));
    assert!(books.refusal(Choose { player: STEVE, ..choose(&[]) }).contains("no account"));
    assert_eq!(chosen(&books), before);

    books.run(choose(&[("more", Some("")), ("0", None)]));
    assert_eq!(chosen(&books).len(), 1024);
}

#[test]
fn a_reset_forgets_the_choices_of_its_crate() {
    let books = Books::with_alex(0);
    books.run(choose(&[("wave", Some("1"))]));
    books.run(Choose { crate_id: "trims".parse().unwrap(), ..choose(&[("boots", Some("rib/iron"))]) });
    books.run(Reset {
        player: None,
        crate_id: Some(emotes()),
        keep_keys: true,
        preview: false,
        actor: Actor::Console,
    });
    assert_eq!(chosen(&books), ["trims boots=rib/iron"]);
}
