use valence_nbt::compound;
use valence_protocol::{Decode, Encode, VarInt};

use super::*;
use crate::Registry;

const EVERYTHING: &str = r#"[custom_name={text:"Big",color:"red"},lore=["a",{text:"b",bold:true}],rarity=epic,
    enchantments={density:5,sweeping_edge:2},trim={pattern:"flow",material:"resin"},dyed_color=255,damage=3,
    unbreakable={},item_model="pack:ruby",custom_model_data={floats:[1.5f],strings:["x"]},max_stack_size=4,
    potion_contents={potion:"oozing"},profile={name:"Alex"},enchantment_glint_override=true,custom_data={a:1b}]"#;

fn item(material: &str, written: &str) -> ShownItem {
    ShownItem::new(material, 1, parse_data(written).unwrap())
}

fn sent(item: &ShownItem, version: Version) -> Vec<u8> {
    let mut bytes = Vec::new();
    item.write(version, &mut bytes).unwrap();
    bytes
}

/// What a creative client makes of an item: from 1.21.5, the same with a length before each value.
fn handed_back(item: &ShownItem, version: Version) -> ShownItem {
    let mut bytes = sent(item, version);
    if version.is_modern() {
        let head = <[VarInt; 4]>::decode(&mut &bytes[..]).unwrap();
        bytes.clear();
        head.encode(&mut bytes).unwrap();
        for (name, value) in &modern::components_of(version, item.clone()) {
            let mut component = Vec::new();
            components::write(version, name, value, &mut component).unwrap();
            let mut value = &component[..];
            (VarInt::decode(&mut value).unwrap(), value).encode(&mut bytes).unwrap();
        }
    }
    ShownItem::read(version, &bytes).unwrap().unwrap()
}

fn modern_versions() -> impl Iterator<Item = Version> {
    Version::ALL.into_iter().filter(|version| version.is_modern())
}

#[test]
fn every_component_comes_back_looking_the_same() {
    for version in modern_versions() {
        let mace = item("mace", EVERYTHING);
        let [_, id, VarInt(added)] = <[VarInt; 3]>::decode(&mut &sent(&mace, version)[..]).unwrap();
        assert_eq!((Some(id.0), added), (version.id(Registry::Item, "mace"), 15));
        assert_eq!(sent(&handed_back(&mace, version), version), sent(&mace, version), "{version}");
    }
}

#[test]
fn the_number_of_a_custom_model_reaches_every_version() {
    let paper = ShownItem::new("paper", 1, compound! { "CustomModelData" => 901 });
    assert_eq!(handed_back(&paper, Version::V1_20_1).data["CustomModelData"], 901.into());
    for version in modern_versions() {
        let kind = VarInt(version.id(Registry::Component, "custom_model_data").unwrap());
        let mut component = Vec::new();
        (kind, vec![901_f32], [0_u8; 3]).encode(&mut component).unwrap();
        assert!(sent(&paper, version).ends_with(&component), "{version}");
    }
}

#[test]
fn keyfalls_own_tags_come_back_byte_for_byte() {
    let tag = Value::from(compound! { "id" => "mace", "data" => (-128..=127).collect::<Vec<i8>>() });
    let mut mace = item("mace", EVERYTHING);
    mace.data.insert("keyfall-real", tag.clone());
    for version in Version::ALL {
        assert!(!mace.comes_back_whole(version));
        assert_eq!(handed_back(&mace, version).data["keyfall-real"], tag, "{version}");
    }
}

#[test]
fn what_is_said_to_come_back_whole_does() {
    let items =
        [item("stone", "{}"), item("grass", "{}"), item("paper", "{a:[1,2]}"), item("trial_key", "{}")];
    for version in Version::ALL {
        let whole: Vec<_> = items.iter().filter(|item| item.comes_back_whole(version)).collect();
        assert_eq!(whole.len(), 3);
        whole.into_iter().for_each(|item| assert_eq!(handed_back(item, version), *item));
    }
}

#[test]
fn only_a_client_that_lacks_an_item_reads_the_note() {
    let mut key = item("trial_key", "{}");
    key.explain_stand_in(|| Styled::literal("A stand-in"));
    for version in Version::ALL {
        let has_note = sent(&key, version).windows(8).any(|bytes| bytes == b"stand-in");
        assert_eq!(has_note, !version.is_modern());
    }
    assert_eq!(handed_back(&key, Version::V1_20_1).material, "tripwire_hook");
}

#[test]
fn every_item_can_be_shown_in_every_version() {
    for name in names::list(Registry::Item)
        .filter_map(|line| names::NAMES.item(line.split(' ').next()?))
        .filter(|name| *name != "barrier")
    {
        for version in Version::ALL {
            let (bytes, barrier) = (sent(&item(name, "{}"), version), sent(&item("barrier", "{}"), version));
            assert_ne!(bytes[..3], barrier[..3], "{name} has no stand-in in {version}");
        }
    }
}

#[test]
fn a_mistake_in_a_component_is_named() {
    let mistakes = [
        ("[rarty=epic]", "no component \"rarty\""),
        ("[rarity=huge]", "rarity: write one of common"),
        ("[enchantments={sharpnes:1}]", "no enchantment \"sharpnes\""),
        ("[max_stack_size=65]", "from 1 to 64"),
        ("[item_model='..:x']", "write an id"),
        ("[damage=1", "expected ']' at the end"),
        (&format!("{{a:{}", "[".repeat(100)), "more than 32 levels"),
    ];
    for (written, cause) in mistakes {
        let problem = parse_data(written).unwrap_err();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn another_way_to_write_a_value_is_stored_alike() {
    let alike = [
        ("[lore='one']", "[lore=[{text:'one'}]]"),
        ("[damage=3b]", "{Damage:3}"),
        ("[enchantments={sharpness:5.0}]", "[enchantments={sharpness:5}]"),
        ("[custom_name='[1]']", "[custom_name={text:'[1]'}]"),
        (r#"[custom_name='{"text":"A"}', lore=['"b"']]"#, "[custom_name=A, lore=[b]]"),
    ];
    for (one, other) in alike {
        assert!(parse_data(one) == parse_data(other) && !parse_data(one).unwrap().is_empty(), "{one}");
    }
}

#[test]
fn an_item_cannot_shed_the_data_that_holds_keyfalls_tags() {
    let removed = |written| {
        <[VarInt; 4]>::decode(&mut &sent(&item("stone", written), Version::NEWEST)[..]).unwrap()[3].0
    };
    assert_eq!([removed("[!rarity]"), removed("[!custom_data]")], [1, 0]);
}

#[test]
fn a_newer_potion_keeps_its_name_in_the_oldest_version() {
    let shown = handed_back(&item("splash_potion", "[potion_contents=oozing]"), Version::V1_20_1);
    assert_eq!(shown.data.string("Potion"), Some("minecraft:thick"));
    assert!(shown.data.compound("display").unwrap().string("Name").unwrap().contains("Oozing Splash Potion"));
}
