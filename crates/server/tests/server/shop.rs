//! Buying what is still locked.

use keyfall_host::players::Player;
use keyfall_keycrate::{Crates, shop};
use valence::protocol::Packet;
use valence::protocol::packets::play::ClickSlotC2s;

use super::cli::{folder, keyfall};
use super::trims::{CATALOGUE, SENTRY, SETTINGS, name_at};
use super::*;

pub(super) const CONFIRM: i16 = 11;
const CANCEL: i16 = 15;

fn buyer(files: &[(&str, &str)], coins: &str) -> (TestServer, TestPlayer) {
    let mut server = server_with(files);
    let alex = server.join("Alex");
    server.console(&format!("eco set Alex {coins}"));
    server.chat(alex);
    (server, alex)
}

fn at_confirmation(coins: &str) -> (TestServer, TestPlayer) {
    let (mut server, alex) = buyer(&[], coins);
    server.command(alex, "armortrim");
    server.click(alex, SENTRY);
    (server, alex)
}

#[track_caller]
fn assert_has(server: &mut TestServer, money: &str, unlocked: &[&str]) {
    assert_says(server.console("balance Alex"), &format!("Alex has {money}"));
    assert_eq!(server.account("Alex").unlocked("armortrims"), unlocked);
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn exactly_enough_buys_after_a_confirmation_and_the_menu_returns() {
    let (mut server, alex) = at_confirmation("500");
    assert_eq!(server.window(alex).title, "Buy for 500 coins");
    assert_has(&mut server, "500 coins", &[]);

    server.click(alex, CONFIRM);
    assert_says(server.chat(alex).concat(), "You bought Sentry Pattern for 500 coins.");
    assert_has(&mut server, "0 coins", &["pattern:sentry"]);
    assert_says(
        server.window(alex).slots[SENTRY as usize].clone().unwrap().lore.concat(),
        "choose a material",
    );
    assert_says(server.console("history Alex"), "bought (Alex) won Sentry Pattern, -500 coins");
}

#[test]
fn a_cent_too_little_is_refused_before_the_confirmation_and_after_it() {
    let (mut server, alex) = at_confirmation("499.99");
    assert_says(server.chat(alex).concat(), "That costs 500 coins, and you have 499.99 coins.");
    assert_eq!(server.window(alex).slots.len(), 54);

    server.console("eco give Alex 0.01");
    server.click(alex, SENTRY);
    server.console("eco take Alex 1");
    server.click(alex, CONFIRM);
    assert_says(server.chat(alex).concat(), "and you have 499 coins.");
    assert_has(&mut server, "499 coins", &[]);
}

#[test]
fn a_burst_of_clicks_buys_once_even_without_a_cooldown() {
    let eager =
        "size: 9\nclick_cooldown: 0\nitems: { yes: { slot: 0, actions: ['shop:confirm', 'shop:confirm'] } }";
    let (mut server, alex) = buyer(&[("menus/shop/confirm.yml", eager)], "2000");
    server.command(alex, "armortrim buy pattern:sentry");
    for _ in 0..3 {
        server.send(alex, ClickSlotC2s::ID, vec![1, 0, 0, 0, 0, 0]);
    }
    server.ticks(3);
    assert_eq!((server.chat(alex).len(), &server.view(alex).window), (1, &None));

    server.command(alex, "armortrim buy pattern:sentry");
    assert_says(server.chat(alex).concat(), "You already have Sentry Pattern.");
    assert_has(&mut server, "1,500 coins", &["pattern:sentry"]);
}

#[test]
fn cancelling_or_winning_it_meanwhile_costs_nothing() {
    let (mut server, alex) = at_confirmation("500");
    server.click(alex, CANCEL);
    assert_eq!(name_at(&server, alex, SENTRY), "Sentry Pattern");

    server.click(alex, SENTRY);
    server.console("armortrimsadmin unlocks grant Alex pattern:sentry");
    server.click(alex, CONFIRM);
    assert_has(&mut server, "500 coins", &["pattern:sentry"]);
}

#[test]
fn an_entrys_own_price_wins_and_a_tier_without_one_is_not_for_sale() {
    let catalogue = "patterns:\n  silence: { tier: legendary, price: 25000 }\n  vex: { tier: rare }\n  \
        wild: { price: '' }\n  dune: { price: none }\n  eye: { price: 0 }\n\
        materials:\n  netherite: { tier: epic, price: {amount: 50, currency: gems} }\n";
    let (mut server, alex) = buyer(
        &[(CATALOGUE, catalogue), (SETTINGS, "shop: { tier-prices: { Common: '1,250', legendary: 1 } }")],
        "9k",
    );
    assert_eq!(server.warnings().len(), 1);
    assert_says(&server.warnings()[0], "nothing is sold for 0 or less");

    server.command(alex, "armortrim shop");
    let prices = server.window(alex).slots.iter().flatten().flat_map(|item| &item.lore);
    let prices: Vec<_> = prices.filter_map(|line| line.strip_prefix("Price: ")).collect();
    assert_eq!(prices, ["1,250 coins", "50 gems", "25,000 coins"]);
    server.click(alex, 11);
    assert_says(server.chat(alex).concat(), "That costs 50 gems, and you have 0 gems.");

    server.console("eco give Alex 51 gems");
    server.click(alex, 11);
    server.click(alex, CONFIRM);
    assert_has(&mut server, "9,000 coins, 1 gem", &["material:netherite"]);
    for id in ["pattern:vex", "pattern:dune", "pattern:eye", "nonsense"] {
        server.command(alex, &format!("armortrim buy {id}"));
        assert_says(server.chat(alex).last().unwrap(), "is not for sale.");
    }
}

#[test]
fn an_unreadable_price_is_an_error_with_its_line() {
    for (price, problem) in [
        ("free", "\"free\" is no price"),
        ("'1,5'", "is no price"),
        ("1.000", "more than two decimals"),
        ("{currency: gems}", "has no amount"),
        ("{amount: 5, currency: gem}", "did you mean \"gems\"?"),
        ("[5, 6]", "not a list"),
    ] {
        let catalogue = format!("patterns:\n  vex:\n    price: {price}\n");
        let check = keyfall(folder(&[(CATALOGUE, &catalogue)]).path(), "check");
        assert_eq!(check.status, 1, "{price}");
        assert_says(&check.err, "config/armortrims/trims.yml:3:");
        assert_says(&check.err, problem);
    }
}

#[test]
fn a_shop_that_is_off_draws_everything_as_locked() {
    let (mut server, alex) = buyer(&[(SETTINGS, "shop: { enabled: false }")], "9k");
    server.command(alex, "armortrim");
    assert_says(server.window(alex).slots[SENTRY as usize].clone().unwrap().lore.concat(), "Locked");
    server.command(alex, "armortrim buy pattern:sentry");
    server.command(alex, "armortrim shop");
    assert_says(
        server.chat(alex).concat(),
        "Sentry Pattern is not for sale.Trims » The prizes of the Trim Crate are not for sale",
    );
}

#[test]
fn any_catalogue_sells_once_it_has_prices() {
    let (mut server, alex) =
        buyer(&[ONLY_WAVE, (CONFIG, "shop: { enabled: true, tier-prices: { common: 7 } }")], "7");
    server.command(alex, "emote shop");
    server.click(alex, 10);
    server.click(alex, CONFIRM);
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave"]);
}

#[test]
fn several_rewards_are_bought_together_or_not_at_all() {
    let (mut server, alex) = buyer(&[], "2500");
    server.console("armortrimsadmin unlocks grant Alex pattern:wild");
    for (money, left, bought) in [("2500", "500 coins", true), ("1999", "1,999 coins", false)] {
        server.console("armortrimsadmin unlocks revoke Alex pattern:vex");
        server.console("armortrimsadmin unlocks revoke Alex material:iron");
        server.console("eco set Alex 2500");
        let (player, world) = (server.entity(alex), server.world());
        let of = world.resource::<Crates>().get("armortrims").unwrap();
        let wanted = ["pattern:vex", "pattern:wild", "material:iron", "pattern:vex"];
        let quote = shop::Quote::new(Player::get(world, player).unwrap(), of, wanted).ok().unwrap();
        assert_eq!(quote.total(world).plain(), "2,000 coins");

        server.console(&format!("eco set Alex {money}"));
        let (told, outcome) = std::sync::mpsc::channel();
        shop::buy(server.world(), player, quote, move |_, bought| told.send(bought).unwrap());
        let all = ["pattern:wild", "pattern:vex", "material:iron"];
        assert_has(&mut server, left, if bought { &all } else { &all[..1] });
        assert_eq!(outcome.try_recv(), Ok(bought));
    }
}

#[test]
fn a_reload_never_changes_what_a_confirmation_charges() {
    let (mut server, alex) = at_confirmation("9k");
    let (player, world) = (server.entity(alex), server.world());
    let of = world.resource::<Crates>().get("armortrims").unwrap();
    let [sentry, vex] = ["pattern:sentry", "pattern:vex"]
        .map(|id| shop::Quote::new(Player::get(world, player).unwrap(), of, [id]).ok().unwrap());
    server.write(SETTINGS, "shop: { tier-prices: { common: 800 } }");
    server.console("reload");
    assert_eq!(server.view(alex).window, None);
    server.send(alex, ClickSlotC2s::ID, vec![1, 0, 0, CONFIRM as u8, 0, 0]);
    assert_has(&mut server, "9,000 coins", &[]);

    for quote in [vex, sentry] {
        shop::buy(server.world(), player, quote, |_, _| {});
    }
    assert_has(&mut server, "8,500 coins", &["pattern:sentry"]);
    assert_says(server.chat(alex).concat(), "Vex Pattern is not for sale.");
}

#[test]
fn without_the_buy_node_nothing_is_offered_and_what_a_node_grants_is_not_sold() {
    let (mut server, alex) = at_confirmation("9k");
    server.console("perm add Alex -exyliaarmortrims.buy");
    server.click(alex, CONFIRM);
    assert_says(server.window(alex).slots[SENTRY as usize].clone().unwrap().lore.concat(), "Locked");

    server.console("perm remove Alex -exyliaarmortrims.buy");
    server.console("perm add Alex exyliaarmortrims.pattern.*");
    server.command(alex, "armortrim buy pattern:sentry");
    assert_says(server.chat(alex).last().unwrap(), "You already have");
    assert_has(&mut server, "9,000 coins", &[]);
}
