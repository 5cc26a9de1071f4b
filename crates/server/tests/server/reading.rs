//! What players read and see: their language, their prizes, their history and their first steps.

mod first_steps;
mod languages;
mod missed;
mod prizes;

use keyfall_testkit::{Item, TestPlayer, TestServer};

/// The title of the open menu, then each name and line of lore in it.
fn menu_text(server: &TestServer, player: TestPlayer) -> String {
    let window = server.window(player);
    let lines = |item: &Item| [vec![item.name.clone()], item.lore.clone()].concat();
    let all = [window.title.clone()].into_iter().chain(window.slots.iter().flatten().flat_map(lines));
    all.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn heard(server: &mut TestServer, player: TestPlayer) -> String {
    server.ticks(3);
    server.chat(player).join("\n")
}
