//! What a stranger's catalogue can decide.

use keyfall::prelude::*;

use super::*;

struct Medals(Vec<Reward>);

impl Catalogue for Medals {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("medals.yml");
        Self(file.root().entries().iter().filter_map(|(id, entry)| source.reward(id, entry)).collect())
    }

    fn rewards(&self) -> Vec<Reward> {
        self.0.clone()
    }

    fn token(&self, medal: &Reward) -> Option<Stack> {
        medal.to_item()
    }

    fn token_for(&self, winner: Player<'_>, medal: &Reward) -> Option<Stack> {
        let mut engraved = medal.clone();
        engraved.name = Styled::literal(&format!("{}'s medal", winner.name()));
        engraved.to_item()
    }
}

fn medals() -> CratePlugin<Medals> {
    CratePlugin::new("medals").file("config/medals/medals.yml", "gold: { icon: SUNFLOWER }")
}

#[test]
fn a_token_can_bear_its_winners_name() {
    let config = ("config/medals/config.yml", "crate: { reward: ITEM, start-keys: 1 }");
    let mut server = TestServer::with_files(medals(), &[config]);
    for name in ["Alex", "Sam"] {
        let player = server.join(name);
        server.open(player, "medals", 1);
        server.ticks(100);
        assert_eq!(server.view(player).inventory[&36].name, format!("{name}'s medal"));
    }
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_catalogue_names_its_own_menus() {
    let mut server = TestServer::new(medals().menus("ask", "spin"));
    let has = |file: &str| server.folder().join("menus/medals").join(file).exists();
    assert_eq!(["ask.yml", "spin.yml", "crate.yml", "crate_open.yml"].map(has), [true, true, false, false]);

    let shipped = std::fs::read_to_string(server.folder().join("menus/medals/ask.yml")).unwrap();
    let title = shipped.lines().find(|line| line.starts_with("title:")).unwrap();
    server.write("menus/medals/ask.yml", &shipped.replace(title, "title: How many?"));
    server.console("reload");
    let alex = server.join("Alex");
    server.command(alex, "medals crate");
    assert_eq!(server.window(alex).title, "How many?");
}

#[test]
fn the_prelude_lets_a_plugin_speak_to_a_player_in_plain_text() {
    struct Greeter;
    impl Plugin for Greeter {
        fn build(&self, app: &mut App) {
            app.add_hook(|world, joined: &Joined| {
                let Some(mut player) = world.player(joined.player) else { return };
                player.tell(format!("<red>Hello, {}", player.name()));
            });
        }
    }
    let mut server = TestServer::new(Greeter);
    let alex = server.join("Alex");
    assert_eq!(server.chat(alex).last().unwrap(), "<red>Hello, Alex");
}
