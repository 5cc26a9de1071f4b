use proptest::prelude::*;

use super::*;

const SWORD_WITH_TAGS: &str = "a0000g002d5i0053dd5n6aoric5j78ej9e9nmsnrjetnn4p01002k6rrldpq022g00dq62poa003m8qbje1m62u880024sobdck01qup2ehingt1278h4ap37ckh2o8j3dtm6ush278h74pb449ug02801h2msor8c5n78rb5dpq762g00000220009km800jdlkmspb3e9gmct1qedk62sjgdpin6so2001motjc001g0000";
const SWORD_WITH_COMPONENTS: &str = "5000080016ip002hmmirj5cdp62pjk79kn4rrebtpnerricg1g01b3dtqmst00000022g019hmurbgdtn6arjkec4005bdd5n6aoric5j78ej3elpn8rrdbtn62rb500enm8jkcls788hq492m8pr548m24orfdhnn48hq49p6ap12fk5005jdd5n6aoric5j78ej5dphmgobeehmmarjkec5001jcclr6ar3j0c016rb9dpim6sj1cpq3ksr8c5p70rj5edpg00000c000000";
const SWORD_OF_1_21: &str = r#"{id:"minecraft:iron_sword",count:1,components:{"minecraft:custom_name":''{"text":"Edge","color":"red"}'',"minecraft:enchantments":{levels:{"minecraft:sharpness":3}}}}"#;
const SWORD_OF_1_21_8: &str = r#"{id:"minecraft:iron_sword",count:1,components:{"minecraft:custom_name":{text:"Edge",color:"red"},"minecraft:enchantments":{"minecraft:sharpness":3}}}"#;

fn item(snbt: &str) -> Converted {
    reward(&format!("Type: ITEM, ItemsData: {{ '0': {{ Provider: vanilla, Data: {{ Value: '{snbt}' }} }} }}"))
}

fn material(converted: &Converted, id: &str) -> String {
    assert!(converted.enabled, "{:#?}", converted.notes);
    yaml(&converted.text)["items"][id]["material"].as_str().unwrap().to_owned()
}

#[test]
fn every_encoding_gives_the_same_sword() {
    let swords = [
        reward(&format!("Items: ['{SWORD_WITH_TAGS}']")),
        reward(&format!("Items: ['{SWORD_WITH_COMPONENTS}']")),
        reward(&format!("ItemsData: {{ '0': {{ Type: VANILLA, ItemTag: '{SWORD_OF_1_21}' }} }}")),
        reward(&format!("ItemsData: {{ '0': {{ Type: VANILLA, Tag: {{ Value: '{SWORD_OF_1_21}' }} }} }}")),
        item(SWORD_OF_1_21_8),
    ];
    for sword in &swords {
        assert_eq!(
            material(sword, "iron_sword-1"),
            "iron_sword[custom_name={color:red,text:Edge},enchantments={sharpness:3}]"
        );
        assert_eq!(yaml(&sword.text)["rewards"]["a"]["items"], yaml("['item:iron_sword-1 1']"));
        assert_eq!(sword.odds[0].name, "Edge");
    }
}

#[test]
fn components_that_the_hub_does_not_show_are_still_paid() {
    let cake = item(
        r#"{id:"bread",count:2,components:{"minecraft:food":{nutrition:9,saturation:1.5f},"minecraft:custom_data":{note:"5%x%"}}}"#,
    );
    let material = material(&cake, "bread-1");
    assert!(
        material.contains("food={nutrition:9,saturation:1.5f}") && material.contains("5%%x%%"),
        "{material}"
    );
}

#[test]
fn a_name_loses_only_the_styles_that_say_nothing() {
    let parts = r#"{text:"A",color:"red",obfuscated:0b},{text:"B",bold:0b,italic:0b,underlined:0b}"#;
    let name =
        format!(r#"{{text:"",bold:1b,italic:0b,extra:[{{text:"",strikethrough:0b,extra:[{parts}]}}]}}"#);
    let book = item(&format!(r#"{{id:"book",components:{{"minecraft:custom_name":{name}}}}}"#));
    assert_eq!(
        material(&book, "book-1"),
        r#"book[custom_name=[{italic:0b,text:""},{bold:1b,color:red,text:A},B]]"#
    );
}

#[test]
fn lore_too_long_for_a_material_becomes_markup() {
    let lore = vec![format!(r#"{{text:"{}",color:"red",bold:1b}}"#, "a".repeat(200)); 50].join(",");
    let book = item(&format!(r#"{{id:"book",components:{{"minecraft:lore":[{lore}]}}}}"#));
    assert_eq!(material(&book, "book-1"), "book");
    assert_eq!(
        yaml(&book.text)["items"]["book-1"]["lore"][49],
        format!("&#ff5555&l{}", "a".repeat(200)).as_str()
    );
    assert_note(&book.notes, "keep only their words, colours and styles");
}

#[test]
fn an_item_that_cannot_be_paid_closes_the_crate_with_the_reason() {
    let custom = reward("ItemsData: { '0': { Type: CUSTOM, Handler: Nexo, ItemId: ruby, Amount: 1 } }");
    assert_closed(&custom, "\"ruby\" of the plugin \"Nexo\"");
    assert_closed(
        &reward("ItemsData: { '0': { Provider: nexo, Data: { ID: ruby } } }"),
        "of the plugin \"nexo\"",
    );
    assert_closed(&item(r#"{id:"mod:ruby"}"#), "the game has no item");
    assert_closed(&item(r#"{id:"bread",count:0}"#), "its amount");
    assert_closed(&item(&format!("{{id:bread,a:{}", "[".repeat(100_000))), "levels");
    assert_closed(&reward(&format!("Items: ['{}']", &BREAD[..20])), "damaged");
    assert_closed(&reward("Items: ['xyz!']"), "base 32");
    assert_closed(&reward(&format!("Items: ['{}']", "v".repeat(300_000))), "over 256 KiB");
}

#[test]
fn version_5_pays_items_and_commands_and_version_6_one_of_them() {
    let both = format!("Items: ['{BREAD}'], Commands: ['[CONSOLE] pet %player_name% %crate_id%']");
    let paid = |converted: Converted| {
        ["items", "commands"].map(|key| yaml(&converted.text)["rewards"]["a"][key].clone())
    };
    let (bread, pet) = (yaml("[BREAD 3]"), yaml("['pet %player% farm']"));
    assert_eq!(paid(reward(&both)), [bread.clone(), pet.clone()]);
    assert_eq!(paid(reward(&format!("Type: ITEM, {both}"))), [bread, Value::Null]);
    assert_eq!(paid(reward(&format!("Type: COMMAND, {both}"))), [Value::Null, pet]);
    assert_closed(&reward(&format!("Type: COMMANDS, {both}")), "one of ITEM, COMMAND");
    assert_closed(&reward("Commands: ['player: spawn']"), "ran as the player");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn no_damaged_digit_stops_the_import(at in 0..SWORD_WITH_TAGS.len(), digit in "[0-9a-v]") {
        let mut damaged = SWORD_WITH_TAGS.to_owned();
        damaged.replace_range(at..=at, &digit);
        let converted = reward(&format!("Items: ['{damaged}']"));
        prop_assert_eq!(converted.enabled, converted.to_do.is_empty());
    }
}
