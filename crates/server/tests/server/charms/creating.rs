use super::*;
use crate::assert_says;

fn scores(server: &TestServer, player: TestPlayer) -> [i64; 3] {
    ["Agility: ", "Luck: ", "Wit: "]
        .map(|name| read(server, player, name).lines().next().unwrap()[name.len()..].parse().unwrap())
}

fn lower(server: &mut TestServer, player: TestPlayer, name: &str) {
    server.ticks(5);
    server.click_with(player, slot(server, player, name) as i16, 0, 1);
}

fn raise_by_ten(server: &mut TestServer, player: TestPlayer, name: &str) {
    server.ticks(5);
    server.click_with(player, slot(server, player, name) as i16, 1, 0);
}

#[test]
fn points_are_spent_with_the_budget_in_view_and_the_sheet_says_what_they_did() {
    let (mut server, alex) = newcomer();
    assert_says(read(&server, alex, "13 of 13 points left"), "from 8 to 15");
    raise_by_ten(&mut server, alex, "Agility");
    (0..4).for_each(|_| _ = press(&mut server, alex, "Wit"));
    assert_says(read(&server, alex, "Wit: 12"), "Cost of the next point: 1\nPoints left: 0");
    assert_says(press(&mut server, alex, "Luck"), "You do not have enough points");
    lower(&mut server, alex, "Agility");
    press(&mut server, alex, "Luck");
    assert_says(read(&server, alex, "1 of 13 points left"), "Talents");
    assert_eq!((scores(&server, alex), stats(&mut server, alex)), ([14, 9, 12], PLAIN));

    assert_says(press(&mut server, alex, "Create character"), "Your character is ready");
    assert_eq!(
        read(&server, alex, "Coins"),
        "Coins in the mine: 113%\nComes from\nWit: 12\nLuck: 9\nWealth: +0"
    );
    assert_eq!(stats(&mut server, alex), [112, 0, 113]);
}

#[test]
fn every_method_makes_a_character_and_an_edit_can_change_it() {
    let (mut server, alex) = newcomer();
    press(&mut server, alex, "Standard array");
    press(&mut server, alex, "Luck");
    assert_eq!(scores(&server, alex), [12, 14, 10]);
    press(&mut server, alex, "Create character");
    assert_eq!(stats(&mut server, alex), [108, 1, 112]);

    press(&mut server, alex, "Alex");
    assert!(!names(&server, alex).contains(&"Dice".to_owned()), "only a new character is rolled for");
    press(&mut server, alex, "Shared total");
    ["Agility", "Wit", "Luck"].iter().for_each(|name| raise_by_ten(&mut server, alex, name));
    assert_eq!(scores(&server, alex), [15, 6, 6]);
    assert_says(read(&server, alex, "8 of 35 points left"), "add up to 35");
    assert_says(press(&mut server, alex, "Save"), "saved");
    assert_eq!(stats(&mut server, alex), [114, 0, 92]);

    server.command(alex, "character edit");
    press(&mut server, alex, "Free choice");
    raise_by_ten(&mut server, alex, "Wit");
    press(&mut server, alex, "Save");
    assert_eq!(stats(&mut server, alex), [100, 0, 112]);

    server.command(alex, "character edit");
    press(&mut server, alex, "Luck");
    press(&mut server, alex, "Cancel");
    server.command(alex, "character edit");
    assert_eq!(scores(&server, alex), [8, 8, 12]);
    server.command(alex, "character set method roll");
    assert_says(server.chat(alex).join(""), "only rolled for a new character");
}

#[test]
fn a_roll_is_stored_before_it_is_shown_and_can_only_be_rearranged() {
    let (mut server, alex) = newcomer();
    press(&mut server, alex, "Dice");
    assert!(!names(&server, alex).iter().any(|name| name.starts_with("Agility")));
    assert_says(press(&mut server, alex, "Create character"), "Roll your scores for Talents first");
    edit_database(
        &server,
        "CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT RAISE(ABORT, 'no ink'); END",
    );
    assert_says(press(&mut server, alex, "Roll scores"), "could not be saved");
    edit_database(&server, "DROP TRIGGER full");
    press(&mut server, alex, "Roll scores");

    let first = read(&server, alex, "Reroll all");
    let is_new_and_uneven = |server: &TestServer| {
        read(server, alex, "Reroll all") != first && scores(server, alex)[0] < scores(server, alex)[1]
    };
    for _ in 0..200 {
        if !is_new_and_uneven(&server) {
            press(&mut server, alex, "Reroll all");
        }
    }
    assert!(is_new_and_uneven(&server));
    let (rolls, mut rolled) = (read(&server, alex, "Reroll all"), scores(&server, alex));
    rolled.sort_unstable();

    let mut server = server.restart(CharmsPlugin);
    let alex = server.join("Alex");
    server.command(alex, "character set method roll");
    assert_eq!(read(&server, alex, "Reroll all"), rolls);
    server.command(alex, "character set agility 15");
    assert_says(server.chat(alex).join(""), "Agility is a score");
    (0..2).for_each(|_| _ = press(&mut server, alex, "Agility"));
    let mut assigned = scores(&server, alex);
    assert_eq!(assigned[0], rolled[2]);
    press(&mut server, alex, "Create character");
    assert_eq!(i64::from(stats(&mut server, alex)[0]), 84 + 2 * rolled[2]);

    press(&mut server, alex, "Alex");
    assert_eq!(scores(&server, alex), assigned);
    assert!(!names(&server, alex).contains(&"Reroll all".to_owned()));
    assigned.sort_unstable();
    assert_eq!(assigned, rolled);
}

#[test]
fn the_form_is_drawn_from_an_owners_framework() {
    let (mut server, alex) = newcomer();
    let more = r#""title": { "label": "Title" }, "home": { "label": "Home", "options": ["Hills", "Coast"] }, "wit": {"#;
    replace(&server, SCHEMA, r#""wit": {"#, more);
    let rule = "export function tan(_: number, self: ElementRef) { return element.var(self, 'home') == 'Coast' ? 3 : 0; }";
    server.write("config/charms/rules/tan.ts", rule);
    replace(&server, SCHEMA, r#""parameters": {"#, r#""parameters": { "title": "Novice", "home": "Hills","#);
    drop_scenarios(&server);
    assert_says(server.console("reload"), "Reloaded");

    server.command(alex, "character edit");
    press(&mut server, alex, "Home: Hills");
    assert_says(press(&mut server, alex, "Create character"), "Fill in Title first");
    assert_says(press(&mut server, alex, "Title"), "/character set title");
    server.command(alex, "character set title &cthe <b>Bold");
    press(&mut server, alex, "Create character");
    assert_says(read(&server, alex, "Alex"), "Title: &cthe <b>Bold\nHome: Coast");
    press(&mut server, alex, "Next");
    assert_says(read(&server, alex, "tan: 3"), "Comes from\nHome: Coast");
}
