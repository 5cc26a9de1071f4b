//! Compares with what the codecs of 26.2 itself wrote, where a copy of that lies beside the checkout.

use std::collections::HashMap;
use std::fs;

use keyfall_config::{BarColor, BarOverlay, Particle, Styled};
use keyfall_wire::item::{Icon, ShownItem};
use keyfall_wire::messages::*;
use keyfall_wire::{Message, Registry, Version};
use uuid::Uuid;
use valence_nbt::Compound;
use valence_protocol::math::DVec3;
use valence_protocol::{BlockState, ByteAngle, ChunkPos, Direction};

use crate::{packets, workspace};

const VERSION: Version = Version::V26_2;
const POSITION: DVec3 = DVec3::new(1.5, 64.0625, -2.25);

/// Hexadecimal bytes or decimal numbers, by name.
fn reference() -> Option<HashMap<String, String>> {
    let path = workspace().join("../shared/data/minecraft/776/vanilla-bytes.json");
    path.exists().then(|| serde_json::from_slice(&fs::read(path).unwrap()).unwrap())
}

fn hex(message: impl Message) -> String {
    packets(VERSION, &message)[0].body.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn icon(material: &str, count: u8) -> Icon {
    Icon::of(Some(&ShownItem::new(material, count, Compound::new())))
}

#[test]
fn whole_packets_are_the_games() {
    let Some(theirs) = reference() else { return };
    let pushes = [
        ("zero", [0.0; 3]),
        ("subnormal", [1e-6, 0.0, 0.0]),
        ("small", [0.25, -0.5, 0.125]),
        ("scale_one_exact", [1.0, -1.0, 0.5]),
        ("clamped", [1e30, -1e30, 0.0]),
    ];
    for (name, velocity) in pushes {
        assert_eq!(
            hex(Push(42, velocity.into())),
            theirs[&format!("packet.set_entity_motion.{name}")],
            "{name}"
        );
    }
    assert_eq!(
        hex(Equip(1, vec![(EquipmentSlot::OffHand, icon("stone", 2))])),
        theirs["packet.set_equipment.single"]
    );
    assert_eq!(hex(FullHealth), theirs["packet.set_health"]);
    for name in ["flame", "dragon_breath"] {
        let particle = Particle::new(name, 100, [0.5, 0.25, 0.125], 0.75);
        // Theirs is seen from afar, which is its first byte.
        assert_eq!(
            hex(ShowParticles(&particle, POSITION))[2..],
            theirs[&format!("packet.level_particles.{name}")][2..]
        );
    }
}

/// Theirs have values that Keyfall never sends, such as a pig or a window's state. The rest must agree.
#[test]
fn the_parts_that_keyfall_uses_are_the_games() {
    let Some(theirs) = reference() else { return };
    let uuid = Uuid::from_u128(0x0011_2233_4455_6677_8899_aabb_ccdd_eeff);
    let (look, velocity) = ([ByteAngle(223), ByteAngle(8)], DVec3::new(0.25, -0.5, 0.125));
    let ours = hex(Spawn { id: 42, kind: EntityType::Boat, uuid, position: POSITION, look, velocity });
    let pig = &theirs["packet.add_entity"];
    assert_eq!((&ours[..34], &ours[36..100], ours.len()), (&pig[..34], &pig[36..100], pig.len()));

    let sword = icon("diamond_sword", 1);
    assert_eq!(hex(SetOwnSlot(9, &sword))[4..], theirs["packet.container_set_slot"][4..]);
    let (slots, cursor) = (&[icon("stone", 64), Icon::empty(), sword], &icon("stone", 2));
    assert_eq!(hex(FillInventory { slots, cursor })[4..], theirs["packet.container_set_content"][4..]);

    let (text, sword) = (Styled::default(), icon("diamond_sword", 1));
    let fields = [
        ("byte", Field::Marker),
        ("int", Field::Travel(1)),
        ("float", Field::Hitbox(1.0, 1.0)),
        ("component", Field::ShownText(&text)),
        ("item_stack", Field::Stack(&sword)),
        ("boolean", Field::Responsive),
    ];
    for (name, field) in fields {
        let kind = packets(VERSION, &Describe(42, &[field]))[0].body[2];
        assert_eq!(kind.to_string(), theirs[&format!("entity_data_serializer.{name}")]);
    }

    let light = hex(Daylight { chunk: ChunkPos::new(0, 0), sections: 1 | 1 << 3 | 1 << 25 });
    assert!(
        light[4..].starts_with(&[&theirs["bitset.0_3_25"][..], &theirs["bitset.empty"].repeat(3)].concat())
    );
}

#[test]
fn the_numbers_are_the_games() {
    let Some(theirs) = reference() else { return };
    let id = |registry, name| VERSION.id(registry, name).unwrap();
    let ours = [
        ("block_state_id.dirt", VERSION.block_state(BlockState::DIRT)),
        ("biome_id.plains", id(Registry::Biome, "plains")),
        ("biome_id.desert", id(Registry::Biome, "desert")),
        ("entity_type_id.pig", id(Registry::Entity, "pig")),
        ("item_id.diamond_sword", id(Registry::Item, "diamond_sword")),
        ("particle_id.dust", id(Registry::Particle, "dust")),
        ("attribute_id.armor", id(Registry::Attribute, "armor")),
        ("equipment_slot.head", EquipmentSlot::Head as i32),
        ("equipment_slot.feet", EquipmentSlot::Feet as i32),
        ("java_enum.Direction.WEST", Direction::West as i32),
        ("java_enum.BossBarColor.YELLOW", BarColor::Yellow as i32),
        ("java_enum.BossBarColor.WHITE", BarColor::White as i32),
        ("java_enum.BossBarOverlay.NOTCHED_12", BarOverlay::Notched12 as i32),
    ];
    for (name, number) in ours {
        assert_eq!(number.to_string(), theirs[name], "{name}");
    }
}
