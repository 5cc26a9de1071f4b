use keyfall_config::{Head, ItemDef, Picture, Styled, Values};

use crate::{assert_reported, names, read, read_clean};

fn draw(file: &str, values: &Values) -> Picture {
    read_clean(file, ItemDef::read).draw(values, &names())
}

#[test]
fn placeholders_decide_the_look_each_time() {
    let file =
        "{material: '%icon%', amount: '%n%', glow: '%on%', armor_trim: {pattern: '%trim%', material: GOLD}}";
    let values = Values::new().with("icon", "minecraft:Diamond_Helmet").with("n", 99).with("on", true);
    let picture = draw(file, &values.with("trim", "flow"));
    assert_eq!((picture.material.as_str(), picture.amount, picture.glow), ("diamond_helmet", 64, true));
    assert_eq!(picture.trim, Some(("flow".into(), "gold".into())));
}

#[test]
fn a_newer_item_keeps_its_id_and_a_renamed_one_is_stored_under_one_name() {
    let ids = ["TRIAL_KEY", "SHORT_GRASS", "grass"].map(|written| draw(written, &Values::new()).material);
    assert_eq!(ids, ["trial_key", "grass", "grass"]);
}

#[test]
fn components_follow_the_material_or_have_keys_of_their_own() {
    let file = "{material: 'minecraft:Paper[rarity=epic]', item-model: 'Pack:ticket', max_stack_size: '16'}";
    let picture = draw(file, &Values::new());
    assert_eq!(picture.material, "paper");
    assert_eq!(picture.components, r#"[item_model="pack:ticket",max_stack_size=16,rarity=epic]"#);
    assert_reported(&read("paper[bad=1]", ItemDef::read).1, &["its components cannot be read"]);
}

#[test]
fn what_cannot_be_shown_warns() {
    let (item, reported) =
        read("material: PAPRE\nitem_model: bad\nnbt: {a: 1}\nflags: [HIDE_DIE]", ItemDef::read);
    assert_eq!(item.draw(&Values::new(), &names()).material, "barrier");
    assert_reported(&reported, &["did you mean \"paper\"?", "it is bad", "not supported", "\"hide_dye\""]);
}

#[test]
fn heads_come_from_a_name_an_address_or_a_texture() {
    let head = |material: &str| Picture::of(material, &names()).head;
    assert_eq!(head("playerhead-Alex"), Some(Head::Player("Alex".into())));
    let Some(Head::Texture(texture)) = head("urlhead:abc123") else { panic!("no texture") };
    assert_eq!(
        head(&format!("basehead-{texture}")),
        head("headurl-http://textures.minecraft.net/texture/abc123")
    );
    assert_eq!(head("basehead-not base64"), None);
}

#[test]
fn enchantments_flags_and_potions_take_bukkit_names() {
    let file = "enchantments: ['DAMAGE_ALL:5', minecraft:mending]\nflags: HIDE_ENCHANTS\nhide_attributes: yes\n\
                potion: {base_type: SPEED, upgraded: true}";
    let picture = draw(file, &Values::new());
    assert_eq!(picture.enchantments, [("sharpness".into(), 5), ("mending".into(), 1)]);
    assert_eq!((picture.hide_flags, picture.potion.as_deref()), (3, Some("strong_swiftness")));
}

#[test]
fn a_hidden_tooltip_is_an_empty_one() {
    let picture = draw("{name: Pane, lore: [a], hide-tooltip: true}", &Values::new());
    assert_eq!((picture.name, picture.lore.len(), picture.hide_flags), (Some(Styled::default()), 0, 255));
}
