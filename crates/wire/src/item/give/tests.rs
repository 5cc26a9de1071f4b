use keyfall_anvil::safe_text;
use keyfall_config::{Picture, Styled};
use proptest::prelude::*;
use valence_nbt::compound;

use super::*;
use crate::item::parse_data;
use crate::names::NAMES;

const ERAS: [&str; 9] = ["1.16", "1.20.1", "1.20.4", "1.20.5", "1.21", "1.21.4", "1.21.5", "1.21.11", "26.3"];

fn item(written: &str) -> ShownItem {
    let (material, data) = written.split_at(written.find(['{', '[']).unwrap_or(written.len()));
    ShownItem::new(material, 64, if data.is_empty() { Compound::new() } else { parse_data(data).unwrap() })
}

fn given(written: &str, version: &str) -> String {
    item(written).give_argument(version.parse().unwrap()).unwrap().replacen("minecraft:", "", 1)
}

fn refusal(written: &str, version: &str) -> String {
    item(written).give_argument(version.parse().unwrap()).unwrap_err()
}

#[test]
fn a_version_is_read_as_owners_write_it() {
    let read = |written: &str| written.parse::<ServerVersion>();
    for written in ERAS.into_iter().chain(["1.20", "26.1.2"]) {
        assert_eq!(read(written).unwrap().to_string(), written);
    }
    assert!(read("1.21.9").unwrap() < read("1.21.11").unwrap());
    assert_eq!(read("99.1"), Ok(ServerVersion::default()));
    assert!(read("1.12.2").unwrap_err().contains("too old"));
    assert!(read("21.4").unwrap_err().contains("there is no Minecraft 21.4"));
    for written in ["", "26", "latest", "1.21.x", "1.20.1.1", "1.+20"] {
        assert!(read(written).unwrap_err().contains("not a Minecraft version"), "{written}");
    }
}

#[test]
fn a_sword_is_written_in_the_syntax_of_each_era() {
    let sword = r#"iron_sword[custom_name={text:"Sun's",color:"gold",italic:false},lore=["Hot"],
        enchantments={sweeping_edge:2},custom_model_data={floats:[7f]},unbreakable={},custom_data={a:1b},
        tooltip_display={hidden_components:["enchantments"]}]"#;
    let json = r#"'{"color":"gold","italic":false,"text":"Sun\'s"}'"#;
    assert_eq!(
        given(sword, "1.16.5"),
        format!(
            "iron_sword{{CustomModelData:7,Enchantments:[{{id:sweeping,lvl:2s}}],HideFlags:1,Unbreakable:1b,\
             a:1b,display:{{Lore:['\"Hot\"'],Name:{json}}}}}"
        )
    );
    for (version, model) in [("1.20.5", "7"), ("1.21.4", "{floats:[7]}")] {
        assert_eq!(
            given(sword, version),
            format!(
                "iron_sword[custom_data={{a:1b}},custom_model_data={model},custom_name={json},enchantments=\
                 {{levels:{{sweeping_edge:2}},show_in_tooltip:0b}},lore=['\"Hot\"'],unbreakable={{}}]"
            )
        );
    }
    assert_eq!(
        given(sword, "1.21.5"),
        "iron_sword[custom_data={a:1b},custom_model_data={floats:[7]},custom_name={color:gold,italic:0b,\
         text:\"Sun's\"},enchantments={sweeping_edge:2},lore=[Hot],tooltip_display={hidden_components:\
         [enchantments]},unbreakable={}]"
    );
}

#[test]
fn a_renamed_item_is_spelled_as_the_version_knows_it() {
    assert_eq!([given("chain", "1.21.8"), given("chain", "1.21.9")], ["chain", "iron_chain"]);
    assert_eq!([given("grass", "1.20.2"), given("grass", "1.20.3")], ["grass", "short_grass"]);
    assert_eq!([given("dirt_path", "1.16.5"), given("dirt_path", "1.17")], ["grass_path", "dirt_path"]);
}

#[test]
fn a_book_stores_its_enchantments() {
    let book = "enchanted_book[enchantments={mending:1}]";
    assert_eq!(given(book, "1.20.1"), "enchanted_book{StoredEnchantments:[{id:mending,lvl:1s}]}");
    assert_eq!(given(book, "26.3"), "enchanted_book[stored_enchantments={mending:1}]");
}

#[test]
fn a_glow_is_no_enchantment_where_the_game_has_a_glint() {
    let mut picture = Picture::of("stick", &NAMES);
    picture.glow = true;
    let argument = ShownItem::of_picture(&picture).unwrap().give_argument(ServerVersion::COMPONENTS);
    assert_eq!(argument.unwrap(), "minecraft:stick[enchantment_glint_override=1b]");
}

#[test]
fn only_keyfalls_own_tags_are_left_out() {
    let marked = "stick{keyfall:{crate:a},keyfall-stand-in:[b],mine:'1'}";
    assert_eq!(given(marked, "1.20.1"), r#"stick{mine:"1"}"#);
    assert_eq!(given(marked, "26.3"), r#"stick[custom_data={mine:"1"}]"#);
}

#[test]
fn attributes_follow_their_changes_of_name_and_identity() {
    let new = "stick[attribute_modifiers=[{type:luck,id:a,amount:2,operation:add_value,slot:head}]]";
    assert!(
        given(new, "1.20.1").contains("AttributeName:generic.luck,Name:a,Operation:0,Slot:head,UUID:[I;")
    );
    assert!(given(new, "1.20.5").contains("name:a,operation:add_value,slot:head,type:generic.luck,uuid:[I;"));
    assert!(given(new, "1.21.1").contains("id:a,operation:add_value,slot:head,type:generic.luck}"));
    let old =
        "stick{AttributeModifiers:[{AttributeName:generic.luck,Amount:0.5,Operation:1,UUID:[I;1,2,3,4]}]}";
    assert!(given(old, "1.21.2").ends_with(r#"4",operation:add_multiplied_base,type:luck}]]"#));
}

#[test]
fn a_potions_effects_are_numbered_or_named() {
    let old = "potion{CustomPotionEffects:[{Duration:20,Id:3b}]}";
    let new = "potion[potion_contents={custom_effects:[{duration:20,id:haste}]}]";
    for written in [old, new] {
        assert_eq!([given(written, "1.20.1"), given(written, "1.21")], [old, new]);
        assert!(given(written, "1.20.2").contains("custom_potion_effects:[{duration:20,id:"));
    }
}

#[test]
fn a_flag_hides_only_what_the_item_can_show() {
    let potion = "potion{Potion:'minecraft:luck',HideFlags:32}";
    assert_eq!(given(potion, "1.21.4"), "potion[hide_additional_tooltip={},potion_contents=luck]");
    assert!(given(potion, "1.21.5").ends_with("tooltip_display={hidden_components:[potion_contents]}]"));
}

#[test]
fn what_a_version_cannot_hold_is_refused_with_its_cause() {
    for (written, version, cause) in [
        ("mace", "1.20.6", "Minecraft 1.20.6 has no item mace, which came with 1.21"),
        ("pale_oak_chest_boat", "1.21.3", "which came with 1.21.4"),
        ("stick[enchantments={lunge:1}]", "1.21.10", "no enchantment lunge"),
        ("stick{Enchantments:[{id:sharp,lvl:1}]}", "26.3", "no enchantment sharp"),
        ("iron_boots[trim={pattern:eye,material:gold}]", "1.19.4", "no armor trims"),
        ("stick[item_model='a:b']", "1.21.1", "no component item_model"),
        ("stick[rarity=epic]", "1.20.4", "rarity: Minecraft 1.20.4 has no components"),
        ("stick[custom_model_data={strings:[a]}]", "1.21.3", "one whole number"),
        ("bread[!food]", "1.20.6", "cannot take food away"),
        ("iron_sword{HideFlags:2}", "1.21.4", "without taking them away"),
        ("iron_sword[max_stack_size=2]", "26.3", "wears out"),
        ("stick{a:[1,b]}", "1.21.4", "cannot mix types"),
        ("stick{a:'\n'}", "1.21.4", "only in a name or lore"),
        ("pig_spawn_egg{EntityTag:{}}", "26.3", "write the component entity_data"),
        ("stick{components:{'a] 1':1}}", "26.3", "is not the id of any component"),
    ] {
        let refusal = refusal(written, version);
        assert!(refusal.contains(cause), "{written}: {refusal}");
    }
}

/// Resolves the escapes of 1.21.5, which Keyfall's own parser does not know.
fn without_new_escapes(written: &str) -> String {
    let (mut plain, mut chars) = (String::new(), written.chars());
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next().unwrap()) {
            None => plain.push(c),
            Some('s') => plain.push(' '),
            Some('u') => {
                let digits: String = chars.by_ref().take(4).collect();
                plain.extend(char::from_u32(u32::from_str_radix(&digits, 16).unwrap()));
            }
            Some(other) => plain.extend([c, other]),
        }
    }
    plain
}

fn letters(text: &serde_json::Value) -> String {
    let children = text["extra"].as_array().into_iter().flatten().map(letters);
    text["text"].as_str().unwrap().to_owned() + &children.collect::<String>()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn hostile_text_stays_text(
        text in r#"(["'\\\[\]{},:= §😀\n\r\x00\x7f\u{85}\u{2028}su1]|true|\\u0022|.){0,12}"#,
    ) {
        let name = Styled::literal(&text).to_item_json();
        let line = serde_json::json!([{ "text": text, "bold": true }, text, { "text": text, "color": "red" }]);
        let display = compound! { "Name" => name.as_str(), "Lore" => List::String(vec![line.to_string()]) };
        let item = ShownItem::new("stick", 1, compound! { "display" => display });
        for version in ERAS.map(|era| era.parse::<ServerVersion>().unwrap()) {
            let argument = item.give_argument(version).unwrap();
            prop_assert!(!argument.contains(snbt::is_unprintable) && !argument.contains("  "), "{argument}");
            let data = argument.strip_prefix("minecraft:stick").unwrap();
            let data = if version < ServerVersion::NBT_TEXT { data.into() } else { without_new_escapes(data) };
            let read = parse_data(&data).unwrap();
            let display = read.compound("display").unwrap();
            prop_assert_eq!(letters(&safe_text(&display["Name"])), letters(&safe_text(&name.as_str().into())));
            prop_assert_eq!(letters(&safe_text(&display.elements("Lore")[0])), text.repeat(3));
        }
    }
}
