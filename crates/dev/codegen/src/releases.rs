//! The releases that get a table, and where each one's data comes from.

/// The version of the npm package `minecraft-data`.
pub(crate) const NPM_VERSION: &str = "3.119.0";

/// Every release, oldest first.
pub(crate) const RELEASES: &[Release] = &[
    Release {
        protocol: 763,
        ids: Ids::Npm {
            game: "1.20.1",
            packets: None,
            borrowed: &[
                Borrowed { without: &["crafter_3x3"], ..Borrowed::whole("menu", "4.0.0") },
                Borrowed {
                    without: &[
                        "copper_golem_statue",
                        "crafter",
                        "creaking_heart",
                        "shelf",
                        "test_block",
                        "test_instance_block",
                        "trial_spawner",
                        "vault",
                    ],
                    ..Borrowed::whole("block_entity_type", "4.0.0")
                },
                Borrowed {
                    first: &["empty"],
                    without: &["infested", "oozing", "weaving", "wind_charged"],
                    ..Borrowed::whole("potion", "4.0.0")
                },
            ],
        },
        renamed_packets: &[],
        data: Data::None,
        new_registries: &[
            "worldgen/biome",
            "dimension_type",
            "chat_type",
            "damage_type",
            "trim_pattern",
            "trim_material",
        ],
        plain_particles: PlainParticles::Npm("1.20.1"),
    },
    Release {
        protocol: 774,
        ids: Ids::Crate("4.0.0"),
        renamed_packets: &[("mount_screen_open", "horse_screen_open")],
        data: Data::LoginPacket {
            game: "1.21.11",
            tags_from: "26.1.2.post2",
            old_tags: &[
                OldTag::new("block", "bamboo_plantable_on", &["#supports_bamboo"]),
                OldTag::new("block", "big_dripleaf_placeable", &["#supports_big_dripleaf"]),
                OldTag::new("block", "dirt", &["#substrate_overworld"]),
                OldTag::new("block", "dry_vegetation_may_place_on", &["#supports_dry_vegetation"]),
                OldTag::new("block", "mushroom_grow_block", &["#overrides_mushroom_light_requirement"]),
                OldTag::new("block", "small_dripleaf_placeable", &["#supports_small_dripleaf"]),
                OldTag::new("block", "snow_layer_can_survive_on", &["#support_override_snow_layer"]),
                OldTag::new("block", "snow_layer_cannot_survive_on", &["#cannot_support_snow_layer"]),
                OldTag {
                    registry: "block",
                    name: "maintains_farmland",
                    with: &["#maintains_farmland"],
                    without: &["#fence_gates", "moving_piston"],
                },
                OldTag {
                    registry: "item",
                    name: "dirt",
                    with: &["#dirt", "#grass_blocks", "#moss_blocks", "#mud"],
                    without: &[],
                },
                OldTag::new("item", "dyeable", &["#cauldron_can_remove_dye"]),
            ],
        },
        new_registries: &[
            "wolf_variant",
            "banner_pattern",
            "painting_variant",
            "enchantment",
            "jukebox_song",
            "instrument",
            "cat_variant",
            "chicken_variant",
            "cow_variant",
            "frog_variant",
            "pig_variant",
            "wolf_sound_variant",
            "test_environment",
            "test_instance",
            "dialog",
            "timeline",
            "zombie_nautilus_variant",
        ],
        plain_particles: PlainParticles::Npm("1.21.11"),
    },
    Release {
        protocol: 775,
        ids: Ids::Npm {
            game: "26.1",
            packets: Some("4.1.0"),
            borrowed: &[
                Borrowed::whole("block_entity_type", "4.0.0"),
                Borrowed::whole("command_argument_type", "4.0.0"),
                Borrowed::whole("game_event", "4.0.0"),
                Borrowed::whole("point_of_interest_type", "4.0.0"),
                Borrowed::whole("fluid", "4.1.0"),
                Borrowed::whole("menu", "4.1.0"),
                Borrowed::whole("mob_effect", "4.1.0"),
                Borrowed::whole("potion", "4.1.0"),
            ],
        },
        renamed_packets: &[("spectator_action", "spectate_entity")],
        data: Data::Pack("26.1.2.post2"),
        new_registries: &[
            "cat_sound_variant",
            "chicken_sound_variant",
            "cow_sound_variant",
            "pig_sound_variant",
            "world_clock",
        ],
        plain_particles: PlainParticles::Npm("26.1"),
    },
    Release {
        protocol: 776,
        ids: Ids::Crate("4.1.0"),
        renamed_packets: &[],
        data: Data::Pack("26.2.0.post2"),
        new_registries: &["sulfur_cube_archetype"],
        plain_particles: PlainParticles::New(&[
            "noxious_gas",
            "noxious_gas_cloud",
            "sulfur_bubbles",
            "sulfur_cube_goo",
        ]),
    },
    Release {
        protocol: 777,
        ids: Ids::Crate("4.2.0"),
        renamed_packets: &[],
        data: Data::Pack("26.3.0.post2"),
        new_registries: &["block_transformer", "decorated_pot_pattern", "worldgen/block_state_provider"],
        plain_particles: PlainParticles::New(&[
            "orange_poplar_leaves",
            "red_poplar_leaves",
            "yellow_poplar_leaves",
        ]),
    },
];

/// One version of the protocol.
pub(crate) struct Release {
    pub(crate) protocol: u32,
    pub(crate) ids: Ids,
    /// Packets whose name in the crate is not the one in the game's report: the crate's, then the report's.
    pub(crate) renamed_packets: &'static [(&'static str, &'static str)],
    pub(crate) data: Data,
    /// The synchronized registries that the row before does not have.
    pub(crate) new_registries: &'static [&'static str],
    pub(crate) plain_particles: PlainParticles,
}

impl Release {
    /// Every registry that a server of this release sends.
    pub(crate) fn synchronized(&self) -> Vec<&'static str> {
        let so_far = RELEASES.iter().filter(|release| release.protocol <= self.protocol);
        so_far.flat_map(|release| release.new_registries).copied().collect()
    }
}

/// The source of packets, built-in registries, block states and stack sizes.
pub(crate) enum Ids {
    /// This version of the crate `minecraft_data`.
    Crate(&'static str),
    /// The npm package, for a release that the crate skipped.
    Npm {
        game: &'static str,
        /// The version of the crate that has the same packets. The npm package has names of its own for them.
        packets: Option<&'static str>,
        borrowed: &'static [Borrowed],
    },
}

/// A built-in registry that the npm package lacks, taken from another release.
pub(crate) struct Borrowed {
    pub(crate) registry: &'static str,
    /// The version of the crate `minecraft_data`.
    pub(crate) from: &'static str,
    /// Entries at the start that the other release no longer has.
    pub(crate) first: &'static [&'static str],
    /// Entries that only the other release has.
    pub(crate) without: &'static [&'static str],
}

impl Borrowed {
    const fn whole(registry: &'static str, from: &'static str) -> Self {
        Self { registry, from, first: &[], without: &[] }
    }
}

/// The source of synchronized registries and tags.
pub(crate) enum Data {
    /// Valence sends its own.
    None,
    /// This version of the Python package `vanilla-mcdoc`.
    Pack(&'static str),
    /// For a release older than the Python package: the entries of the npm package's login packet, and the
    /// tags of a later data pack without their later members. A client ignores tags that it does not know.
    LoginPacket { game: &'static str, tags_from: &'static str, old_tags: &'static [OldTag] },
}

/// A tag that the later data pack renamed or changed, in terms of that pack.
pub(crate) struct OldTag {
    pub(crate) registry: &'static str,
    pub(crate) name: &'static str,
    /// Its members, and `#tags` whose members it has.
    pub(crate) with: &'static [&'static str],
    /// What it does not have of those, written the same way.
    pub(crate) without: &'static [&'static str],
}

impl OldTag {
    const fn new(registry: &'static str, name: &'static str, with: &'static [&'static str]) -> Self {
        Self { registry, name, with, without: &[] }
    }
}

/// How to tell which particles need no data.
pub(crate) enum PlainParticles {
    /// From the npm package's layouts for this release.
    Npm(&'static str),
    /// Those among the release's new particles. No package has their layouts, so list only what the
    /// source of another implementation confirms.
    New(&'static [&'static str]),
}
