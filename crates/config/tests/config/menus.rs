use keyfall_config::{Click, Contents, Layout, Menu, Pages, Row, Sound, Step, Values};

use crate::{assert_reported, names, read, read_clean};

fn shop() -> Menu {
    read_clean(include_str!("shop.yml"), Menu::read)
}

fn stock(values: Values) -> Contents {
    let row = |(template, name)| Row::new(template, Values::new().with("name", name));
    let rows = [("item", "a"), ("sold_out", "b"), ("undeclared", "c"), ("item", "d")].map(row);
    Contents::new(values).with_rows("main", rows.into())
}

/// The names of the buttons, row by row.
fn picture(layout: &Layout) -> [String; 3] {
    let name = |slot| layout.cell(slot).and_then(|cell| cell.button.draw(&cell.values, &names()).name);
    [0, 9, 18].map(|start| (start..start + 9).map(|slot| name(slot).unwrap_or_default().plain()).collect())
}

fn steps(layout: &Layout, slot: usize, click: Click) -> Vec<Step> {
    layout.cell(slot).map(|cell| cell.button.steps(click, &cell.values)).unwrap_or_default()
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(ToString::to_string).collect()
}

#[test]
fn rows_fill_their_slots_in_written_order_and_arrows_turn_the_page() {
    let (menu, contents, mut pages) =
        (shop(), stock(Values::new().with("name", "shadowed")), Pages::default());
    let first = menu.layout(&contents, &pages);
    assert_eq!(picture(&first), ["....H....", ".-ca.....", "....X...N"]);
    assert_eq!(steps(&first, 26, Click::Left), [Step::NextPage(Some("main".into()))]);
    assert!(!first.turn(&mut pages, None, false));
    assert!(first.turn(&mut pages, Some("main"), true));

    let second = menu.layout(&contents, &pages);
    assert_eq!(picture(&second), ["....H....", ".__d.....", "P...X...."]);
    assert_eq!(menu.title(&contents.values, &second).plain(), "Café 2/2");
    assert!(!second.turn(&mut pages, None, true));
    assert_eq!(menu.title(&Values::new(), &menu.layout(&Contents::default(), &pages)).plain(), "Café 1/1");
}

#[test]
fn the_first_item_that_passes_is_drawn_and_groups_stay_centred() {
    let values = Values::new().with("coins", 10).with("rank", "ADMIN");
    let layout = shop().layout(&Contents::new(values), &Pages::default());
    assert_eq!(picture(&layout), ["...H.A...", ".___.....", "....B...."]);
}

#[test]
fn a_value_cannot_change_a_condition() {
    let values = Values::new().with("coins", "1 == 1").with("rank", "x != y");
    let layout = shop().layout(&Contents::new(values), &Pages::default());
    assert_eq!(picture(&layout), ["....H....", ".___.....", "....X...."]);
}

#[test]
fn a_value_stays_one_argument() {
    let layout =
        shop().layout(&stock(Values::new().with("coins", 10).with("name", "a 'b")), &Pages::default());
    let expected = [
        Step::Action { id: "shop:buy".into(), args: words(&["a 'b", "two words"]) },
        Step::Close,
        Step::Command { console: true, words: words(&["say", "a 'b", "bought"]) },
        Step::Command { console: true, words: words(&["keys", "give", "a 'b", "1"]) },
    ];
    assert_eq!(steps(&layout, 22, Click::ShiftLeft), expected);
    assert_eq!(steps(&layout, 22, Click::Right), expected[1..]);
}

#[test]
fn a_supplied_line_is_an_action_and_never_a_command() {
    let supplied = |line: &str| {
        steps(&shop().layout(&stock(Values::new().with("action", line)), &Pages::default()), 4, Click::Left)
    };
    assert_eq!(
        supplied("shop:help %page%"),
        [Step::Action { id: "shop:help".into(), args: words(&["%page%"]) }]
    );
    assert_eq!(supplied("console: stop"), []);
    assert_eq!(supplied("right: close"), []);
}

#[test]
fn settings_have_defaults() {
    let (menu, empty) = (shop(), read_clean("items: []", Menu::read));
    assert_eq!((menu.size(), menu.refresh_after_click(), menu.refresh_interval()), (27, Some(2), None));
    assert_eq!(
        (&menu.sounds().click, &menu.sounds().close),
        (&Some(Sound::new("ui.button.click", 0.5, 2.0)), &None)
    );
    assert_eq!(menu.sounds().open, empty.sounds().open);
    assert_eq!((empty.size(), empty.click_cooldown_ticks(), empty.refresh_after_click()), (54, 3, None));
    let section = menu.section("main").unwrap();
    assert!(section.has_template("sold_out") && section.template("other").unwrap().uses("name"));
}

#[test]
fn every_mistake_of_a_menu_is_reported_at_once() {
    let file = "size: 10
items:
  a:
    slots: [16-10, 54]
    actions:
      - clsoe
      - shop:sell
      - 'lfet: close'
    commands: ['console-proxy: send', '%command%']
  b:
    slto: 1";
    let (_, reported) = read(file, |root| Menu::read_with_actions(root, &|id: &str| id == "shop:buy"));
    let expected = [
        "1:7: error: \"size\" must be 9, 18",
        "4:13: error: the range 16-10 runs backwards",
        "4:20: warning: slot 54 is outside",
        "did you mean \"close\"?",
        "7:9: warning: no plugin has the action \"shop:sell\"",
        "did you mean \"left\"?",
        "proxy",
        "cannot choose the command",
        "\"b\" is never drawn",
        "did you mean \"slot\"?",
    ];
    assert_reported(&reported, &expected);
}

#[test]
fn other_containers_are_drawn_as_chests() {
    let (menu, reported) = read("type: HOPPER", Menu::read);
    assert_eq!(menu.size(), 9);
    assert_reported(&reported, &["warning: a \"HOPPER\" menu is drawn as a chest"]);
}

#[test]
fn a_deluxemenus_file_gets_one_error_that_names_the_format() {
    let menu = "menu_title: Warps\nopen_command: warps\nsize: 9\nitems:\n  spawn:\n    material: head-Alex\n    slot: 0\n    \
                left_click_commands: ['[player] spawn']";
    for file in [menu, "gui_menus:\n  warps:\n    file: warps.yml"] {
        assert_reported(&read(file, Menu::read).1, &["in the format of DeluxeMenus"]);
    }
}
