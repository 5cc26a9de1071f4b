//! A crate's own menus, and menus from before the panes and the skip button.

use super::*;

fn shared(server: &TestServer, path: &str) -> String {
    std::fs::read_to_string(server.folder().join(path)).unwrap()
}

#[test]
fn an_owners_crate_has_its_own_menus_and_the_others_keep_the_shared_ones() {
    let (mut server, alex) = with_gems(&[(GEMS, &gems(""))]);
    for from in ["crates/crate", "crates/crate_open", "openings/cards", "openings/strip", "preview"] {
        let name = from.rsplit('/').next().unwrap();
        let own = shared(&server, &format!("menus/{from}.yml"))
            .replace("\ntitle: '", &format!("\ntitle: 'Own {name} "));
        server.write(&format!("menus/crates/gems/{name}.yml"), &own);
    }
    server.write("menus/crates/gems/spatial/crate.yml", "header: { title: Own scene }");
    for (opening, title) in [("INVENTORY", "Own crate_open"), ("CARDS", "Own cards"), ("STRIP", "Own strip")]
    {
        server.write(GEMS, &gems(&format!("opening: {opening}")));
        assert!(!server.console("reload").contains("menus/"));
        server.open(alex, "gems", 1);
        assert_says(&server.window(alex).title, title);
        server.ticks(101);
    }
    server.command(alex, "crate gems");
    assert_says(&server.window(alex).title, "Own crate ");
    preview(&mut server, alex, "gems");
    assert_says(&server.window(alex).title, "Own preview");
    preview(&mut server, alex, "vote");
    assert!(server.window(alex).title.starts_with("Vote Crate"));

    server.write(GEMS, &gems("opening: SPATIAL"));
    server.console("reload");
    server.open(alex, "gems", 1);
    server.ticks(3);
    let texts = server.view(alex).entities.texts();
    assert!(texts.contains(&"Own scene") && texts.contains(&"Sneak to skip"), "{texts:?}");
}

#[test]
fn a_crate_called_spatial_does_not_take_the_shared_scene_for_its_question() {
    let mut server = server_with(&[("config/crates/spatial.yml", &gems(""))]);
    let alex = server.join("Alex");
    server.command(alex, "crate spatial");
    assert_eq!((server.window(alex).slots.len(), server.warnings()), (27, &[][..]));
}

#[test]
fn an_older_reel_menu_gains_the_skip_and_keeps_its_buttons_clear_of_panes() {
    let (mut server, alex) = with_gems(&[(GEMS, &gems(""))]);
    let older = shared(&server, "menus/crates/crate_open.yml")
        .replace("      actions: ['crates:skip']\n", "")
        .replace("    slot: 26\n", "    slot: 26\n    actions: [close]\n");
    server.write("menus/crates/crate_open.yml", &older);
    server.console("reload");
    server.open(alex, "gems", 1);
    assert_eq!(slot(&server, alex, 26).name, "Prizes land on this row");
    server.click(alex, 45);
    assert_eq!(won(&mut server, alex).len(), 1);
}
