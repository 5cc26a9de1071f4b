//! The world that players stand in.

mod containers;
mod island;
mod light;
mod saved;
mod settings;

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_wire::messages::{Border, Brand, Centre, FullHealth, TabListFrame, TimeOfDay};
use keyfall_wire::{DIMENSION, Encoding, Rewriter, Scenery, Shared, Writer};
use valence::client::{ClientBundle, UpdateClientsSet};
use valence::prelude::*;

pub(crate) use self::containers::contents;
use self::containers::{Containers, ContainersPlugin};
use self::light::LightPlugin;
pub(crate) use self::light::SkyLight;
use self::saved::{Save, Site};
use self::settings::Spawn;
pub(crate) use self::settings::WorldSettings;
use crate::HostApp;
use crate::files::server_phrase;
use crate::outgoing::{self, Protocol, Recipient};
use crate::settings::{Auth, Settings};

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
    pub(crate) scenery: Arc<Scenery>,
    pub(crate) rewriter: Arc<Rewriter>,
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
    let name = Ident::new(DIMENSION).expect("the dimension's name is an id");
    dimensions.insert(name.clone(), dimension);
    let mut layer = LayerBundle::new(name, &dimensions, &biomes, &server);
    let mut scenery = Scenery::new(biomes.iter().map(|(_, name, _)| name.to_string()).collect());
    let site = Site {
        layer: &mut layer.chunk,
        scenery: &mut scenery,
        containers: &mut containers,
        light: &mut light,
    };
    let read = |save| saved::build(save, &settings.world, &biomes, site);
    let saved = save.0.as_ref().and_then(read);
    let is_built_in = saved.is_none();
    let (spawn, bottom) = saved.unwrap_or_else(|| {
        island::build(&mut layer.chunk, &mut light);
        (Spawn { position: island::SPAWN, look: Look::default() }, island::SPAWN.y - FALL_MAX)
    });
    let (layer, scenery) = (commands.spawn(layer).id(), Arc::new(scenery));
    let rewriter = Rewriter::new(scenery.clone(), settings.auth != Auth::Offline);
    commands.insert_resource(Lobby {
        layer,
        scenery,
        rewriter,
        spawn,
        own_spawn: spawn,
        bottom,
        is_built_in,
    });
}

fn move_spawn(settings: Res<Settings>, mut lobby: ResMut<Lobby>, layers: Query<&ChunkLayer>) {
    lobby.spawn = settings.world.spawn.unwrap_or(lobby.own_spawn);
    let (Ok(layer), at) = (layers.get(lobby.layer), BlockPos::from_pos(lobby.spawn.position)) else { return };
    if (layer.min_y()..=at.y).filter_map(|y| layer.block([at.x, y, at.z])).all(|block| block.state.is_air()) {
        tracing::warn!("There is no ground below the spawn at {}, {}, {}; set world.spawn", at.x, at.y, at.z);
    }
}

fn set_time(settings: Res<Settings>, mut players: Query<Recipient>) {
    players.iter_mut().for_each(|mut player| player.send(&TimeOfDay(settings.world.time)));
}

/// Stands a new player at the spawn, and sends what Valence leaves out of a login.
pub(crate) fn place(world: &World, client: &mut ClientBundle, encoding: Encoding) {
    let lobby = world.resource::<Lobby>();
    client.visible_chunk_layer.0 = lobby.layer;
    client.player.position.set(lobby.spawn.position);
    client.player.look = lobby.spawn.look;
    client.player.head_yaw.0 = lobby.spawn.look.yaw;
    client.respawn_pos.pos = BlockPos::from_pos(lobby.spawn.position);
    client.view_distance.set(world.resource::<Settings>().view_distance);
    client.game_mode = GameMode::Adventure;
    // A flat world has its horizon at the bottom, so the sky below an island stays blue.
    client.is_flat.0 = true;

    outgoing::write(&mut client.client, encoding, &|out: &mut Writer<'_>| {
        out.write(&FullHealth);
        out.write(&TimeOfDay(world.resource::<Settings>().world.time));
        out.write(&tab_list(world));
        // Behind Velocity, this is what makes ViaVersion end the loading screen of 1.20.3 and later.
        out.write(&Border(BORDER));
        out.write(&Brand("Keyfall"));
    });
}

/// A client drops the chunks that are far from its centre, which starts at 0, 0. Valence names one only after a move.
fn centre_newcomers(mut newcomers: Query<(Recipient, &Position), Added<Protocol>>) {
    for (mut player, position) in &mut newcomers {
        player.send(&Centre(ChunkPos::from_pos(position.0)));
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

fn write_tab_list(world: &mut World, players: &mut QueryState<Recipient>) {
    let frame = Shared::new(tab_list(world));
    players.iter_mut(world).for_each(|mut player| player.send(&frame));
}

fn tab_list(world: &World) -> TabListFrame {
    let [header, footer] =
        ["tab-header", "tab-footer"].map(|key| server_phrase(world, key, Values::new()).render());
    TabListFrame { header, footer }
}
