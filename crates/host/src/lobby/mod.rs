//! The world that players stand in.

mod island;

use keyfall_config::Values;
use valence::client::ClientBundle;
use valence::player_list::PlayerList;
use valence::prelude::*;
use valence::protocol::RawBytes;
use valence::protocol::packets::play::CustomPayloadS2c;
use valence::protocol::packets::play::{HealthUpdateS2c, WorldTimeUpdateS2c};
use valence::protocol::{Encode, VarInt, WritePacket};

use crate::files::server_phrase;
use crate::packets;
use crate::settings::Settings;

/// Late morning. A negative time tells the client that the sun stands still.
const TIME_OF_DAY: i64 = -5000;
/// A player who falls this far below the spawn is brought back to it.
const FALL_MAX: f64 = 32.0;

pub(crate) struct LobbyPlugin;

impl Plugin for LobbyPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Startup, build_lobby)
            .add_systems(Update, (rescue_from_void, write_tab_list.run_if(resource_changed::<Settings>())));
    }
}

#[derive(Resource)]
pub(crate) struct Lobby {
    pub(crate) layer: Entity,
    spawn: DVec3,
}

impl Lobby {
    /// The height below which nothing can come back by itself.
    pub(crate) fn void(&self) -> f64 {
        self.spawn.y - FALL_MAX
    }
}

fn build_lobby(
    mut commands: Commands,
    server: Res<Server>,
    dimensions: Res<DimensionTypeRegistry>,
    biomes: Res<BiomeRegistry>,
) {
    let mut layer = LayerBundle::new(ident!("overworld"), &dimensions, &biomes, &server);
    island::build(&mut layer.chunk);
    let layer = commands.spawn(layer).id();
    commands.insert_resource(Lobby { layer, spawn: island::SPAWN });
}

/// Stands a new player at the spawn, and sends what Valence leaves out of a login.
pub(crate) fn place(world: &World, client: &mut ClientBundle) {
    let lobby = world.resource::<Lobby>();
    client.player.layer.0 = lobby.layer;
    client.visible_chunk_layer.0 = lobby.layer;
    client.visible_entity_layers.0.insert(lobby.layer);
    client.player.position.set(lobby.spawn);
    client.respawn_pos.pos = BlockPos::from_pos(lobby.spawn);
    client.view_distance.set(world.resource::<Settings>().view_distance);
    client.game_mode = GameMode::Adventure;
    // A flat world has its horizon at the bottom, so the sky below an island stays blue.
    client.is_flat.0 = true;

    let client = &mut client.client;
    client.write_packet(&HealthUpdateS2c { health: 20.0, food: VarInt(20), food_saturation: 5.0 });
    client.write_packet(&WorldTimeUpdateS2c { world_age: 0, time_of_day: TIME_OF_DAY });
    let mut brand = Vec::new();
    if "Keyfall".encode(&mut brand).is_ok() {
        client.write_packet(&CustomPayloadS2c { channel: ident!("brand").into(), data: RawBytes(&brand) });
    }
}

fn rescue_from_void(
    lobby: Res<Lobby>,
    mut players: Query<(&mut Position, &mut Look), (Changed<Position>, With<Client>)>,
) {
    for (mut position, mut look) in &mut players {
        if position.0.y < lobby.void() {
            position.set(lobby.spawn);
            *look = Look::default();
        }
    }
}

fn write_tab_list(world: &mut World) {
    let [header, footer] = ["tab-header", "tab-footer"]
        .map(|key| packets::text(&server_phrase(world, key, Values::new()).render()));
    let mut list = world.resource_mut::<PlayerList>();
    list.set_header(header);
    list.set_footer(footer);
}
