//! The kinds of packet that Keyfall uses, by the game's own names. Their numbers differ in every version.

use valence_protocol::packet_id;

use crate::Version;

/// A stage of a connection. Each numbers its packets from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Login,
    Configuration,
    Play,
}

/// A row is a kind, its phase and its name, and then Valence's name for it if 1.20.1 has it.
macro_rules! kinds {
    ($(#[$doc:meta])* $direction:ident, $ids:ident; $($kind:ident: $phase:ident $name:literal $(= $old:ident)?,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(missing_docs, reason = "each is named as the game names it")]
        pub enum $direction {
            $($kind),*
        }

        impl $direction {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub(crate) fn place(self) -> (Phase, &'static str) {
                match self {
                    $(Self::$kind => (Phase::$phase, $name)),*
                }
            }

            /// Its number, in a version that has it.
            pub fn id(self, version: Version) -> Option<i32> {
                if version.is_modern() {
                    return version.tables().$ids[self as usize];
                }
                match self {
                    $($(Self::$kind => Some(packet_id::$old),)?)*
                    _ => None,
                }
            }

            /// The kind that has this number during play, if Keyfall uses it.
            pub fn in_play(version: Version, id: i32) -> Option<Self> {
                Self::ALL.iter().copied().find(|kind| kind.id(version) == Some(id) && kind.place().0 == Phase::Play)
            }
        }
    };
}

kinds! {
    /// A kind of packet that the server sends.
    Clientbound, clientbound;
    LoginDisconnect: Login "login_disconnect" = LOGIN_DISCONNECT_S2C,
    Hello: Login "hello" = LOGIN_HELLO_S2C,
    LoginFinished: Login "login_finished" = LOGIN_SUCCESS_S2C,
    LoginCompression: Login "login_compression" = LOGIN_COMPRESSION_S2C,
    CustomQuery: Login "custom_query" = LOGIN_QUERY_REQUEST_S2C,
    FinishConfiguration: Configuration "finish_configuration",
    RegistryData: Configuration "registry_data",
    SelectKnownPacks: Configuration "select_known_packs",
    UpdateEnabledFeatures: Configuration "update_enabled_features",
    UpdateTags: Configuration "update_tags",
    AddEntity: Play "add_entity" = ENTITY_SPAWN_S2C,
    AddPlayer: Play "add_player" = PLAYER_SPAWN_S2C,
    Animate: Play "animate" = ENTITY_ANIMATION_S2C,
    BlockChangedAck: Play "block_changed_ack" = PLAYER_ACTION_RESPONSE_S2C,
    BlockEntityData: Play "block_entity_data" = BLOCK_ENTITY_UPDATE_S2C,
    BlockEvent: Play "block_event" = BLOCK_EVENT_S2C,
    BlockUpdate: Play "block_update" = BLOCK_UPDATE_S2C,
    BossEvent: Play "boss_event" = BOSS_BAR_S2C,
    BundleDelimiter: Play "bundle_delimiter" = BUNDLE_SPLITTER,
    ClearTitles: Play "clear_titles" = CLEAR_TITLE_S2C,
    CommandSuggestions: Play "command_suggestions" = COMMAND_SUGGESTIONS_S2C,
    Commands: Play "commands" = COMMAND_TREE_S2C,
    ContainerClose: Play "container_close" = CLOSE_SCREEN_S2C,
    ContainerSetContent: Play "container_set_content" = INVENTORY_S2C,
    ContainerSetSlot: Play "container_set_slot" = SCREEN_HANDLER_SLOT_UPDATE_S2C,
    CustomPayload: Play "custom_payload" = CUSTOM_PAYLOAD_S2C,
    Disconnect: Play "disconnect" = DISCONNECT_S2C,
    EntityEvent: Play "entity_event" = ENTITY_STATUS_S2C,
    EntityPositionSync: Play "entity_position_sync" = ENTITY_POSITION_S2C,
    ForgetLevelChunk: Play "forget_level_chunk" = UNLOAD_CHUNK_S2C,
    GameEvent: Play "game_event" = GAME_STATE_CHANGE_S2C,
    InitializeBorder: Play "initialize_border" = WORLD_BORDER_INITIALIZE_S2C,
    KeepAlive: Play "keep_alive" = KEEP_ALIVE_S2C,
    LevelChunkWithLight: Play "level_chunk_with_light" = CHUNK_DATA_S2C,
    LevelEvent: Play "level_event" = WORLD_EVENT_S2C,
    LevelParticles: Play "level_particles" = PARTICLE_S2C,
    LightUpdate: Play "light_update" = LIGHT_UPDATE_S2C,
    Login: Play "login" = GAME_JOIN_S2C,
    MoveEntityPos: Play "move_entity_pos" = MOVE_RELATIVE,
    MoveEntityPosRot: Play "move_entity_pos_rot" = ROTATE_AND_MOVE_RELATIVE,
    OpenScreen: Play "open_screen" = OPEN_SCREEN_S2C,
    PlayerAbilities: Play "player_abilities" = PLAYER_ABILITIES_S2C,
    PlayerInfoRemove: Play "player_info_remove" = PLAYER_REMOVE_S2C,
    PlayerInfoUpdate: Play "player_info_update" = PLAYER_LIST_S2C,
    PlayerPosition: Play "player_position" = PLAYER_POSITION_LOOK_S2C,
    RemoveEntities: Play "remove_entities" = ENTITIES_DESTROY_S2C,
    ResetScore: Play "reset_score",
    ResourcePackPop: Play "resource_pack_pop",
    ResourcePackPush: Play "resource_pack_push" = RESOURCE_PACK_SEND_S2C,
    RotateHead: Play "rotate_head" = ENTITY_SET_HEAD_YAW_S2C,
    SectionBlocksUpdate: Play "section_blocks_update" = CHUNK_DELTA_UPDATE_S2C,
    SetCamera: Play "set_camera" = SET_CAMERA_ENTITY_S2C,
    SetChunkCacheCenter: Play "set_chunk_cache_center" = CHUNK_RENDER_DISTANCE_CENTER_S2C,
    SetChunkCacheRadius: Play "set_chunk_cache_radius" = CHUNK_LOAD_DISTANCE_S2C,
    SetDefaultSpawnPosition: Play "set_default_spawn_position" = PLAYER_SPAWN_POSITION_S2C,
    SetDisplayObjective: Play "set_display_objective" = SCOREBOARD_DISPLAY_S2C,
    SetEntityData: Play "set_entity_data" = ENTITY_TRACKER_UPDATE_S2C,
    SetEntityMotion: Play "set_entity_motion" = ENTITY_VELOCITY_UPDATE_S2C,
    SetEquipment: Play "set_equipment" = ENTITY_EQUIPMENT_UPDATE_S2C,
    SetHealth: Play "set_health" = HEALTH_UPDATE_S2C,
    SetHeldSlot: Play "set_held_slot" = UPDATE_SELECTED_SLOT_S2C,
    SetObjective: Play "set_objective" = SCOREBOARD_OBJECTIVE_UPDATE_S2C,
    SetPassengers: Play "set_passengers" = ENTITY_PASSENGERS_SET_S2C,
    SetPlayerTeam: Play "set_player_team" = TEAM_S2C,
    SetScore: Play "set_score" = SCOREBOARD_PLAYER_UPDATE_S2C,
    SetSubtitleText: Play "set_subtitle_text" = SUBTITLE_S2C,
    SetTime: Play "set_time" = WORLD_TIME_UPDATE_S2C,
    SetTitleText: Play "set_title_text" = TITLE_S2C,
    SetTitlesAnimation: Play "set_titles_animation" = TITLE_FADE_S2C,
    Sound: Play "sound" = PLAY_SOUND_S2C,
    SwingAnimation: Play "swing_animation",
    SystemChat: Play "system_chat" = GAME_MESSAGE_S2C,
    TabList: Play "tab_list" = PLAYER_LIST_HEADER_S2C,
    TakeItemEntity: Play "take_item_entity" = ITEM_PICKUP_ANIMATION_S2C,
    Transfer: Play "transfer",
    UpdateAttributes: Play "update_attributes" = ENTITY_ATTRIBUTES_S2C,
    ReloadTags: Play "update_tags" = SYNCHRONIZE_TAGS_S2C,
}

kinds! {
    /// A kind of packet that the server reads.
    Serverbound, serverbound;
    Hello: Login "hello" = LOGIN_HELLO_C2S,
    Key: Login "key" = LOGIN_KEY_C2S,
    CustomQueryAnswer: Login "custom_query_answer" = LOGIN_QUERY_RESPONSE_C2S,
    LoginAcknowledged: Login "login_acknowledged",
    FirstInformation: Configuration "client_information",
    FirstPayload: Configuration "custom_payload",
    FinishConfiguration: Configuration "finish_configuration",
    SelectKnownPacks: Configuration "select_known_packs",
    AcceptTeleportation: Play "accept_teleportation" = TELEPORT_CONFIRM_C2S,
    Attack: Play "attack",
    Chat: Play "chat" = CHAT_MESSAGE_C2S,
    ChatCommand: Play "chat_command" = COMMAND_EXECUTION_C2S,
    ChatCommandSigned: Play "chat_command_signed",
    ClientInformation: Play "client_information" = CLIENT_SETTINGS_C2S,
    ClientTickEnd: Play "client_tick_end",
    CommandSuggestion: Play "command_suggestion" = REQUEST_COMMAND_COMPLETIONS_C2S,
    ContainerClick: Play "container_click" = CLICK_SLOT_C2S,
    ContainerClose: Play "container_close" = CLOSE_HANDLED_SCREEN_C2S,
    CustomPayload: Play "custom_payload" = CUSTOM_PAYLOAD_C2S,
    Interact: Play "interact" = PLAYER_INTERACT_ENTITY_C2S,
    KeepAlive: Play "keep_alive" = KEEP_ALIVE_C2S,
    MovePlayerPos: Play "move_player_pos" = POSITION_AND_ON_GROUND,
    MovePlayerPosRot: Play "move_player_pos_rot" = FULL,
    MovePlayerRot: Play "move_player_rot" = LOOK_AND_ON_GROUND,
    MovePlayerStatusOnly: Play "move_player_status_only" = ON_GROUND_ONLY,
    MoveVehicle: Play "move_vehicle" = VEHICLE_MOVE_C2S,
    PickItemFromBlock: Play "pick_item_from_block",
    PlayerAbilities: Play "player_abilities" = UPDATE_PLAYER_ABILITIES_C2S,
    PlayerAction: Play "player_action" = PLAYER_ACTION_C2S,
    PlayerCommand: Play "player_command" = CLIENT_COMMAND_C2S,
    PlayerInput: Play "player_input" = PLAYER_INPUT_C2S,
    Punch: Play "punch",
    ResourcePack: Play "resource_pack" = RESOURCE_PACK_STATUS_C2S,
    SetCarriedItem: Play "set_carried_item" = UPDATE_SELECTED_SLOT_C2S,
    SetCreativeModeSlot: Play "set_creative_mode_slot" = CREATIVE_INVENTORY_ACTION_C2S,
    Swing: Play "swing" = HAND_SWING_C2S,
    UseItem: Play "use_item" = PLAYER_INTERACT_ITEM_C2S,
    UseItemOn: Play "use_item_on" = PLAYER_INTERACT_BLOCK_C2S,
}
