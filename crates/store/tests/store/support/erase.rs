use std::fs;
use std::path::Path;

use keyfall_core::Item;
use keyfall_store::support::{Erase, ErasePlan, IsWipeDue, ListDeparted, Obstacle};
use keyfall_store::{Actor, DataFolder, FollowBan, GiveOutcome, OpenOutcome, RequestId, StoreError};

use super::lifetime::*;
use super::transfer::transfer;
use crate::books::*;
use crate::history::events;
use crate::items::*;
use crate::money::pay;

fn erase(player: &str) -> Erase {
    Erase { player: player.parse().unwrap(), keep_mentions: false, actor: Actor::Console }
}

/// Checks that the preview says what the erasure then does.
#[track_caller]
fn run(books: &Books, erase: Erase) -> Result<ErasePlan, Obstacle> {
    let preview = books.reader().preview_erase(&erase).unwrap();
    assert_eq!(books.run(erase), preview);
    books.assert_sound();
    preview
}

fn traces() -> Vec<String> {
    let words = ["zelda", "sheik", "private", "princess"].map(str::to_owned);
    [&words[..], &[ZELDA.to_string(), ZELDA.simple().to_string()]].concat()
}

#[track_caller]
fn assert_nowhere(books: &Books, words: &[impl AsRef<str>]) {
    assert_eq!(columns_with(books, &words.iter().map(AsRef::as_ref).collect::<Vec<_>>()), [].into());
}

/// The traces that are in the bytes of a file or its log.
fn in_files(path: &Path) -> Vec<String> {
    let bytes = [fs::read(path).unwrap(), fs::read(path.with_extension("db-wal")).unwrap()].concat();
    let text = String::from_utf8_lossy(&bytes).to_lowercase();
    traces().into_iter().filter(|trace| text.contains(trace)).collect()
}

#[test]
fn no_column_of_any_table_holds_the_player_even_if_they_erased_themselves() {
    let books = lifetime();
    let plan = run(&books, Erase { actor: zelda(), ..erase("Zelda") }).unwrap();
    assert_eq!((plan.uuid, plan.held.keys, plan.held.banned), (Some(ZELDA), 6, true));
    assert_nowhere(&books, &traces());
    assert_eq!(books.reader().account("Zelda").unwrap(), None);
    assert_eq!(books.run(ListDeparted { players: vec![ZELDA, STEVE] }), [ZELDA]);
}

#[test]
fn the_bytes_leave_the_file_and_its_log_even_after_a_restart() {
    let mut books = lifetime();
    run(&books, erase("Zelda")).unwrap();
    books.restart();
    assert_eq!(books.run(IsWipeDue), books.postgres.is_none());
    books.database.wipe().unwrap();
    assert!(!books.run(IsWipeDue));
    if books.postgres.is_none() {
        assert_eq!(in_files(&books.path), [""; 0]);
    }
    books.run(give("Steve", 1));
    assert_eq!(books.keys("Steve"), 3);
    books.assert_sound();
}

#[test]
fn a_wipe_that_a_long_read_holds_up_stays_due() {
    let books = Books::on(None);
    books.run(login(ZELDA, "Zelda", 1));
    let reader = rusqlite::Connection::open(&books.path).unwrap();
    reader.execute_batch("BEGIN; SELECT COUNT(*) FROM ledger").unwrap();
    run(&books, erase("Zelda")).unwrap();
    assert_eq!((books.database.wipe(), books.run(IsWipeDue)), (Err(StoreError::Locked), true));
    assert_eq!(in_files(&books.path).len(), 2);

    reader.execute_batch("ROLLBACK").unwrap();
    books.database.wipe().unwrap();
    assert_eq!(in_files(&books.path), [""; 0]);
}

#[test]
fn others_keep_what_they_have_without_the_name_in_it() {
    let books = lifetime();
    run(&books, erase("Zelda")).unwrap();
    books.claim(STEVE);
    let items = books.inventory(STEVE).totals();
    assert!(items.contains_key(&named("paper", "For §a*****")) && items.contains_key(&thing("player_head")));
    assert_eq!(items.keys().filter(|item| matches!(item, Item::Key { .. })).count(), 1);
    assert!(matches!(books.use_key(STEVE), OpenOutcome::Opened { .. }));
    assert_eq!(books.select("SELECT actor || ': ' || reason FROM bans"), ["[erased]: was rude to [erased]"]);
    assert!(events(&books, "Steve").iter().any(|event| event.note.ends_with("from [erased]")));
    assert_eq!(books.keys("Steve"), 2);
    books.assert_sound();
}

#[test]
fn no_ref_or_request_pays_again() {
    let books = lifetime();
    let (id, request) = (RequestId::repeatable(), give("Zelda", 1));
    books.store.call(id, request.clone()).unwrap();
    run(&books, erase("Zelda")).unwrap();
    for again in [ordered("order-1", give("Sheik", 3)), ordered("Zelda-2", pay("Zelda", "12.5 coins"))] {
        assert_eq!(books.run(again), GiveOutcome::RefConflict);
    }
    assert_eq!(books.store.call(id, request).err(), Some(StoreError::IdReused));
    books.revoke("order-1");
    assert_nowhere(&books, &traces());
    books.assert_sound();
}

#[test]
fn a_player_who_returns_is_new_and_can_be_erased_again() {
    let books = lifetime();
    run(&books, erase("Zelda")).unwrap();
    assert!(books.run(login(ZELDA, "Zelda", 1)).first);
    assert_eq!((books.keys("Zelda"), events(&books, "Zelda").len()), (1, 1));
    run(&books, erase(&ZELDA.to_string())).unwrap();
    assert_nowhere(&books, &traces());
}

#[test]
fn a_name_that_never_joined_loses_what_was_held_for_it() {
    let books = Books::with_alex(0);
    for give in [
        give("Zelda", 2),
        give_key_items("Zelda", 1),
        rank("Zelda", 3),
        ordered("zelda-1", pay("Zelda", "1 coins")),
    ] {
        books.run(give);
    }
    books.run(ban("Zelda", "a private reason", Actor::Console));
    assert_eq!(run(&books, erase("Zelda")).unwrap().uuid, None);
    assert_nowhere(&books, &traces());
    assert_eq!(run(&books, erase("Zelda")), Err(Obstacle::UnknownPlayer("Zelda".into())));
}

#[test]
fn someone_who_was_only_turned_away_is_found_by_name() {
    let books = Books::new();
    books.run(ban("Zelda", "a private reason", Actor::Console));
    books.run(FollowBan { uuid: ZELDA, name: "Zelda".parse().unwrap() });
    assert_eq!(run(&books, erase("Zelda")).unwrap().uuid, Some(ZELDA));
    assert_nowhere(&books, &traces());
}

#[test]
fn whoever_has_a_similar_name_or_the_same_one_now_is_left_alone() {
    let books = Books::new();
    books.run(ordered("order-1", give("Sheik", 1)));
    books.run(login(ZELDA, "Sheik", 0));
    books.run(login(ZELDA, "Zelda", 0));
    let others = [(ALEX, "Sheik"), (STEVE, ".Zelda"), (LINK, "Zelda_2")];
    let order = |name: &str| ordered(&format!("for:{name}"), give(name, 2));
    for (uuid, name) in others {
        books.run(order(name));
        books.run(login(uuid, name, 0));
    }
    let histories = || others.map(|(_, name)| events(&books, name));
    let before = histories();
    assert_eq!(run(&books, erase("Zelda")).unwrap().mentions, 0);
    assert_eq!(histories(), before);
    assert_eq!(others.map(|(_, name)| books.run(order(name))), [GiveOutcome::AlreadyApplied; 3]);
    assert_eq!(books.select("SELECT arguments FROM refs WHERE id = 'order-1'"), ["give [erased]"]);
}

#[test]
fn a_name_that_is_an_ordinary_word_can_stay_in_the_texts_of_others() {
    let books = Books::with_alex(0);
    books.run(login(ZELDA, "diamond", 1));
    books
        .run(keyfall_store::Transaction::new("quests", "quest", ALEX).run(["give %player% diamond"]))
        .unwrap();
    assert_eq!(books.reader().preview_erase(&erase("diamond")).unwrap().unwrap().mentions, 1);
    run(&books, Erase { keep_mentions: true, ..erase("diamond") }).unwrap();
    assert_eq!(columns_with(&books, &["diamond", &ZELDA.to_string()]), ["deliveries.payload".into()].into());
}

#[test]
fn both_accounts_of_a_transfer_are_named_and_can_be_erased_in_either_order() {
    for order in [["Zelda", "Link"], ["Link", "Zelda"]] {
        let books = lifetime();
        books.run(login(LINK, "Link", 0));
        books.run(transfer("Zelda", "Link")).unwrap();
        let linked = order.map(|name| run(&books, erase(name)).unwrap().linked);
        assert!(linked[0][0].starts_with(order[1]) && linked[1].is_empty());
        assert_nowhere(&books, &[traces(), vec!["link".into(), LINK.to_string()]].concat());
    }
}

#[test]
fn the_backups_that_hold_the_player_are_listed() {
    let books = Books::with_alex(1);
    let folder = DataFolder::new(&books.database, books.path.parent().unwrap());
    let back_up = |label| {
        let file = folder.new_backup(label);
        books.database.back_up(&file).map(|()| file).unwrap()
    };
    back_up("a-before");
    books.run(login(ZELDA, "Zelda", 1));
    let during = back_up("b-during");
    let plan = run(&books, erase("Zelda")).unwrap();
    let packed = back_up("c-after").with_extension("db.gz");
    fs::write(&packed, "not a database, so anything may be in it").unwrap();
    assert_eq!(plan.trace.backups(&folder).unwrap(), [during, packed]);
}
