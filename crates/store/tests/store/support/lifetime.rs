//! A player who has left a trace in every table that can hold one, and a search of all tables for such traces.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use keyfall_core::{Item, Pity, Rules};
use keyfall_store::{
    Actor, Ban, ChangeWhitelist, Choose, Gift, Give, Granted, Import, ImportKeys, ImportRow, OldBalance,
    OldOwner, Open, RequestId, Transaction, VoidBatch, Vote,
};
use uuid::Uuid;

use crate::books::*;
use crate::items::*;
use crate::money::pay;
use crate::offers::choosing;
use crate::stowing::ring;
use crate::votes::vote;

pub(super) const ZELDA: Uuid = Uuid::from_u128(0x7a3c_91de_55b2_4f08_9c6e_d1a4_37f0_82bb);
pub(super) const LINK: Uuid = Uuid::from_u128(0x1e94_c07b_a6d3_4e51_b82f_6c09_e5d7_431a);
pub(super) const DAY: Duration = Duration::from_hours(24);

/// The tables that hold nothing of any player. Every other has to be filled by [`lifetime`].
const IMPERSONAL: [&str; 5] = ["crates", "migrations", "odds_revisions", "servers", "tokens"];

pub(super) fn zelda() -> Actor {
    Actor::Player { uuid: ZELDA, name: "Zelda".into() }
}

pub(super) fn ordered(reference: &str, give: Give) -> Give {
    Give { reference: Some(reference.parse().unwrap()), actor: Actor::Store("tebex".into()), ..give }
}

pub(super) fn rank(player: &str, days: u32) -> Give {
    gift(player, Gift::Grant { what: Granted::Group("vip".into()), duration: Some(DAY * days) })
}

pub(super) fn node(player: &str, node: &str) -> Give {
    gift(player, Gift::Grant { what: Granted::Node(node.into()), duration: None })
}

pub(super) fn ban(player: &str, reason: &str, actor: Actor) -> Ban {
    Ban { player: player.parse().unwrap(), reason: reason.into(), duration: None, actor }
}

/// An item whose NBT is one string.
pub(super) fn named(material: &str, name: &str) -> Item {
    let tag = [&[10, 0, 0, 8, 0, 1, b'n', 0, name.len() as u8], name.as_bytes(), &[0]].concat();
    Item::thing(material, 64, tag)
}

/// An opening that wins `wave` under a limit, and misses its pity.
pub(super) fn counted_opening(uuid: Uuid) -> Open {
    let mut rules = Rules::default();
    rules.pity = Some(Pity { tier: "rare".parse().unwrap(), within: 10 });
    rules.player_limits.insert("wave".parse().unwrap(), 5);
    Open { rules: Arc::new(rules), ..open(uuid, &["wave"], 1, 0) }
}

/// Zelda, who was once called Sheik, has done everything. Steve has met her.
pub(super) fn lifetime() -> Books {
    let books = Books::new();
    books.run(login(STEVE, "Steve", 1));
    books.run(ordered("order-1", give("Sheik", 3)));
    books.run(login(ZELDA, "Sheik", 1));
    books.run(counted_opening(ZELDA));
    books.run(login(ZELDA, "Zelda", 1));
    let keyless = |mut open: Open| {
        Arc::make_mut(&mut open.rules).cost.keys = 0.into();
        open
    };
    books.run(keyless(choosing(ZELDA, &["bow"], 0)));
    be_given_everything(&books);
    handle_items(&books);
    leave_text(&books);
    books.assert_sound();
    let filled = tables(&books).into_iter().filter(|table| !IMPERSONAL.contains(&table.as_str()));
    assert_eq!(tables_with(&books, &["zelda", "sheik", &ZELDA.to_string()]), filled.collect());
    books
}

fn be_given_everything(books: &Books) {
    books.store.call(RequestId::repeatable(), ordered("Zelda-2", pay("Zelda", "12.5 coins"))).unwrap();
    books.run(ordered("order-3", rank(&ZELDA.to_string(), 30)));
    books.run(node("Zelda", "home.zelda"));
    books.run(set_op("Zelda", true));
    books.run(Vote { commands: vec!["say Zelda voted".into()], ..vote("Zelda") });
    books.run(ChangeWhitelist { player: ZELDA.into(), listed: true, actor: Actor::Console });
    books.run(Choose {
        player: ZELDA,
        crate_id: emotes(),
        changes: vec![("best".into(), Some("wave".into()))],
    });
    let row = ImportRow { uuid: ZELDA, crate_id: emotes(), keys: 1.into(), unlocked: Vec::new() };
    books.run(Import { rows: vec![row], dry_run: false });
    let owner = OldOwner::Name("Zelda".parse().unwrap());
    let balance = OldBalance { owner, crate_id: emotes(), keys: 1.into(), key_items: 0 };
    books.run(ImportKeys { source: "old", balances: vec![balance], dry_run: false });
    books.edit(&format!(
        "INSERT INTO orders VALUES ('tebex:1:1', 0, 'tebex', 'tebex:9', 'Zelda-2', 0, 0);
         INSERT INTO orders VALUES ('tebex:1:2', 0, 'tebex', 'tebex:9', 'zelda-4', 0, 1);
         INSERT INTO deliveries (at, holder, kind, state, server_id, payload, digest, amount, origin)
         VALUES (0, '{ZELDA}', 'order', 'ordered', 'hub', 'keys give Zelda emotes 1 ref:zelda-4', 0, 1, 'tebex:1:2');
         INSERT INTO chargebacks VALUES ('zelda-5', '', 0);
         INSERT INTO polls VALUES ('tebex', 'hub', 0, 0, 0, NULL, 'no such player: Zelda')"
    ));
}

/// She ends with a void key, a ring and two live keys in her inventory, a live key on the ground, and a ring worn.
fn handle_items(books: &Books) {
    books.run(give_key_items("Zelda", 1));
    books.claim(ZELDA);
    let Item::Key { batch, .. } = books.inventory(ZELDA).held().unwrap().item else { panic!() };
    books.run(VoidBatch { batch, reissue: false, actor: Actor::Console });
    books.use_key(ZELDA);
    books.run(gift("Zelda", Gift::Item { item: ring(), count: 2 }));
    books.run(give_key_items("Zelda", 4));
    books.claim(ZELDA);
    let wear = Transaction::new("charms", "wear", ZELDA).put("character", "a princess");
    books.run(wear.stow("character", books.inventory(ZELDA), 37)).unwrap();
    let mut inventory = books.inventory(ZELDA);
    inventory.select(2);
    books.run(keyfall_store::SaveInventory { uuid: ZELDA, inventory });
    books.pick_up(STEVE, books.drop_held(ZELDA, false));
    books.drop_held(ZELDA, false);
}

fn leave_text(books: &Books) {
    books
        .run(Transaction::new("loot", "chest", ZELDA).about("a private note").cooldown("chest", DAY))
        .unwrap();
    books.run(ban("Zelda", "a private reason", Actor::Console));
    books.run(ban("Steve", "was rude to ZELDA", zelda()));
    books.run(Give { actor: zelda(), ..give("Steve", 1) });
    books.run(gift("Steve", Gift::Item { item: named("paper", "For §aZelda"), count: 1 }));
    books.conjure(STEVE, 9, named("player_head", "Zelda"), 1);
    books.run(Choose {
        player: STEVE,
        crate_id: emotes(),
        changes: vec![("with.zelda".into(), Some("Sheik".into()))],
    });
    let friend =
        Transaction::new("friends", "greet", STEVE).once(&format!("greet:{ZELDA}")).put("best", "Zelda");
    books.run(friend.run(["msg %player% Zelda says hi"])).unwrap();
    let top = keyfall_store::RecordKey::shared(&format!("score:{}", ZELDA.simple()));
    books.run(Transaction::for_server("top").put(top, format!("[\"{ZELDA}\"]"))).unwrap();
}

fn tables(books: &Books) -> Vec<String> {
    books.select(match books.postgres {
        Some(_) => "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
        None => "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'",
    })
}

/// Every `table.column` in which any of the words is found, in any case.
pub(super) fn columns_with(books: &Books, words: &[&str]) -> BTreeSet<String> {
    let search = |table: &String| {
        let query = |column: &String| {
            let tests: Vec<_> =
                words.iter().map(|word| format!("LOWER(CAST({column} AS TEXT)) LIKE '%{word}%'")).collect();
            format!("SELECT '{table}.{column}' FROM {table} WHERE {}", tests.join(" OR "))
        };
        books.select(&books.columns(table).iter().map(query).collect::<Vec<_>>().join(" UNION "))
    };
    tables(books).iter().flat_map(search).collect()
}

fn tables_with(books: &Books, words: &[&str]) -> BTreeSet<String> {
    columns_with(books, words).iter().map(|column| column.split('.').next().unwrap().to_owned()).collect()
}
