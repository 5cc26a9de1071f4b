//! No file and no text makes a reader panic or hang.

use keyfall_config::{
    Click, Contents, Edit, Effect, Menu, Message, Pages, Pattern, Rgb, Row, Theme, Values, edit_yaml,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{names, read, read_clean};

const YAML: &[&str] = &[
    "crate",
    "blocks",
    ":",
    ": ",
    "- ",
    "-",
    "\n",
    "\r\n",
    "\r",
    "\n  ",
    "\n    ",
    "\t",
    " ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "&a ",
    "*a",
    "<<: ",
    " # é",
    "#",
    "|",
    ">",
    "!t ",
    "? ",
    "---",
    "é",
    "\u{2028}",
    "\u{85}",
    "%",
    "\\",
    "~",
    "99999999999999999999",
    "\u{feff}",
];
const MARKUP: &[&str] = &[
    "<",
    ">",
    "</",
    "&",
    "§",
    "#",
    "x",
    "l",
    "é",
    ":",
    "|",
    "'",
    "%",
    "%a%",
    "%c%",
    "%a:",
    "comma",
    "{",
    "}",
    "\\",
    "{info}",
    "\n",
    "<nl>",
    "<b>",
    "</b>",
    "<gradient:red:blue:-1>",
    "<rainbow:!3>",
    "</gradient>",
    "%prefix%",
    "<hover:show_text:",
    "<click:run_command:",
    "[sound:",
    "[center]",
    "]",
    ";",
];

fn soup(ingredients: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    vec(select(ingredients), 0..most).prop_map(|parts| parts.concat())
}

fn use_as_a_menu(file: &[u8]) {
    let ((menu, _), _) = read(file, |root| (Menu::read(root), Effect::read(root)));
    let contents = Contents::default().with_rows("main", vec![Row::new("item", Values::new()); 5]);
    let layout = menu.layout(&contents, &Pages::default());
    for cell in (0..menu.size()).filter_map(|slot| layout.cell(slot)) {
        cell.button.draw(&cell.values, &names());
        cell.button.steps(Click::Left, &cell.values);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_are_read_or_refused(bytes in vec(any::<u8>(), 0..64), text in soup(YAML, 16)) {
        for file in [&bytes, text.as_bytes()] {
            use_as_a_menu(file);
            _ = edit_yaml(file, &[Edit::set(&["crate", "blocks"], vec!["a"]), Edit::remove(&["a"])]);
        }
    }

    #[test]
    fn a_damaged_menu_is_read_or_refused(at: Index, damage in soup(YAML, 4)) {
        let mut file = include_str!("shop.yml").to_owned();
        file.insert_str(file.floor_char_boundary(at.index(file.len())), &damage);
        use_as_a_menu(file.as_bytes());
    }

    #[test]
    fn any_markup_renders_as_json(source in soup(MARKUP, 24), value in soup(MARKUP, 6)) {
        let values = Values::new().with("a", &value).with("c", Rgb(1, 2, 3));
        let message = Message::parse(&source, &value, &Theme::default(), &names());
        Pattern::parse(&source).expand(&values);
        prop_assert!(serde_json::from_str::<serde_json::Value>(&message.render(&values).to_json()).is_ok());
        prop_assert!(message.text.render_lines(&values).iter().all(|line| !line.plain().contains(['\n', '§'])));
    }

    #[test]
    fn any_series_of_edits_reads_back_and_keeps_comments(lists in vec(vec(soup(YAML, 2), 0..4), 1..4)) {
        let mut file = b"crate:\n  blocks: # one\n    - crate # two\n    # three\n    - blocks\nend: 1".to_vec();
        for list in lists {
            file = edit_yaml(&file, &[Edit::set(&["crate", "blocks"], list.clone())]).unwrap();
            let found: Vec<_> = read_clean(&file, |root| {
                root.get("end");
                root.get("crate").get("blocks").items().iter().filter_map(|item| item.string()).collect()
            });
            prop_assert_eq!(found, list);
            prop_assert!(["# one", "# two", "# three"].iter().all(|it| String::from_utf8_lossy(&file).contains(it)));
        }
    }
}
