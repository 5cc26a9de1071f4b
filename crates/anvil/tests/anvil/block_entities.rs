//! Signs, heads, banners and containers, as a 1.20.1 client needs them.

use serde_json::{Value as Json, json};
use valence_nbt::{Compound, List, Value};

use crate::{
    EVERYWHERE, V1_15, V1_20_1, V1_21, V1_21_5, chunk, folder, nbt, read, read_folder, region, stored,
};

fn data(version: i32, id: &str, fields: &str) -> Compound {
    let entity = format!("{{id: 'minecraft:{id}', x: 1, y: 2, z: 3, {fields}}}");
    read(&chunk(version, "", &entity)).0.remove(0).block_entities.remove(0).data
}

pub(crate) fn lines(sign: &Compound, side: &str) -> [Json; 4] {
    let Value::Compound(side) = &sign[side] else { panic!("{sign:?}") };
    let Value::List(List::String(lines)) = &side["messages"] else { panic!("{sign:?}") };
    lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

fn front(version: i32, messages: &str) -> [Json; 4] {
    lines(&data(version, "hanging_sign", &format!("front_text: {{messages: [{messages}]}}")), "front_text")
}

fn plain(lines: [&str; 4]) -> [Json; 4] {
    lines.map(|text| json!({ "text": text }))
}

fn tag(version: i32, components: &str) -> Value {
    let chest =
        data(version, "chest", &format!("Items: [{{Slot: 0b, id: stone, components: {{{components}}}}}]"));
    let Value::List(List::Compound(items)) = &chest["Items"] else { panic!("{chest:?}") };
    items[0]["tag"].clone()
}

#[test]
fn an_old_sign_keeps_its_text_on_the_front() {
    let sign =
        r#"{id: 'minecraft:sign', x: 1, y: 2, z: 3, Text2: '{"text":"Shop"}', Color: red, GlowingText: 1b}"#;
    let root = nbt(&format!("{{DataVersion: {V1_15}, Level: {{Sections: [], TileEntities: [{sign}]}}}}"));
    let sign = &read(&root).0[0].block_entities[0];
    assert_eq!(sign.position, [1, 2, 3]);
    assert_eq!(lines(&sign.data, "front_text"), plain(["", "Shop", "", ""]));
    assert_eq!(lines(&sign.data, "back_text"), plain([""; 4]));
    let Value::Compound(front) = &sign.data["front_text"] else { panic!() };
    assert_eq!((&front["color"], &front["has_glowing_text"]), (&"red".into(), &true.into()));
}

#[test]
fn invalid_json_becomes_plain_text() {
    assert_eq!(
        front(V1_21, r#"'{"text":', 'Hello', '1.50', '"Hi"', 'fifth'"#),
        plain([r#"{"text":"#, "Hello", "1.50", "Hi"])
    );
}

#[test]
fn json_that_a_client_would_refuse_is_repaired() {
    let odd = r#"'{}', '[]', 'null', '{"text":"a","extra":[],"font":"No Font","bold":"x","hoverEvent":1}'"#;
    assert_eq!(front(V1_20_1, odd), plain(["", "", "", "a"]));
}

#[test]
fn nbt_text_becomes_json() {
    let mixed = "{'': Vote}, {text: A, bold: 1b, extra: [{'': B}, {text: C, color: gold}]}, \
                 {translate: 'a.b', with: [x]}, {object: atlas, sprite: 'block/stone'}";
    assert_eq!(
        front(V1_21_5, mixed),
        [
            json!({"text": "Vote"}),
            json!({"text": "A", "bold": true, "extra": [{"text": "B"}, {"text": "C", "color": "gold"}]}),
            json!({"translate": "a.b", "with": [{"text": "x"}]}),
            json!({"text": ""}),
        ]
    );
}

#[test]
fn a_new_sign_that_looks_like_json_is_shown_as_typed() {
    assert_eq!(front(V1_21_5, r#"'"quoted"', '[1]', 'null'"#), plain([r#""quoted""#, "[1]", "null", ""]));
}

#[test]
fn text_that_would_outgrow_an_nbt_string_is_left_out() {
    assert_eq!(front(V1_21_5, &format!("'{}'", "\"".repeat(32_767))), plain([""; 4]));
}

#[test]
fn heads_keep_their_skin() {
    let expected =
        nbt("{SkullOwner: {Name: Alex, Id: [I; 1, 2, 3, -1], Properties: {textures: [{Value: skin}]}}}");
    for fields in [
        "profile: {name: Alex, id: [I; 1, 2, 3, -1], properties: [{name: textures, value: skin}]}",
        "profile: {name: Alex, id: [I; 1, 2, 3, -1], properties: {textures: [skin]}}",
        "SkullOwner: {Name: Alex, Id: [I; 1, 2, 3, -1], Properties: {textures: [{Value: skin}]}}",
        "Owner: {Name: Alex, Id: '00000001-0000-0002-0000-0003ffffffff', Properties: {textures: [{Value: skin}]}}",
    ] {
        assert_eq!(data(V1_21, "skull", fields), expected, "{fields}");
    }
    assert_eq!(data(V1_21, "skull", "profile: Alex"), nbt("{SkullOwner: {Name: Alex}}"));
}

#[test]
fn a_head_of_nobody_gets_an_id_so_that_its_skin_shows() {
    let head = data(V1_21, "skull", "profile: {properties: [{name: textures, value: skin}]}");
    assert!(matches!(&head["SkullOwner"], Value::Compound(owner) if owner.contains_key("Id")));
}

#[test]
fn banners_keep_their_patterns() {
    let expected = nbt("{Patterns: [{Pattern: ts, Color: 14}, {Pattern: flw, Color: 14}]}");
    let named =
        "patterns: [{pattern: 'minecraft:stripe_top', color: red}, {pattern: 'minecraft:flow', color: red}]";
    assert_eq!(data(V1_21, "banner", named), expected);
    assert_eq!(
        data(V1_20_1, "banner", "Patterns: [{Pattern: ts, Color: 14}, {Pattern: flw, Color: 14}]"),
        expected
    );
}

#[test]
fn containers_keep_their_items() {
    let expected = nbt("{Items: [{Slot: 4b, id: 'minecraft:grass', Count: 12b}]}");
    let new = "Items: [{Slot: 4b, id: 'minecraft:short_grass', count: 12}, {Slot: 5b, id: stone, count: 0}]";
    assert_eq!(data(V1_21, "barrel", new), expected);
    let old = "Items: [{Slot: 4b, id: 'minecraft:bow', Count: 1b, tag: {Damage: 3}}]";
    assert_eq!(data(V1_20_1, "chest", old), nbt(&format!("{{{old}}}")));
}

#[test]
fn components_become_a_tag() {
    let expected = Value::from(nbt(r#"{
        display: {Name: '{"text":"Key"}', Lore: ['{"text":"Rare"}'], mine: 1b}, owner: Alex, Damage: 3,
        Enchantments: [{id: 'minecraft:sweeping', lvl: 2s}], CustomModelData: 7, SkullOwner: {Name: Alex},
        Trim: {material: gold, pattern: eye}, Potion: luck}"#));
    let shared = "'minecraft:damage': 3, 'minecraft:profile': Alex, 'minecraft:trim': {material: gold, pattern: eye}, \
                  'minecraft:custom_data': {owner: Alex, display: {mine: 1b}}";
    let older = r#"'minecraft:custom_name': '"Key"', 'minecraft:lore': ['"Rare"'], 'minecraft:custom_model_data': 7,
        'minecraft:enchantments': {levels: {'minecraft:sweeping_edge': 2}}, 'minecraft:potion_contents': luck"#;
    let newer = "'minecraft:custom_name': Key, 'minecraft:lore': [{text: Rare}], \
        'minecraft:custom_model_data': {floats: [7f]}, 'minecraft:enchantments': {'minecraft:sweeping_edge': 2}, \
        'minecraft:potion_contents': {potion: luck}";
    assert_eq!(tag(V1_21, &format!("{shared}, {older}")), expected);
    assert_eq!(tag(V1_21_5, &format!("{shared}, {newer}")), expected);
}

#[test]
fn other_kinds_keep_no_data() {
    assert!(data(V1_20_1, "command_block", "Command: 'op Alex'").is_empty());
}

#[test]
fn block_entities_move_with_a_renamed_region_and_strays_are_left_out() {
    let mut root =
        chunk(V1_21, "", "{x: 1, y: -64, z: 15}, {x: 16, y: 0, z: 0}, {x: 0, y: 320, z: 0}, {x: 0}");
    root.merge(nbt("{xPos: 0, zPos: 0}"));
    let folder = folder(&[("region/r.-1.0.mca", &region(&[stored(&root)]))]);
    let entities = &read_folder(folder.path(), EVERYWHERE).0[0].block_entities;
    assert_eq!(entities.iter().map(|entity| entity.position).collect::<Vec<_>>(), [[-511, -64, 15]]);
}
