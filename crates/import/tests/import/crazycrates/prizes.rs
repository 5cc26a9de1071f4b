use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A crate with one prize, and the file that it becomes.
fn prize(keys: &str) -> (Converted, Value) {
    let converted = convert(&format!("Prizes: {{ 1: {{ Weight: 1, DisplayItem: diamond, {keys} }} }}"));
    let file = yaml(&converted.text);
    (converted, file)
}

#[test]
fn both_shapes_of_items_give_the_same() {
    let expected = yaml(
        "iron_boots-1: { material: IRON_BOOTS, name: '&bWaders', lore: [Dry, Warm], enchantments: { respiration: 2 },
                         armor_trim: { pattern: coast, material: gold } }",
    );
    for items in [
        "['Item:IRON_BOOTS, Amount:2, Name:&bWaders, Lore:Dry,Warm, OXYGEN:2, Trim-Pattern:coast, Trim-Material:gold', 'Item:minecraft:stone, Amount:200']",
        "{ a: { material: iron_boots, amount: 2, name: '&bWaders', lore: [Dry, Warm], enchantments: { respiration: 2 },
                settings: { trim: { pattern: coast, material: gold } } }, b: { material: STONE, amount: '200' } }",
    ] {
        let (converted, file) = prize(&format!("Items: {items}"));
        assert_eq!((&file["items"], &file["rewards"]["1"]["items"]), (&expected, &yaml("['item:iron_boots-1 2', STONE 200]")));
        assert_eq!(converted.notes.len(), 1);
        assert_notes(&converted.notes, &["items and money are now the hub's"]);
    }
}

#[test]
fn a_prize_without_items_or_commands_pays_its_display_item() {
    let (_, file) = prize("DisplayAmount: 5, Items: {}, Commands: []");
    assert_eq!(
        file["rewards"]["1"],
        yaml(
            "{ name: Diamond, icon: DIAMOND, icon-amount: 5, tier: common, weight: 1.0, items: [DIAMOND 5] }"
        )
    );
}

#[test]
fn an_enchantment_that_cannot_be_paid_closes_the_crate() {
    let (converted, _) = prize("Items: ['Item:IRON_SWORD, Lifesteal:3']");
    assert!(!converted.enabled);
    assert_notes(&converted.to_do, &["NOT PAID: iron_sword comes without \"Lifesteal:3\""]);
}

#[test]
fn an_alternative_is_not_confused_with_a_prize_of_its_name() {
    let converted = convert(
        "Prizes: { 1: { Weight: 1, DisplayItem: stone, BlackListed-Permissions: [won],
                        Alternative-Prize: { Toggle: true, Items: ['Item:PAPER'] } },
                   1-alternative: { Weight: 1, DisplayItem: diamond } }",
    );
    let rewards = &yaml(&converted.text)["rewards"];
    assert_eq!(rewards[rewards["1"]["alternative"].as_str().unwrap()]["items"], yaml("[PAPER 1]"));
}

#[test]
fn heads_and_potions_keep_what_they_are() {
    let (_, file) = prize("Items: ['Item:PLAYER_HEAD, Player:Alex', 'Item:POTION:SPEED']");
    let expected = "{ player_head-1: { material: playerhead-Alex }, potion-2: { material: POTION, potion: { base_type: SPEED } } }";
    assert_eq!(file["items"], yaml(expected));
}

#[test]
fn commands_with_a_certain_meaning_are_translated_and_the_rest_listed() {
    let (converted, file) = prize(
        "Commands: ['/eco give %Player% 1,500', 'give %player_name% minecraft:stone 16', 'cc give v Farm 2 %player%',
                    'crates give physical Mine 1 %player%', 'crates give v Vote 3 %player%', 'eco give Notch 5',
                    'broadcast %prefix%&6%Player% <red>won %reward%', 'lp user %Player% parent add VIP',
                    'give %player% stone %random%:1-5', 'points add %player% %random%:1-5']",
    );
    let expected = "{ name: Diamond, icon: DIAMOND, tier: common, weight: 1.0, items: [STONE 16, STONE 1-5], money: ['1500'],
        keys: { farm: 2 }, key-items: { mine: 1 }, commands: ['keys give %player% vote-imported 3', 'eco give Notch 5',
        'say %player% won Diamond', 'lp user %player% parent add VIP', 'points add %player% %random%:1-5'] }";
    assert_eq!(file["rewards"]["1"], yaml(expected));
    assert_notes(
        &converted.notes,
        &["\"vote-imported\" by a command", "eco give Notch", "lp user", "fills in only %player%"],
    );
}

#[test]
fn a_crate_lends_its_message_commands_and_broadcast_to_its_prizes() {
    let converted = convert(
        "Name: '&aFarm', Prize-Message: ['Won %Reward%'], Prize-Commands: ['eco give %player% 1'],
         Settings: { Broadcast: { Toggle: true, Messages: ['%player% opened %crate%'] } },
         Prizes: { a: { Weight: 1, DisplayItem: stone }, b: { Weight: 1, DisplayItem: stone, Messages: ['&6&lBig&7 win'] } }",
    );
    let rewards = &yaml(&converted.text)["rewards"];
    assert_eq!(
        [&rewards["a"]["message"][0], &rewards["b"]["message"][0]],
        ["Won %reward%", "&6&lBig&r&7 win"]
    );
    let paid = ["items", "money", "commands"].map(|key| &rewards["b"][key][0]);
    assert_eq!(paid, ["STONE 1", "1", "say %player% opened Farm"]);
}

#[test]
fn typed_odds_are_removed_and_other_percentages_flagged() {
    let (converted, file) = prize(
        "DisplayName: '<red>Gem <gray>| %pulls%/%maxpulls%', DisplayLore: ['&6Chance: &c20%', '%chance%%', 'Runs 5% faster', Shiny]",
    );
    assert_eq!(file["rewards"]["1"]["name"], "<red>Gem");
    assert_eq!(file["rewards"]["1"]["description"], yaml("[Runs 5% faster, Shiny]"));
    assert_notes(
        &converted.notes,
        &["removed the line \"Chance: 20%\"", "kept \"Runs 5% faster\"", "removed the placeholders"],
    );
}

#[test]
fn whatever_has_no_place_is_listed() {
    let converted = convert(
        "Hologram: { Toggle: true, Height: 2 }, Novelty: 3, Model: { Id: '' }, Max-Mass-Open: 10,
         PhysicalKey: { Item: BLAZE_ROD, Name: Key, Sparkle: yes },
         Prizes: { Top Prize: { Weight: 1, DisplayItem: stone, Firework: true, Settings: { Odd: 1 },
             Items: ['Item:MACE'], BlackListed-Permissions: [won.top],
             Alternative-Prize: { Toggle: true, Commands: [say x], Odd: 1 } } }",
    );
    assert!(!converted.notes.concat().to_lowercase().contains("mace"), "{:?}", converted.notes);
    let parts = [
        "left out Hologram.Height",
        "left out Novelty",
        "PhysicalKey.Sparkle",
        "not 10",
        "Firework, Settings.Odd",
    ];
    assert_notes(&converted.notes, &parts);
    assert_notes(&converted.notes, &["Alternative-Prize.Odd", "its id is now \"top-prize\""]);
    assert!(converted.enabled && !converted.text.contains("Model"));
    let file = yaml(&converted.text);
    assert_eq!(file["rewards"]["top-prize"]["barred-by"][0], "won.top");
    assert_eq!(file["crate"]["key-item"], yaml("{ material: BLAZE_ROD, name: Key, glow: false }"));
}

#[test]
fn a_prize_that_cannot_be_paid_keeps_its_odds_and_closes_the_crate() {
    for keys in [
        "Editor-Items: [{ ==: org.bukkit.inventory.ItemStack, type: STONE, meta: { internal: H4sI } }]",
        "DisplayData: H4sIAAAA",
        "Items: ['Data:H4sIAAAA']",
        "Items: ['Item:351:99', 'Item:STONE']",
        "Items: ['Item:RUBY']",
        "Items: ['Item:STONE, Amount:lots']",
    ] {
        let (converted, file) = prize(keys);
        assert_notes(&converted.notes, &["prize 1: NOT PAID", "the crate is closed"]);
        assert_eq!(
            (converted.enabled, &file["crate"]["enabled"], converted.odds[0].new),
            (false, &false.into(), 1.0)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn imported_text_stays_text(text in "[a-c :#'\"\\\\{}\\[\\]*!|>,\n\r\t\u{85}\u{2028}é-]{0,24}") {
        let quoted: String = text.chars().map(|c| format!("\\u{:04x}", u32::from(c))).collect();
        let (_, file) = prize(&format!("Messages: [\"x{quoted}\"], \"key{quoted}\": 1, Commands: [\"x{quoted}\"]"));
        prop_assert_eq!(file.as_mapping().unwrap().len(), 2);
        prop_assert_eq!(&file["rewards"]["1"]["message"], &Value::from(vec![format!("x{text}")]));
        prop_assert!(!file["rewards"]["1"]["commands"][0].as_str().unwrap().contains(char::is_control));
    }
}
