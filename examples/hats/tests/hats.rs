//! The hat crate, as a player meets it.

use keyfall_testkit::TestServer;

#[test]
fn a_key_wins_a_hat() {
    let mut server = TestServer::new((keyfall::ShippedPlugins, keyfall_hats::plugin()));
    let alex = server.join("Alex");
    server.console("hatsadmin keys give Alex 1");

    server.command(alex, "hats crate");
    server.click(alex, 10);
    server.ticks(62);

    let account = server.account("Alex");
    assert_eq!((account.keys("hats"), account.unlocked("hats").len()), (0, 1));
    assert!(server.chat(alex).last().unwrap().contains("You won"));
}

#[test]
fn the_files_it_gets_by_default_load_without_a_warning() {
    assert_eq!(TestServer::new(keyfall_hats::plugin()).warnings(), [""; 0]);
}
