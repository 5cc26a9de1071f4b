use std::time::Duration;

use keyfall_store::{
    Actor, Admit, Ban, ChangeWhitelist, Denied, FollowBan, ListBans, ListWhitelist, Pardon, RequestId,
    SetWhitelist,
};
use uuid::Uuid;

use crate::books::*;
use crate::history::events;

fn ban(player: &str, hours: Option<u64>) -> Ban {
    let duration = hours.map(Duration::from_hours);
    Ban { player: player.parse().unwrap(), reason: "Griefing".into(), duration, actor: Actor::Console }
}

fn pardon(player: &str) -> Pardon {
    Pardon { player: player.parse().unwrap(), actor: Actor::Console }
}

fn whitelist(player: &str, listed: bool) -> ChangeWhitelist {
    ChangeWhitelist { player: player.parse().unwrap(), listed, actor: Actor::Console }
}

fn admit(books: &Books, uuid: Uuid, name: &str) -> Result<(), Denied> {
    books.run(Admit { uuid, name: name.parse().unwrap() })
}

fn banned_for_ever() -> Result<(), Denied> {
    Err(Denied::Banned { reason: "Griefing".into(), until: None, is_on_name: false })
}

#[test]
fn a_ban_follows_the_uuid_and_not_the_name() {
    let books = Books::with_alex(0);
    books.run(set_op("Alex", true));
    assert_eq!(books.run(ban("ALEX", None)), Some(ALEX));
    assert_eq!([admit(&books, ALEX, "Alexis"), admit(&books, STEVE, "Alex")], [banned_for_ever(), Ok(())]);
    assert_eq!([books.run(pardon("alex")), books.run(pardon("alex"))], [true, false]);
    assert_eq!(admit(&books, ALEX, "Alexis"), Ok(()));
}

#[test]
fn a_player_who_lost_their_name_can_still_be_taken_off_the_lists() {
    let books = Books::with_alex(0);
    books.run(ban("Alex", None));
    books.run(whitelist("Alex", true));
    books.run(login(STEVE, "Alex", 0));
    assert!(books.run(pardon("ALEX")) && books.run(whitelist("ALEX", false)));
    assert_eq!(admit(&books, ALEX, "Alexis"), Ok(()));
    assert_eq!(books.run(ListWhitelist { page: 0 }).items, [""; 0]);
}

#[test]
fn a_ban_on_an_unknown_name_stops_whoever_comes_with_it() {
    let books = Books::with_alex(0);
    books.run(ban("Alex", Some(1)));
    assert_eq!(books.run(ban("Sam", None)), None);
    let on_name = Err(Denied::Banned { reason: "Griefing".into(), until: None, is_on_name: true });
    assert_eq!([admit(&books, STEVE, "sam"), admit(&books, STEVE, ".Sam")], [on_name.clone(), Ok(())]);
    assert_eq!(admit(&books, ALEX, "Sam"), on_name);

    // A login that was admitted just before the ban takes it along, and the longer ban stays.
    books.run(ban("Kim", Some(2)));
    books.run(login(ALEX, "Sam", 0));
    books.run(login(ALEX, "Kim", 0));
    assert_eq!([admit(&books, ALEX, "Other"), admit(&books, STEVE, "Sam")], [banned_for_ever(), Ok(())]);
}

#[test]
fn a_timed_ban_replaces_the_last_and_runs_out() {
    let books = Books::with_alex(0);
    books.run(ban("Alex", None));
    books.run(ban("Alex", Some(1)));
    let [listed] = &books.run(ListBans { page: 0 }).items[..] else { panic!() };
    assert_eq!((&*listed.name, &*listed.actor), ("Alex", "console"));
    assert_eq!(listed.until.unwrap().as_millisecond(), listed.at_ms + 3_600_000);
    assert_eq!(
        admit(&books, ALEX, "Alex"),
        Err(Denied::Banned { reason: "Griefing".into(), until: listed.until, is_on_name: false })
    );

    books.edit("UPDATE bans SET ends_at = at - 1");
    assert_eq!((admit(&books, ALEX, "Alex"), books.run(pardon("Alex"))), (Ok(()), false));
    assert_eq!(books.run(ListBans { page: 0 }).items, []);
}

#[test]
fn a_ban_outside_the_limits_is_refused() {
    let books = Books::with_alex(0);
    assert!(books.refusal(ban("Alex", Some(0))).contains("duration"));
    assert!(books.refusal(Ban { reason: "x".repeat(513), ..ban("Alex", None) }).contains("reason"));
    assert_eq!(admit(&books, ALEX, "Alex"), Ok(()));
}

#[test]
fn the_whitelist_lets_in_the_listed_and_operators_even_before_their_first_login() {
    let mut books = Books::new();
    assert_eq!([true, true].map(|enforced| books.run(SetWhitelist { enforced })), [true, false]);
    books.restart();
    assert_eq!(admit(&books, ALEX, "Alex"), Err(Denied::NotWhitelisted));
    assert_eq!(["alex", "ALEX"].map(|name| books.run(whitelist(name, true))), [true, false]);
    books.run(set_op("Steve", true));
    assert_eq!([admit(&books, ALEX, "Alex"), admit(&books, STEVE, "Steve")], [Ok(()), Ok(())]);

    books.run(login(ALEX, "Alex", 0));
    assert_eq!(
        [admit(&books, ALEX, "Alexis"), admit(&books, STEVE, "Alex")],
        [Ok(()), Err(Denied::NotWhitelisted)]
    );
    assert_eq!(books.run(ListWhitelist { page: 0 }).items, ["Alex"]);
    books.run(SetWhitelist { enforced: false });
    assert_eq!(admit(&books, STEVE, "Alex"), Ok(()));
}

#[test]
fn each_server_enforces_the_whitelist_or_not() {
    let books = Books::new();
    books.run(SetWhitelist { enforced: true });
    let other = books.other_server();
    let admit = Admit { uuid: ALEX, name: "Alex".parse().unwrap() };
    assert_eq!(other.call(RequestId::random(), admit).unwrap().outcome, Ok(()));
}

#[test]
fn both_lists_come_in_pages() {
    let books = Books::new();
    for name in (0..12).map(|n| format!("player{n}")) {
        books.run(ban(&name, None));
        books.run(whitelist(&name, true));
    }
    let bans = [0, 1].map(|page| books.run(ListBans { page })).map(|page| (page.items.len(), page.more));
    let listed =
        [0, 1].map(|page| books.run(ListWhitelist { page })).map(|page| (page.items.len(), page.more));
    assert_eq!([bans, listed], [[(10, true), (2, false)]; 2]);
}

#[test]
fn history_shows_bans_and_the_whitelist() {
    let books = Books::with_alex(0);
    books.run(ban("Alex", None));
    books.run(pardon("Alex"));
    books.run(whitelist("Alex", true));
    books.run(whitelist("Alex", false));
    let lines: Vec<_> = events(&books, "Alex").into_iter().map(|it| it.reason + " " + &it.note).collect();
    assert_eq!(lines, ["ban Griefing", "pardon ", "whitelist ", "unwhitelist "]);
    books.assert_sound();
}

#[test]
fn a_ban_on_a_name_follows_whoever_is_turned_away_and_is_lifted_by_that_name() {
    let books = Books::new();
    books.run(ban("Sam", None));
    books.run(FollowBan { uuid: STEVE, name: "Sam".parse().unwrap() });
    assert_eq!([admit(&books, STEVE, "Innocent"), admit(&books, ALEX, "Sam")], [banned_for_ever(), Ok(())]);
    assert_eq!(books.run(ListBans { page: 0 }).items[0].name, "Sam");
    books.assert_sound();

    assert!(books.run(Pardon { player: "sam".parse().unwrap(), actor: Actor::Console }));
    assert_eq!(admit(&books, STEVE, "Innocent"), Ok(()));
    assert!(books.run(login(STEVE, "Innocent", 1)).first);
}

#[test]
fn a_new_ban_on_a_name_replaces_the_one_that_followed_its_player() {
    let books = Books::new();
    books.run(ban("Sam", None));
    books.run(FollowBan { uuid: STEVE, name: "Sam".parse().unwrap() });
    books.run(ban("Sam", Some(1)));
    let listed = books.run(ListBans { page: 0 }).items;
    assert_eq!((listed.len(), listed[0].until.is_some()), (1, true));
    assert!(books.run(pardon("Sam")));
    assert_eq!(admit(&books, STEVE, "Sam"), Ok(()));
    books.assert_sound();
}
