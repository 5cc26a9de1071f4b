//! The world that players stand in.

mod containers;
mod island;
mod light;
mod saved;
mod settings;

use keyfall_config::Values;
use valence::client::{ClientBundle, UpdateClientsSet};
use valence::prelude::*;
use valence::protocol::packets::play::*;
use valence::protocol::{Encode, RawBytes, VarInt, VarLong, WritePacket};

pub(crate) use self::containers::contents;
use self::containers::{Containers, ContainersPlugin};
use self::light::LightPlugin;
pub(crate) use self::light::SkyLight;
use self::saved::Save;
use self::settings::Spawn;
pub(crate) use self::settings::WorldSettings;
use crate::files::server_phrase;
use crate::settings::Settings;
use crate::{HostApp, packets};

/// From 26.1, ViaVersion ignores the ambient light of a dimension type that has one of the game's own names.
const DIMENSION: Ident<&str> = ident!("keyfall:lobby");
const FLOOR: i32 = -64;
const HEIGHT: u32 = 384;
/// How far from the middle vanilla's world border is.
const BORDER: i32 = 29_999_984;
/// A player who falls this far below the lowest ground is brought back to the spawn.
const FALL_MAX: f64 = 16.0;
/// Outside the chunks that it has, a client sinks to the bottom of the world and no further.
const VOID_LOWEST: f64 = -63.5;

pub(crate) struct LobbyPlugin;

impl Plugin for LobbyPlugin {
    fn build(&self, app: &mut App) {
        let on_load = (move_spawn, set_time, write_tab_list).run_if(resource_changed::<Settings>());
        app.add_config(saved::find)
            .add_plugins((ContainersPlugin, LightPlugin))
            .add_systems(Startup, build_lobby)
            .add_systems(Update, (on_load, rescue_from_void).chain())
            .add_systems(PostUpdate, centre_newcomers.before(UpdateClientsSet));
    }
}

#[derive(Resource)]
pub(crate) struct Lobby {
    pub(crate) layer: Entity,
    spawn: Spawn,
    /// The spawn that the world came with.
    own_spawn: Spawn,
    bottom: f64,
    is_built_in: bool,
}

impl Lobby {
    /// The height below which nothing can come back by itself.
    pub(crate) fn void(&self) -> f64 {
        (self.bottom - FALL_MAX).max(VOID_LOWEST).min(self.spawn.position.y - 1.0)
    }
}

/// Whether players stand in the built-in lobby, or would after a start, and not in a world of the owner's.
pub fn is_built_in(world: &World) -> bool {
    world.get_resource::<Lobby>().map_or_else(|| saved::folder(world).is_none(), |lobby| lobby.is_built_in)
}

fn build_lobby(
    mut commands: Commands,
    (server, settings, save): (Res<Server>, Res<Settings>, Res<Save>),
    (mut dimensions, biomes): (ResMut<DimensionTypeRegistry>, Res<BiomeRegistry>),
    (mut containers, mut light): (ResMut<Containers>, ResMut<SkyLight>),
) {
    // No lamp gives light here, so the ambient light has to, by night as well.
    let dimension =
        DimensionType { ambient_light: 1.0, min_y: FLOOR, height: HEIGHT as i32, ..Default::default() };
    dimensions.insert(DIMENSION, dimension);
    let mut layer = LayerBundle::new(DIMENSION, &dimensions, &biomes, &server);
    let read =
        |save| saved::build(save, &settings.world, &biomes, &mut layer.chunk, &mut containers, &mut light);
    let saved = save.0.as_ref().and_then(read);
    let is_built_in = saved.is_none();
    let (spawn, bottom) = saved.unwrap_or_else(|| {
        island::build(&mut layer.chunk, &mut light);
        (Spawn { position: island::SPAWN, look: Look::default() }, island::SPAWN.y - FALL_MAX)
    });
    let layer = commands.spawn(layer).id();
    commands.insert_resource(Lobby { layer, spawn, own_spawn: spawn, bottom, is_built_in });
}

fn move_spawn(settings: Res<Settings>, mut lobby: ResMut<Lobby>, layers: Query<&ChunkLayer>) {
    lobby.spawn = settings.world.spawn.unwrap_or(lobby.own_spawn);
    let (Ok(layer), at) = (layers.get(lobby.layer), BlockPos::from_pos(lobby.spawn.position)) else { return };
    if (layer.min_y()..=at.y).filter_map(|y| layer.block([at.x, y, at.z])).all(|block| block.state.is_air()) {
        tracing::warn!("There is no ground below the spawn at {}, {}, {}; set world.spawn", at.x, at.y, at.z);
    }
}

fn set_time(settings: Res<Settings>, mut clients: Query<&mut Client>) {
    clients.iter_mut().for_each(|mut client| client.write_packet(&time(&settings)));
}

/// A negative time tells the client that the sun stands still.
fn time(settings: &Settings) -> WorldTimeUpdateS2c {
    WorldTimeUpdateS2c { world_age: 0, time_of_day: -settings.world.time.max(1) }
}

/// Stands a new player at the spawn, and sends what Valence leaves out of a login.
pub(crate) fn place(world: &World, client: &mut ClientBundle) {
    let lobby = world.resource::<Lobby>();
    client.visible_chunk_layer.0 = lobby.layer;
    client.visible_entity_layers.0.insert(lobby.layer);
    client.player.position.set(lobby.spawn.position);
    client.player.look = lobby.spawn.look;
    client.player.head_yaw.0 = lobby.spawn.look.yaw;
    client.respawn_pos.pos = BlockPos::from_pos(lobby.spawn.position);
    client.view_distance.set(world.resource::<Settings>().view_distance);
    client.game_mode = GameMode::Adventure;
    // A flat world has its horizon at the bottom, so the sky below an island stays blue.
    client.is_flat.0 = true;

    let client = &mut client.client;
    client.write_packet(&HealthUpdateS2c { health: 20.0, food: VarInt(20), food_saturation: 5.0 });
    client.write_packet(&time(world.resource()));
    client.write_packet(&tab_list(world));
    // Behind Velocity, this is what makes ViaVersion end the loading screen of 1.20.3 and later.
    client.write_packet(&WorldBorderInitializeS2c {
        x: 0.0,
        z: 0.0,
        old_diameter: f64::from(2 * BORDER),
        new_diameter: f64::from(2 * BORDER),
        duration_millis: VarLong(0),
        portal_teleport_boundary: VarInt(BORDER),
        warning_blocks: VarInt(0),
        warning_time: VarInt(0),
    });
    let mut brand = Vec::new();
    if "Keyfall".encode(&mut brand).is_ok() {
        client.write_packet(&CustomPayloadS2c { channel: ident!("brand").into(), data: RawBytes(&brand) });
    }
}

/// A client drops the chunks that are far from its centre, which starts at 0, 0. Valence names one only after a move.
fn centre_newcomers(mut newcomers: Query<(&mut Client, &Position), Added<Client>>) {
    for (mut client, position) in &mut newcomers {
        let ChunkPos { x, z } = ChunkPos::from_pos(position.0);
        client.write_packet(&ChunkRenderDistanceCenterS2c { chunk_x: VarInt(x), chunk_z: VarInt(z) });
    }
}

fn rescue_from_void(
    lobby: Res<Lobby>,
    mut players: Query<(&mut Position, &mut Look), (Changed<Position>, With<Client>)>,
) {
    for (mut position, mut look) in &mut players {
        if position.0.y < lobby.void() {
            position.set(lobby.spawn.position);
            *look = lobby.spawn.look;
        }
    }
}

fn write_tab_list(world: &mut World, clients: &mut QueryState<&mut Client>) {
    let packet = packets::encode(&tab_list(world), packets::threshold(world));
    clients.iter_mut(world).for_each(|mut client| client.write_packet_bytes(&packet));
}

fn tab_list(world: &World) -> PlayerListHeaderS2c<'static> {
    let [header, footer] = ["tab-header", "tab-footer"]
        .map(|key| packets::text(&server_phrase(world, key, Values::new()).render()).into());
    PlayerListHeaderS2c { header, footer }
}
