//! CrazyCrates' items and text of every era.

use std::fs;

use keyfall_config::Names;
use keyfall_import::crates::Server;
use serde_yaml::Value;
use tempfile::TempDir;

const NAMES: &str = include_str!("../../../wire/data/names.txt");
const TABLES: [&str; 2] =
    [include_str!("../../data/legacy_items.txt"), include_str!("../../data/bukkit_names.txt")];

fn names() -> Names {
    let ids = |header: &str| -> Vec<&'static str> {
        let lines = NAMES.lines().skip_while(|line| *line != header).skip(1);
        lines.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split(' ').next()).collect()
    };
    Names::new(ids("[item]"), [""; 0], [""; 0])
        .with_enchantments(ids("[enchantment]"))
        .with_trims(ids("[trim_pattern]"), ids("[trim_material]"))
}

struct Imported {
    file: Value,
    notes: String,
    is_open: bool,
}

impl Imported {
    fn reward(&self, key: &str) -> &Value {
        &self.file["rewards"]["1"][key]
    }

    /// The definition of the first item that has one.
    fn defined(&self) -> &Value {
        self.file["items"].as_mapping().expect(&self.notes).values().next().unwrap()
    }
}

fn import(keys: &str) -> Imported {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("Tide.yml");
    fs::write(&path, format!("Crate: {{ {keys} }}")).unwrap();
    let server = Server { names: names().into(), ..Server::default() };
    let converted = keyfall_import::crazycrates::read(&path, &server, &|_| Ok(())).unwrap().crates.remove(0);
    Imported { file: yaml(&converted.text), notes: converted.notes.join("\n"), is_open: converted.enabled }
}

fn prize(keys: &str) -> Imported {
    import(&format!("Prizes: {{ 1: {{ Chance: 10, MaxRange: 100, {keys} }} }}"))
}

fn line(item: &str) -> Imported {
    prize(&format!("DisplayItem: STONE, Items: ['Item:{item}']"))
}

fn stack(keys: &str) -> Imported {
    prize(&format!("DisplayItem: STONE, Editor-Items: [{{ ==: org.bukkit.inventory.ItemStack, {keys} }}]"))
}

fn command(line: &str) -> Imported {
    prize(&format!("DisplayItem: STONE, Commands: ['{line}']"))
}

fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

#[track_caller]
fn assert_closed(imported: &Imported, reason: &str) {
    assert!(!imported.is_open && imported.notes.contains(reason), "{}", imported.notes);
}

#[test]
fn old_numbers_and_names_are_the_items_that_they_were() {
    for (old, today) in [
        ("264", "DIAMOND"),
        ("35:14", "RED_WOOL"),
        ("WOOL:14", "RED_WOOL"),
        ("wool", "WHITE_WOOL"),
        ("INK_SACK:4", "LAPIS_LAZULI"),
        ("minecraft:dye:1", "RED_DYE"),
        ("SKULL_ITEM:3", "PLAYER_HEAD"),
        ("MONSTER_EGG:50", "CREEPER_SPAWN_EGG"),
        ("383:57", "ZOMBIFIED_PIGLIN_SPAWN_EGG"),
        ("GOLDEN_APPLE:1", "ENCHANTED_GOLDEN_APPLE"),
        ("STEP", "SMOOTH_STONE_SLAB"),
        ("GOLD_SPADE", "GOLDEN_SHOVEL"),
        ("RECORD_12", "MUSIC_DISC_WAIT"),
        ("LEGACY_MELON", "MELON_SLICE"),
        ("ROSE_RED", "RED_DYE"),
        ("PLAYER_HEAD:3", "PLAYER_HEAD"),
    ] {
        let imported = prize(&format!("DisplayItem: '{old}', Items: ['Item:{old}, Amount:2']"));
        assert_eq!(imported.reward("icon"), today, "{old}");
        assert_eq!(imported.reward("items")[0], format!("{today} 2"), "{old}");
    }
    assert_eq!(prize("DisplayItem: 35:14").reward("name"), "Red Wool");
}

#[test]
fn every_row_of_the_tables_is_paid() {
    let rows = TABLES.iter().flat_map(|table| table.lines()).map(|row| row.split(' ').collect::<Vec<_>>());
    let written = rows.filter_map(|row| match row[..] {
        ["item", old, _] if old != "0:0" => Some(format!("'Item:{old}'")),
        // An egg needs its creature.
        [_, "spawn_egg" | "monster_egg", _] => None,
        ["name" | "bukkit", name, _] => Some(format!("'Item:LEGACY_{name}'")),
        _ => None,
    });
    let written: Vec<_> = written.collect();
    let imported = prize(&format!("DisplayItem: STONE, Items: [{}]", written.join(", ")));
    assert!(imported.is_open && written.len() > 1000, "{}", imported.notes);
    assert_eq!(imported.reward("items").as_sequence().unwrap().len(), written.len());
}

#[test]
fn a_name_with_two_meanings_follows_the_rest_of_its_file() {
    for (name, old, modern) in [
        ("MELON", "MELON_SLICE", "MELON"),
        ("GRASS", "GRASS_BLOCK", "GRASS"),
        ("STONE_SLAB", "SMOOTH_STONE_SLAB", "STONE_SLAB"),
        ("BRICK", "BRICKS", "BRICK"),
        ("NETHER_BRICK", "NETHER_BRICKS", "NETHER_BRICK"),
        ("PUMPKIN", "CARVED_PUMPKIN", "PUMPKIN"),
    ] {
        for (neighbour, meant) in
            [("GOLD_HELMET", old), ("GOLDEN_HELMET, Weight: 1", modern), ("RED_WOOL", modern)]
        {
            let paid = format!("Items: ['Item:{name}'], Commands: ['give %player% {name} 2']");
            let imported = prize(&format!("DisplayItem: {neighbour}, {paid}"));
            assert_eq!(imported.reward("items"), &yaml(&format!("[{meant} 1, {meant} 2]")));
            assert!(imported.notes.contains(&format!("read {name} as")), "{}", imported.notes);
        }
    }
}

#[test]
fn data_values_are_damage_or_a_potion() {
    for (old, definition) in [
        ("276:100", "{ material: 'DIAMOND_SWORD[damage=100]' }"),
        ("NETHERITE_AXE:7", "{ material: 'NETHERITE_AXE[damage=7]' }"),
        ("373:8229", "{ material: POTION, potion: { base_type: strong_healing } }"),
        ("POTION:16450", "{ material: SPLASH_POTION, potion: { base_type: long_swiftness } }"),
        ("373:8227", "{ material: POTION, potion: { base_type: fire_resistance } }"),
        ("SKULL_ITEM:3, Player:Alex", "{ material: playerhead-Alex }"),
        ("LEATHER_BOOTS:RED", "{ material: LEATHER_BOOTS, color: RED }"),
    ] {
        assert_eq!(line(old).defined(), &yaml(definition), "{old}");
    }
}

#[test]
fn what_has_no_equal_today_closes_the_crate() {
    for (old, reason) in [
        ("MONSTER_EGG", "which creature"),
        ("52:54", "spawner's creature"),
        ("35:16", "had no item 35:16"),
        ("4096", "had no item"),
        ("358:7", "a map of the old world"),
        ("373:8289", "both strong and long"),
    ] {
        assert_closed(&line(old), reason);
    }
}

#[test]
fn bukkits_enchantments_have_the_games_names() {
    let imported =
        line("276, DAMAGE_ALL:5, LOOT_BONUS_MOBS:3, ARROW_INFINITE:1, HIDE_ENCHANTS, DURABILITY:2,");
    let expected = "{ material: DIAMOND_SWORD, flags: [HIDE_ENCHANTS],
                      enchantments: { sharpness: 5, looting: 3, infinity: 1, unbreaking: 2 } }";
    assert_eq!(imported.defined(), &yaml(expected));
}

#[test]
fn saved_stacks_of_every_era_are_paid() {
    assert_eq!(stack("type: EMERALD, amount: 6").reward("items"), &yaml("[EMERALD 6]"));
    assert_eq!(stack("type: MELON").reward("items")[0], "MELON_SLICE 1");
    assert_eq!(stack("v: 2230, type: MELON").reward("items")[0], "MELON 1");
    assert_eq!(stack("type: INK_SACK, damage: 4").reward("items")[0], "LAPIS_LAZULI 1");
    for (saved, definition) in [
        (
            "type: GOLD_SWORD, damage: 3, meta: { ==: ItemMeta, meta-type: UNSPECIFIC, display-name: §6§lSun§eblade,
             lore: ['§7Crit chance 5%', '', 'R&D <b> #123456'], enchants: { DAMAGE_ALL: 4 }, Unbreakable: true }",
            r"{ material: 'GOLDEN_SWORD[damage=3]', name: '&6&lSun&r&eblade', enchantments: { sharpness: 4 },
                lore: ['&7Crit chance 5%', '', 'R&<b></b>D \<b> #123456'], unbreakable: true }",
        ),
        (
            r##"v: 2975, type: LEATHER_BOOTS, meta: { Damage: 2, repair-cost: 1, custom-model-data: 7,
             display-name: '{"extra":[{"bold":true,"color":"gold","text":"A"},{"color":"#33AAFF","text":"B"}],"text":""}',
             color: { ==: Color, RED: 255, BLUE: 1, GREEN: 16 }, ItemFlags: [HIDE_DYE] }"##,
            "{ material: 'LEATHER_BOOTS[damage=2,repair_cost=1]', name: '&6&lA&r&#33AAFFB', color: '#ff1001',
               custom-model-data: '7', flags: [HIDE_DYE] }",
        ),
        (
            "v: 3953, type: ENCHANTED_BOOK, meta: { stored-enchants: { 'minecraft:mending': 1 } }",
            "{ material: ENCHANTED_BOOK, enchantments: { mending: 1 } }",
        ),
        (
            "type: SPLASH_POTION, meta: { potion-type: 'minecraft:strong_healing' }",
            "{ material: SPLASH_POTION, potion: { base_type: 'minecraft:strong_healing' } }",
        ),
        (
            "v: 3465, type: PLAYER_HEAD, meta: { skull-owner: { name: Alex,
             properties: [{ name: textures, value: eyJ0ZXh0dXJlcyI6e319 }] } }",
            "{ material: basehead-eyJ0ZXh0dXJlcyI6e319 }",
        ),
        (
            "DataVersion: 4325, id: 'minecraft:mace', count: 1, schema_version: 1,
             components: { 'minecraft:enchantments': '{\"minecraft:density\":3}' }",
            "{ material: 'MACE[enchantments={\"minecraft:density\":3}]' }",
        ),
    ] {
        let imported = stack(saved);
        assert_eq!(imported.defined(), &yaml(definition));
        assert!(imported.is_open, "{}", imported.notes);
    }
}

#[test]
fn a_stack_that_would_lose_anything_closes_the_crate() {
    for (meta, lost) in [
        ("internal: H4sIAAAA", "internal"),
        ("PublicBukkitValues: { 'pets:kind': fox }", "PublicBukkitValues"),
        ("enchants: { LIFESTEAL: 2 }", "LIFESTEAL:2"),
        ("display-name: '{\"translate\":\"item.x\"}'", "display-name"),
    ] {
        assert_closed(&stack(&format!("v: 2975, type: BOW, meta: {{ {meta} }}")), lost);
    }
}

#[test]
fn an_icon_keeps_its_model() {
    let imported = prize("DisplayItem: 'PAPER#901', Items: ['Item:PAPER#901']");
    assert_eq!(imported.reward("icon"), "PAPER[custom_model_data={floats:[901]}]");
    assert_eq!(imported.defined(), &yaml("{ material: PAPER, custom-model-data: '901' }"));
}

#[test]
fn a_bare_hex_is_a_colour() {
    for (old, new) in [
        ("#33aaff&lTide Key", "&#33aaff&lTide Key"),
        ("&lTide #33AAFFKey", "&lTide &r&#33AAFFKey"),
        ("&#33aaffTide <#33aaff>Key #1", "&#33aaffTide <#33aaff>Key #1"),
        ("<gradient:#33aaff:#000000>Tide", "<gradient:#33aaff:#000000>Tide"),
    ] {
        let imported =
            prize(&format!("DisplayItem: STONE, DisplayName: '{old}', Lore: ['{old}'], Messages: ['{old}']"));
        let texts =
            [imported.reward("name"), &imported.reward("description")[0], &imported.reward("message")[0]];
        assert_eq!(texts, [new; 3]);
    }
}

#[test]
fn an_old_give_names_todays_item() {
    for (old, paid) in [
        ("give %Player% 264 2", "DIAMOND 2"),
        ("/Give %Player% 35:14 8", "RED_WOOL 8"),
        ("minecraft:give %player% dye 3 4", "LAPIS_LAZULI 3"),
        ("give %player% minecraft:melon 3 0", "MELON_SLICE 3"),
    ] {
        assert_eq!(command(old).reward("items")[0], paid, "{old}");
    }
    for (old, new) in [
        (
            "276 1 0 {ench:[{id:16,lvl:2}, {lvl:1s,id:34s}]}",
            "diamond_sword[enchantments={sharpness:2,unbreaking:1}] 1",
        ),
        ("373:8229 2", "potion[potion_contents={potion:strong_healing}] 2"),
        ("278 1 efficiency:5 name:Digger", "diamond_pickaxe 1 efficiency:5 name:Digger"),
    ] {
        assert_eq!(
            command(&format!("give %player% {old}")).reward("commands")[0],
            format!("give %player% {new}")
        );
    }
    assert_closed(&command("give %player% 276 1 0 {display:{Name:Edge}}"), "its tags");
}
