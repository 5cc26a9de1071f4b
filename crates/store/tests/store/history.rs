use std::ops::ControlFlow;
use std::sync::mpsc;

use keyfall_core::Inventory;
use keyfall_store::{
    Actor, Event, History, HistoryPage, RequestId, ReturnDropped, Rewrite, RewriteInventory, VoidBatch,
};

use crate::books::*;
use crate::items::*;

fn page(books: &Books, player: &str, page: u32) -> Option<HistoryPage> {
    books.run(History { player: player.parse().unwrap(), from: None, page })
}

pub(crate) fn events(books: &Books, player: &str) -> Vec<Event> {
    let mut events = Vec::new();
    let collect = |event| {
        events.push(event);
        ControlFlow::Continue(())
    };
    assert!(books.reader().history(player, collect).unwrap());
    events
}

/// Each event as its actor, its reason, and its changes in account keys and key items.
pub(crate) fn lines(books: &Books, player: &str) -> Vec<String> {
    let line = |it: Event| format!("{} {} {} {}", it.actor, it.reason, it.keys, it.key_items);
    events(books, player).into_iter().map(line).collect()
}

#[test]
fn history_tells_where_each_key_item_went() {
    let books = Books::with_key_items(4);
    let batch = books.batch();
    books.pick_up(STEVE, books.drop_held(ALEX, false));
    books.run(ReturnDropped { deliveries: vec![books.drop_held(ALEX, false)] });
    books.use_key(ALEX);
    let (inventory, reason) = (Inventory::default(), Rewrite::Clear);
    books.run(RewriteInventory { uuid: ALEX, inventory, reason, actor: Actor::Console });
    books.run(VoidBatch { batch, reissue: true, actor: Actor::Console });

    assert_eq!(
        lines(&books, "Alex"),
        [
            "console give 0 4",
            "Alex drop 0 -1",
            "Steve picked-up-by-other 0 0",
            "Alex drop 0 -1",
            "server return 0 1",
            "Alex open 0 -1",
            "console clear-inventory 0 -1",
            "console reissue 0 2",
        ]
    );
    assert_eq!(events(&books, "Alex")[2].note, format!("batch {batch}, 1 to Steve"));
    assert_eq!(lines(&books, "Steve"), ["Steve pick-up 0 1"]);
    assert_eq!(events(&books, "Steve")[0].note, format!("batch {batch}, from Alex"));
}

#[test]
fn an_opening_is_one_event() {
    let books = Books::with_alex(3);
    books.opened(open(ALEX, &["wave"], 3, 1));
    books.run(lock("Alex", None));
    let [clear, opening, _] = &page(&books, "alex", 0).unwrap().items[..] else { panic!() };
    assert_eq!((opening.keys, opening.won.len(), opening.duplicates.len()), (-1, 1, 2));
    assert_eq!((&clear.lost, &clear.crate_id), (&opening.won, &Some(emotes())));
}

#[test]
fn what_happened_under_a_name_belongs_to_the_account_that_claimed_it() {
    let books = Books::new();
    assert_eq!(page(&books, "Alex", 0), None);
    assert!(!books.reader().history("Alex", |_| ControlFlow::Break(())).unwrap());
    books.run(give("Alex", 2));
    assert_eq!(lines(&books, "ALEX"), ["console give 2 0"]);

    books.run(login(ALEX, "Alex", 0));
    books.run(login(ALEX, "Alexis", 0));
    assert_eq!(page(&books, "Alex", 0), None);
    books.run(give_key_items("Alex", 7));
    books.run(login(STEVE, "Alex", 1));
    assert_eq!(lines(&books, &ALEX.to_string()), ["console give 2 0", "server claim 0 0"]);
    assert_eq!(lines(&books, "Alex"), ["console give 0 7", "server start 1 0"]);
}

#[test]
fn pages_are_the_whole_history_backwards() {
    let books = Books::with_alex(200);
    (0..25).for_each(|_| drop(books.opened(open(ALEX, &["wave", "bow"], 6, 0))));
    let pages = [0, 1, 2, 3].map(|number| page(&books, "Alex", number).unwrap());
    assert_eq!(pages.each_ref().map(|page| page.next.is_some()), [true, true, false, false]);
    let oldest_first: Vec<_> = pages.into_iter().flat_map(|page| page.items).rev().collect();
    assert_eq!((oldest_first.len(), oldest_first), (26, events(&books, "Alex")));
}

#[test]
fn a_bookmark_leads_to_the_next_page_whatever_has_happened_since() {
    let books = Books::new();
    let crates = (0..25).map(|number| (format!("crate{number}").parse().unwrap(), 1.into()));
    // One request with more events than a page has.
    books.run(keyfall_store::Login { start_keys: crates.collect(), ..login(ALEX, "Alex", 0) });
    (0..8).for_each(|_| _ = books.run(give("Alex", 1)));
    let expected: Vec<_> = events(&books, "Alex").into_iter().rev().collect();

    let (mut read, mut from) = (Vec::new(), None);
    for _ in 0..4 {
        let page = books.run(History { player: "Alex".parse().unwrap(), from, page: 0 }).unwrap();
        read.extend(page.items);
        from = page.next;
        books.run(give("Alex", 2));
    }
    assert_eq!((read.len(), read, from), (33, expected, None));
}

#[test]
fn a_history_sees_what_came_before_it_and_holds_back_nothing_that_comes_after() {
    let books = Books::with_alex(1);
    let ((seen, saw), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    books.store.submit(RequestId::random(), give("Alex", 1), drop).unwrap();
    let history = History { player: "Alex".parse().unwrap(), from: None, page: 0 };
    let dawdle = move |answer| {
        seen.send(answer).unwrap();
        _ = released.recv();
    };
    books.store.submit(RequestId::random(), history, dawdle).unwrap();

    let answer = saw.recv().unwrap().unwrap();
    assert_eq!((answer.outcome.unwrap().items.len(), answer.accounts), (2, Vec::new()));
    books.run(give("Alex", 1));
    assert_eq!(books.keys("Alex"), 3);
    drop(release);
}
