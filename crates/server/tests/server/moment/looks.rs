//! A prize looks like what it pays, wherever it is shown.

use keyfall_testkit::Kind;

use super::*;

const ITEMS: &str = "items:
  blade:
    material: DIAMOND_SWORD
    name: '&bFrostbite'
    lore: ['Cold to the touch']
    custom-model-data: 901
    enchantments: { sharpness: 5 }
";

fn paying(opening: &str, reward: &str) -> (TestServer, TestPlayer) {
    let file = format!("crate: {{ opening: {opening} }}\n{ITEMS}rewards:\n  some-id: {{ {reward} }}");
    with_gems(&[(GEMS, &file)])
}

/// The reward in the preview, the shop, its confirmation, and at the end of each opening in a menu.
fn everywhere(reward: &str) -> Vec<Item> {
    let (mut server, alex) = paying("INVENTORY", &format!("price: 1, {reward}"));
    let mut shown = preview(&mut server, alex, "gems");
    server.console("eco give Alex 5");
    server.command(alex, "crate gems shop");
    shown.push(slot(&server, alex, 10));
    server.click(alex, 10);
    shown.push(slot(&server, alex, 13));
    for (opening, at) in [("INVENTORY", ON_REEL), ("CARDS", ON_CARD), ("STRIP", ON_STRIP)] {
        let (mut server, alex) = paying(opening, reward);
        server.open(alex, "gems", 1);
        server.ticks(101);
        shown.push(slot(&server, alex, at));
    }
    assert_eq!(shown.len(), 6);
    shown
}

#[test]
fn a_prize_has_its_model_enchantments_lore_and_name_in_every_menu() {
    for item in everywhere("items: ['item:blade']") {
        assert_eq!((item.material, item.name.as_str()), ("diamond_sword", "Frostbite"));
        assert_eq!(item.lore[..2], ["Common", "Cold to the touch"]);
        assert_eq!(item.nbt.get("CustomModelData"), Some(&901.into()));
        assert_says(format!("{:?}", item.nbt.get("Enchantments")), "sharpness");
    }
}

#[test]
fn a_prize_has_its_amount_its_potion_and_its_skin_in_every_menu() {
    for item in everywhere("items: ['TIPPED:HEALING 12']") {
        assert_eq!((item.count, item.name.as_str()), (12, "Tipped Arrow (Healing)"));
        assert_eq!(item.nbt.get("Potion"), Some(&"minecraft:healing".into()));
    }
    for item in everywhere("items: ['urlhead-abc123']") {
        assert_says(format!("{:?}", item.nbt.get("SkullOwner")), "textures");
    }
}

#[test]
fn the_3d_scene_shows_the_prize_itself_and_says_how_many() {
    let (mut server, alex) = paying("SPATIAL", "items: ['item:blade 3']");
    server.open(alex, "gems", 1);
    server.ticks(130);
    let scene = &server.view(alex).entities;
    assert!(scene.texts().contains(&"Frostbite x3"), "{:?}", scene.texts());
    let prize = scene.of(Kind::Item).find_map(|shown| shown.item.as_ref()).unwrap();
    assert_eq!(prize.nbt.get("CustomModelData"), Some(&901.into()));
}

#[test]
fn an_icon_may_name_an_item_and_a_reward_is_named_after_what_it_pays() {
    for (reward, material, name) in [
        ("icon: 'item:blade', commands: ['say hello']", "diamond_sword", "Frostbite"),
        ("icon: CAKE, items: [GOLDEN_APPLE]", "cake", "Golden Apple"),
        ("name: Lunch, items: [GOLDEN_APPLE]", "golden_apple", "Lunch"),
        ("money: 50", "chest", "50 coins"),
        ("keys: { vote: 2 }", "chest", "2 Vote keys"),
    ] {
        let (mut server, alex) = paying("INVENTORY", reward);
        let shown = &preview(&mut server, alex, "gems")[0];
        assert_eq!((shown.material, shown.name.as_str()), (material, name));
    }
}

#[test]
fn an_icon_that_names_no_item_is_an_error() {
    let (mut server, _) = paying("INVENTORY", "money: 1");
    server.write(GEMS, &format!("{ITEMS}rewards: {{ a: {{ icon: 'item:blaed', money: 1 }} }}"));
    assert_says(server.console("reload"), "did you mean \"blade\"");
}
