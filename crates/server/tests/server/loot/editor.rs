use keyfall::ShippedPlugins;
use keyfall_host::HostApp;
use keyfall_host::commands::{Command, Status};
use keyfall_host::loot::{Editor, Reader, Table};
use keyfall_testkit::{TestPlayer, TestServer};
use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::ChatMessageC2s;

use super::chests::loot;
use super::{CHESTS, MINES, coins, heard, read, send};
use crate::{assert_says, count, server_with};

const FILE: &str = "\
items:
  relic: {material: STICK, name: Relic}
chests:
  box:
    blocks: ['0, 64, -1']
    loot:
      # Sam's favourite.
      - minecraft:coal  1 1 100.0 # cheap
      - DIAMND 1 1 5
      - item:relic 1 1 100
";
const ADD_ITEM: i16 = 45;
const ADD_COMMAND: i16 = 46;
const ADD_MONEY: i16 = 47;
const COPY: i16 = 50;
const PASTE: i16 = 51;
const DISCARD: i16 = 52;
const SAVE: i16 = 53;
const WHAT: i16 = 10;
const AMOUNT: i16 = 12;
const WEIGHT: i16 = 13;
const DELETE: i16 = 16;
const BACK: i16 = 22;
const TYPE_A_NAME: i16 = 50;

struct Admin(TestServer, TestPlayer);

impl Admin {
    fn editing_the_box() -> Self {
        let mut server = server_with(&[(CHESTS, FILE)]);
        server.console("op Alex");
        let alex = server.join("Alex");
        server.command(alex, "lootadmin chest edit box");
        Self(server, alex)
    }

    fn click(&mut self, slots: &[i16]) -> &mut Self {
        slots.iter().for_each(|&slot| self.0.click(self.1, slot));
        self
    }

    fn say(&mut self, message: &str) -> &mut Self {
        let (signature, message_count, acknowledgement) = (None, VarInt(0), [0; 3]);
        let packet =
            ChatMessageC2s { message, timestamp: 0, salt: 0, signature, message_count, acknowledgement };
        send(&mut self.0, self.1, &packet);
        self.0.ticks(2);
        self
    }

    fn run(&mut self, command: &str) -> &mut Self {
        self.0.command(self.1, command);
        self
    }

    fn heard(&mut self) -> String {
        heard(&mut self.0, self.1)
    }
}

#[test]
fn lines_are_added_and_saved_and_the_rest_of_the_file_stays_as_it_was() {
    let mut admin = Admin::editing_the_box();
    let sam = admin.0.join("Sam");
    admin
        .click(&[ADD_COMMAND])
        .say("keys give %player% armortrims 2")
        .click(&[WEIGHT])
        .say("100")
        .click(&[BACK]);
    admin.click(&[ADD_MONEY, 0]).say("9").click(&[WEIGHT]).say("100").click(&[BACK]);
    admin.click(&[ADD_ITEM, TYPE_A_NAME]).say("tipped:speed").click(&[AMOUNT]).say("2-5").click(&[BACK]);
    assert_eq!(read(&admin.0, CHESTS), FILE);
    assert_says(admin.click(&[SAVE]).heard(), "Saved box with 5 lines");

    let added =
        ["COMMAND 100 /keys give %player% armortrims 2", "MONEY:coins 9 9 100", "TIPPED:SWIFTNESS 2 5 50"];
    assert_eq!(
        read(&admin.0, CHESTS),
        FILE.to_owned() + &added.map(|line| format!("      - \"{line}\"\n")).concat()
    );
    assert!(!heard(&mut admin.0, sam).contains("Alex:"), "answers are not chat");
    loot(&mut admin.0, sam);
    assert_eq!((coins(&mut admin.0, "Sam"), admin.0.account("Sam").keys("armortrims")), (9, 2));
}

#[test]
fn a_line_keeps_its_numbers_when_its_item_changes_and_comments_outlive_a_deleted_line() {
    let mut admin = Admin::editing_the_box();
    admin.0.console("give Alex bow{Damage:3}");
    admin.click(&[1, WHAT, 0, BACK]).click(&[0, DELETE, SAVE]);
    let file = read(&admin.0, CHESTS);
    for kept in ["# Sam's favourite.", "# cheap", "- DIAMND 1 1 5", "\"BOW{Damage:3} 1 1 100\""] {
        assert_says(&file, kept);
    }
    assert!(!file.contains("coal") && !file.contains("item:relic"), "{file}");
    assert_eq!(count(&admin.0, admin.1, "bow"), 1);
}

#[test]
fn a_saved_item_is_the_same_item_after_a_restart() {
    let mut admin = Admin::editing_the_box();
    admin.0.console(r#"give Alex paper{serial:"123",note:""}"#);
    admin.0.console(r#"give Alex stone{display:{Name:'"é\\"}"'}}"#);
    admin
        .click(&[ADD_ITEM, 0, WEIGHT])
        .say("100")
        .click(&[BACK, ADD_ITEM, 1, WEIGHT])
        .say("100")
        .click(&[BACK, SAVE]);
    let mut server = admin.0.restart(ShippedPlugins);
    let alex = server.join("Alex");
    loot(&mut server, alex);
    let counts = [36, 37].map(|slot| server.view(alex).inventory[&slot].count);
    assert_eq!(counts, [2, 2], "they stack with the originals:\n{}", read(&server, CHESTS));
}

#[test]
fn a_bad_answer_is_explained_and_asked_again() {
    let mut admin = Admin::editing_the_box();
    assert_says(admin.click(&[0, WEIGHT]).say("0").heard(), "its weight must be a number above 0");
    assert_says(admin.say("Cancel").click(&[0, AMOUNT]).say("5 2").heard(), "its MAX is below its MIN");
    assert_says(admin.say("1 999999").heard(), "100000 items at most");
    assert_says(
        admin.say("cancel").click(&[ADD_ITEM, TYPE_A_NAME]).say("dimond").heard(),
        "did you mean \"diamond\"",
    );
    admin.say("cancel").click(&[SAVE]);
    assert_eq!(read(&admin.0, CHESTS), FILE);
    assert_says(admin.say("hello").heard(), "Alex: hello");
}

#[test]
fn a_copied_table_is_pasted_into_another_file_with_its_own_items_written_out() {
    let mut admin = Admin::editing_the_box();
    admin.click(&[COPY]).run("lootadmin mine edit quarry minecraft:stone").click(&[PASTE]);
    assert_eq!(admin.0.window(admin.1).slots[2].as_ref().unwrap().name, "Relic");
    admin.click(&[SAVE]);
    assert_says(
        read(&admin.0, MINES),
        "- 'MONEY 1 1 100'\n          - \"COAL 1 1 100\"\n          - \"STICK{display:",
    );
    assert!(!admin.0.console("reload").contains("mines.yml"));
}

#[test]
fn a_draft_outlasts_its_window_until_it_is_discarded() {
    let mut admin = Admin::editing_the_box();
    let first = |admin: &Admin| admin.0.window(admin.1).slots[0].as_ref().unwrap().material;
    admin.click(&[0, DELETE]);
    admin.0.close_window(admin.1);
    assert_says(admin.run("lootadmin chest edit box").heard(), "unsaved changes are still here");
    assert_eq!(first(&admin), "stick");
    admin.click(&[DISCARD]).run("lootadmin chest edit box");
    assert_eq!(first(&admin), "coal");
}

#[test]
fn a_save_never_overwrites_a_change_or_a_broken_file_nor_outlasts_the_permission() {
    let mut admin = Admin::editing_the_box();
    admin.click(&[0, DELETE]);
    for (file, refusal) in [
        (FILE.replace("100.0", "7"), "this table has changed in config/loot/chests.yml"),
        (format!("{FILE}oops: '\n"), "Nothing was saved to config/loot/chests.yml"),
        (format!("{FILE}      - COMMAND 1 /say a: b\n"), "entry 4 of the list cannot be read"),
    ] {
        admin.0.write(CHESTS, &file);
        assert_says(admin.click(&[SAVE]).heard(), refusal);
        assert_eq!(read(&admin.0, CHESTS), file);
    }
    admin.0.write(CHESTS, FILE);
    admin.0.console("deop Alex");
    assert_says(admin.click(&[SAVE]).heard(), "no longer have permission");
    assert_says(admin.run("lootadmin chest edit box").heard(), "do not have permission");
    assert_eq!(read(&admin.0, CHESTS), FILE);
}

#[derive(Resource)]
struct Gifts(Table);

struct GiftsPlugin;

impl Plugin for GiftsPlugin {
    fn build(&self, app: &mut App) {
        let edit = Command::new("gifts", |world, call| {
            let table = world.resource::<Gifts>().0.clone();
            Editor::new(table, |world, table| world.insert_resource(Gifts(table)))
                .open(world, call.player()?);
            Ok(Status::Done)
        });
        app.add_default_file("gifts.yml", "")
            .add_config(|_, loader| {
                Gifts(Reader::new(loader, &loader.document("gifts.yml").root()).empty_table())
            })
            .add_command(edit);
    }
}

#[test]
fn any_plugin_opens_the_editor_on_its_own_table_which_takes_no_money_unless_asked() {
    let mut server = TestServer::new((ShippedPlugins, GiftsPlugin));
    server.console("op Alex");
    let alex = server.join("Alex");
    let mut admin = Admin(server, alex);
    admin.run("lootadmin mine edit quarry coal_ore").click(&[COPY]).run("gifts");
    assert_eq!(
        admin.0.window(alex).slots[ADD_MONEY as usize].as_ref().unwrap().material,
        "black_stained_glass_pane"
    );
    assert_says(admin.click(&[PASTE, SAVE]).heard(), "Added 1 line, and left out 1");
    let lines = admin.0.world().resource::<Gifts>().0.lines().entries.iter().map(ToString::to_string);
    assert_eq!(Vec::from_iter(lines), ["COAL 1 1 25"]);
}

#[test]
fn a_muted_admin_still_answers_a_question() {
    let mut admin = Admin::editing_the_box();
    admin.0.console("mute Alex");
    admin.click(&[ADD_COMMAND]).say("keys give %player% armortrims 2").click(&[BACK]);
    assert_says(admin.click(&[SAVE]).heard(), "Saved box with 3 lines");
    assert_says(admin.say("hello").heard(), "You are muted");
}
