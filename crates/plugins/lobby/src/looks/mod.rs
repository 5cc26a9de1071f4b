//! The server's icon and its resource pack.

use keyfall_config::{Node, Values};
use keyfall_host::files::{Loader, Reloaded};
use keyfall_host::looks::{self, PackAnswer, PackAnswered, PackError, ResourcePack, ServerIcon};
use keyfall_host::placeholders::Text;
use keyfall_host::players::{Joined, Player};
use keyfall_host::{HostApp, chat, sessions};
use valence::prelude::*;

use crate::config::{part, phrase};

const ICON: &str = "server-icon.png";

pub(crate) struct LooksPlugin;

impl Plugin for LooksPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_bytes(ICON, include_bytes!("server-icon.png"))
            .add_config(load_icon)
            .add_config(|_, loader| {
                Pack(part(loader, "resource-pack", |node| read_pack(loader, node)).flatten())
            })
            .add_hook(|world, joined: &Joined| offer(world, &[joined.player]))
            .add_hook(|world, _: &Reloaded| offer(world, &Player::entities(world)))
            .add_hook(hear_answer);
    }
}

fn load_icon(_: &World, loader: &Loader<'_>) -> ServerIcon {
    if part(loader, "server-icon", |_| ()).is_none() {
        return ServerIcon::default();
    }
    let icon = match loader.folder().read(ICON) {
        Ok(file) => ServerIcon::from_png(&file).map_err(|error| error.to_string()),
        Err(error) => Err(format!("cannot read this file: {error}")),
    };
    icon.map_err(|cause| loader.context().report.error(ICON, cause)).unwrap_or_default()
}

#[derive(Resource)]
struct Pack(Option<ResourcePack>);

fn read_pack(loader: &Loader<'_>, node: &Node<'_>) -> Option<ResourcePack> {
    let (url, sha1) = (node.get("url"), node.get("sha1").or(node.get("hash")));
    let is_required = node.get("required").bool().unwrap_or(false);
    let prompt = Text::read(loader, &node.get("prompt"));
    match ResourcePack::new(&url.string().unwrap_or_default(), &sha1.string().unwrap_or_default()) {
        Ok(mut pack) => {
            (pack.is_required, pack.prompt) = (is_required, prompt);
            return Some(pack);
        }
        // It is shipped off, and blank.
        Err(_) if node.get("enabled").bool() == Some(false) => {}
        Err(error @ PackError::Sha1) => sha1.error(error.to_string()),
        Err(error) => url.error(error.to_string()),
    }
    None
}

fn offer(world: &mut World, players: &[Entity]) {
    let pack = world.resource::<Pack>().0.clone();
    players.iter().for_each(|&player| looks::offer_pack(world, player, pack.as_ref()));
}

fn hear_answer(world: &mut World, &PackAnswered { player, answer, is_required, .. }: &PackAnswered) {
    match answer {
        PackAnswer::Declined if is_required => {
            sessions::disconnect(world, player, &phrase(world, "pack-declined", Values::new()));
        }
        // They stay, or a file host that is down would lock everyone out.
        PackAnswer::Failed => {
            let name = Player::get(world, player).map_or("", Player::name);
            tracing::warn!(
                "{name} could not load the resource pack; check its url and sha1 in config/lobby.yml"
            );
            chat::tell(world, player, &phrase(world, "pack-failed", Values::new()));
        }
        _ => {}
    }
}
