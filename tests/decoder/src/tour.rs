//! What the players and the console do, so that the server sends everything that it can.

use std::net::TcpListener;

use anyhow::{Context, Result};
use azalea_core::direction::Direction;
use azalea_core::position::{BlockPos, Vec3};
use azalea_entity::{HumanoidArm, LookDirection};
use azalea_inventory::operations::ClickType;
use azalea_protocol::common::client_information::ClientInformation;
use azalea_protocol::common::movements::MoveFlags;
use azalea_protocol::packets::ClientIntention;
use azalea_protocol::packets::game::s_container_click::HashedStack;
use azalea_protocol::packets::game::s_interact::InteractionHand;
use azalea_protocol::packets::game::s_player_action::Action;
use azalea_protocol::packets::game::*;
use azalea_protocol::packets::login::{ClientboundLoginPacket, ServerboundCustomQueryAnswer};
use azalea_protocol::packets::status::{
    ClientboundStatusPacket, ServerboundPingRequest, ServerboundStatusRequest,
};

use crate::connection::Connection;
use crate::player::{Packs, Player, start_login};
use crate::server::Server;
use crate::tally::{and, once, repeat_until, until};

const HOST: &str = "localhost";
const MENU_WINDOW: i32 = 1;
const LOBBY: &[(&str, &str)] = &[
    ("config/crates/tour.yml", include_str!("../lobby/crate.yml")),
    ("config/loot/mines.yml", include_str!("../lobby/mines.yml")),
    ("messages/en/server.yml", include_str!("../lobby/messages.yml")),
];

/// Each component with a value, as `give` takes it.
const COMPONENTS: &[(&str, &str)] = &[
    ("banner_patterns", "[{pattern:creeper,color:red},{pattern:flow,color:black}]"),
    ("can_break", "{blocks:[stone,dirt]}"),
    ("custom_data", "{a:1b,b:[I;1,2],c:{d:'e'}}"),
    ("custom_model_data", "{floats:[1.5f],flags:[true],strings:[ruby],colors:[255]}"),
    ("custom_name", "{text:Rock,color:gold,italic:false,extra:['!']}"),
    ("damage", "300"),
    ("dyed_color", "16711680"),
    ("enchantment_glint_override", "true"),
    ("enchantments", "{density:5,sharpness:200}"),
    ("fireworks", "{flight_duration:2,explosions:[{shape:star,colors:[I;255],has_trail:true}]}"),
    ("item_model", "'my_pack:ruby'"),
    ("item_name", "Pebble"),
    ("lore", "[One,{text:Two,bold:true}]"),
    ("max_damage", "1000"),
    ("max_stack_size", "16"),
    ("ominous_bottle_amplifier", "4"),
    ("potion_contents", "{potion:oozing,custom_color:255}"),
    ("profile", "{name:Alex,id:[I;1,2,3,4],properties:[{name:textures,value:e30,signature:c2ln}]}"),
    ("rarity", "epic"),
    ("repair_cost", "200"),
    ("stored_enchantments", "{wind_burst:3}"),
    ("tooltip_display", "{hide_tooltip:true,hidden_components:[lore,trim]}"),
    ("tooltip_style", "'my_pack:gold'"),
    ("trim", "{material:resin,pattern:bolt}"),
    ("unbreakable", "{}"),
];

pub fn take() -> Result<()> {
    lobby()?;
    transfer().context("a transfer")?;
    online().context("in online mode")?;
    velocity().context("behind Velocity")?;
    bungeecord().context("behind BungeeCord")
}

fn lobby() -> Result<()> {
    // What Alex is given has to land in their hand, where a tool would be. The other servers show the tools.
    let shipped = include_str!("../../../config/lobby.yml");
    let without_tools = shipped.replace("hotbar:\n  enabled: true", "hotbar:\n  enabled: false");
    let mut files = vec![("config/lobby.yml", without_tools.as_str())];
    files.extend_from_slice(LOBBY);
    let server = Server::start("auth: offline", &files)?;
    server_list(&server).context("the server list")?;
    let alex = Player::join(server.address, HOST, "Alex", Packs::Known)?;
    let sam = Player::join(server.address, HOST, "Sam", Packs::Unknown)?;
    once("field player 16 Byte")?;

    moves(&server, &alex).context("moving")?;
    commands(&server, &alex).context("commands")?;
    items(&server, &alex).context("items")?;
    menus(&alex).context("menus")?;
    scenes(&server, &alex).context("scenes")?;
    mines(&server, &alex).context("mines")?;
    lid(&server, &alex).context("a crate's lid")?;
    looks(&server).context("looks")?;

    once("play keep_alive")?;
    until("play disconnect", || server.command("kick Alex The tour is over"))?;
    and("play player_info_remove")?;
    drop(sam);
    Ok(())
}

fn transfer() -> Result<()> {
    const FILE: &str = "servers: { list: { away: { public-address: localhost } } }\n\
                        commands: { away: { actions: [connect away] } }";
    let server = Server::start("auth: offline", &[("config/lobby.yml", FILE)])?;
    let alex = Player::join(server.address, HOST, "Alex", Packs::Known)?;
    until("play transfer", || alex.command("away"))
}

/// Comes last, since it leaves the lobby bare. Nobody downloads the pack.
fn looks(server: &Server) -> Result<()> {
    const PATH: &str = "config/lobby.yml";
    let pack =
        format!("resource-pack: {{url: 'http://127.0.0.1/a.zip', sha1: {}, prompt: Hi}}", "a".repeat(40));
    until("play resource_pack_push", || server.reload(PATH, &pack))?;
    once("play reset_score")?;
    until("play resource_pack_pop", || server.reload(PATH, ""))
}

fn server_list(server: &Server) -> Result<()> {
    let connection = Connection::open(server.address, HOST, ClientIntention::Status)?;
    connection.send(ServerboundStatusRequest)?;
    connection.receive::<ClientboundStatusPacket>()?;
    connection.send(ServerboundPingRequest { time: 1 })?;
    connection.receive::<ClientboundStatusPacket>().map(drop)
}

fn moves(server: &Server, alex: &Player) -> Result<()> {
    let flags = MoveFlags { on_ground: true, horizontal_collision: false };
    let (pos, look_direction) = (Vec3::new(1.5, 65.0, 0.5), LookDirection::new(180.0, 90.0));
    until("play move_entity_pos_rot", || {
        alex.send(ServerboundMovePlayerPosRot { pos, look_direction, flags })
    })?;
    until("play move_entity_pos", || alex.send(ServerboundMovePlayerPos { pos: pos.up(0.5), flags }))?;
    until("play animate", || alex.send(ServerboundSwing { hand: InteractionHand::MainHand }))?;
    for shift in [true, false] {
        until("field player 6 Pose", || alex.send(ServerboundPlayerInput { shift, ..Default::default() }))?;
    }
    let client_information =
        ClientInformation { view_distance: 2, main_hand: HumanoidArm::Left, ..Default::default() };
    until("play set_chunk_cache_radius", || alex.send(ServerboundClientInformation { client_information }))?;
    teleport(server, "40 65 0")?;
    once("play forget_level_chunk")?;
    teleport(server, "0.5 65 -4.5")
}

fn commands(server: &Server, alex: &Player) -> Result<()> {
    // An op's tree has every kind of argument.
    until("play commands", || server.command("op Alex"))?;
    let command = "/keys give ".to_owned();
    until("play command_suggestions", || alex.send(ServerboundCommandSuggestion { id: 1, command }))?;
    until("play system_chat", || alex.command("help"))?;
    for mode in ["creative", "adventure"] {
        until("play game_event", || server.command(&format!("gamemode {mode} Alex")))?;
    }
    Ok(())
}

fn items(server: &Server, alex: &Player) -> Result<()> {
    until("play set_equipment", || server.command("give Alex bread[!food]"))?;
    // Alex looks straight down, so it lands within reach.
    until("field item 8 ItemStack", || act(alex, Action::DropItem, BlockPos::default()))?;
    and("play set_entity_motion")?;
    and("play take_item_entity")?;
    for (name, value) in COMPONENTS {
        until(&format!("component {name}"), || server.command(&format!("give Alex stone[{name}={value}]")))?;
    }
    clear(server)
}

fn menus(alex: &Player) -> Result<()> {
    const AGILITY: i16 = 30;
    const CREATE_CHARACTER: i16 = 50;
    until("play open_screen", || alex.command("character edit"))?;
    until("play container_set_slot", || click(alex, AGILITY))?;
    // A menu ignores a click that follows another too soon.
    repeat_until("play update_attributes", || click(alex, CREATE_CHARACTER))?;
    for menu in ["emote", "trims"] {
        until("play open_screen", || alex.command(menu))?;
    }
    // The reels. Closing them hands over the prize.
    until("play open_screen", || alex.command("emote crate 1"))?;
    and("play container_set_slot")?;
    until("play system_chat", || alex.send(ServerboundContainerClose { container_id: MENU_WINDOW }))
}

fn scenes(server: &Server, alex: &Player) -> Result<()> {
    let sneak = || {
        alex.send(ServerboundPlayerInput { shift: true, ..Default::default() })?;
        alex.send(ServerboundPlayerInput::default())
    };
    until("play system_chat", || server.command("keys give Alex tour 2"))?;
    until("play clear_titles", || alex.command("crate tour 2"))?;
    and("field item_display 22 Int")?;
    until("team Add", || alex.command("armortrim wardrobe"))?;
    until("play set_camera", || server.command("emotesadmin play Alex wave"))?;
    and("field item_display 9 Int")?;
    until("play set_camera", sneak)?;
    once("team Remove")
}

fn mines(server: &Server, alex: &Player) -> Result<()> {
    let block = BlockPos::new(0, 66, -16);
    until("play section_blocks_update", || server.command("lootadmin mine refill kiln"))?;
    clear(server)?;
    teleport(server, "0.5 65 -13.5")?;
    // Near a mine, a tool is told what it can break.
    until("component can_break", || server.command("give Alex golden_shovel"))?;
    until("play block_changed_ack", || act(alex, Action::StartDestroyBlock, block))?;
    until("play level_event", || act(alex, Action::StopDestroyBlock, block))
}

fn lid(server: &Server, alex: &Player) -> Result<()> {
    teleport(server, "0.5 65 0.5")?;
    until("play system_chat", || server.command("keys give Alex emotes 1"))?;
    until("play block_event", || alex.command("emote crate 1"))
}

/// The client never answers, so the session server is never asked.
fn online() -> Result<()> {
    let sessions = TcpListener::bind("127.0.0.1:0")?;
    let server =
        Server::start(&format!("auth: online\nsession-server: http://{}", sessions.local_addr()?), &[])?;
    start_login(server.address, HOST, "Alex")?.receive::<ClientboundLoginPacket>().map(drop)
}

/// A client that is no proxy does not know the question, and is refused.
fn velocity() -> Result<()> {
    let server = Server::start("auth: velocity", &[("forwarding.secret", "only-for-this-tour")])?;
    let connection = start_login(server.address, HOST, "Alex")?;
    connection.receive::<ClientboundLoginPacket>()?;
    connection.send(ServerboundCustomQueryAnswer { transaction_id: 0, data: None })?;
    connection.receive::<ClientboundLoginPacket>().map(drop)
}

/// A player who has a skin, and who asks for another server.
fn bungeecord() -> Result<()> {
    const SURVIVAL: i16 = 11;
    let skin = r#"[{"name":"textures","value":"e30=","signature":"c2ln"}]"#;
    let host = [HOST, "127.0.0.1", "ec561538f3fd461daff5086b22154bce", skin].join("\0");
    let server = Server::start("auth: bungeecord", &[])?;
    let alex = Player::join(server.address, &host, "Alex", Packs::Known)?;
    until("play open_screen", || alex.command("servers"))?;
    until("channel bungeecord:main", || click(&alex, SURVIVAL))?;
    and("play container_close")
}

fn teleport(server: &Server, place: &str) -> Result<()> {
    until("confirmed teleport", || server.command(&format!("tp Alex {place}")))
}

fn clear(server: &Server) -> Result<()> {
    until("play set_equipment", || server.command("clear Alex"))
}

fn act(player: &Player, action: Action, pos: BlockPos) -> Result<()> {
    player.send(ServerboundPlayerAction { action, pos, direction: Direction::South, seq: 1 })
}

fn click(player: &Player, slot_num: i16) -> Result<()> {
    player.send(ServerboundContainerClick {
        container_id: MENU_WINDOW,
        state_id: 0,
        slot_num,
        button_num: 0,
        click_type: ClickType::Pickup,
        changed_slots: Default::default(),
        carried_item: HashedStack(None),
    })
}
