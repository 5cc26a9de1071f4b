//! What only the game itself checks while it is configured.

use std::collections::BTreeMap;

use keyfall_anvil::{Fields, elements, read_nameless_nbt};
use keyfall_wire::login::{Configuring, OfferPacks, Registries};
use keyfall_wire::{Clientbound, DIMENSION, Frame, Registry, Serverbound, Version};
use valence_nbt::Value;
use valence_protocol::{Decode, VarInt};

use crate::{bytes, modern, packets};

/// The registries that the game wants from a server, by the version that added them.
const SYNCHRONIZED: [(Version, &str); 4] = [
    (
        Version::V1_21_11,
        "worldgen/biome dimension_type chat_type damage_type trim_pattern trim_material wolf_variant banner_pattern \
         painting_variant enchantment jukebox_song instrument cat_variant chicken_variant cow_variant frog_variant \
         pig_variant wolf_sound_variant test_environment test_instance dialog timeline zombie_nautilus_variant",
    ),
    (
        Version::V26_1,
        "cat_sound_variant chicken_sound_variant cow_sound_variant pig_sound_variant world_clock",
    ),
    (Version::V26_2, "sulfur_cube_archetype"),
    (Version::V26_3, "block_transformer decorated_pot_pattern worldgen/block_state_provider"),
];

/// What a client has been sent, by the registry's full name.
#[derive(Default)]
struct Configured {
    entries: BTreeMap<String, Vec<(String, Option<Value>)>>,
    tags: BTreeMap<String, Vec<(String, Vec<VarInt>)>>,
}

fn configure(version: Version, has_pack: bool) -> Configured {
    let mut all = Configured::default();
    for packet in packets(version, &Registries { has_pack }) {
        assert!(all.tags.is_empty(), "the tags come last");
        let body = &mut &packet.body[..];
        if Some(packet.id) == Clientbound::UpdateTags.id(version) {
            all.tags = Vec::decode(body).unwrap().into_iter().collect();
        } else {
            assert_eq!(Some(packet.id), Clientbound::RegistryData.id(version));
            let (registry, VarInt(count)) = Decode::decode(body).unwrap();
            let entries = (0..count).map(|_| {
                let (name, has_data): (String, bool) = Decode::decode(body).unwrap();
                (name, has_data.then(|| read_nameless_nbt(body).unwrap()))
            });
            assert!(all.entries.insert(registry, entries.collect()).is_none());
        }
        assert!(body.is_empty());
    }
    all
}

fn strings(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::String(text) => found.push(text.clone()),
        Value::List(list) => elements(list).iter().for_each(|member| strings(member, found)),
        Value::Compound(fields) => fields.values().for_each(|field| strings(field, found)),
        _ => {}
    }
}

#[test]
fn exactly_the_registries_that_the_game_wants_are_sent_and_none_is_empty() {
    for (version, has_pack) in modern().flat_map(|version| [(version, false), (version, true)]) {
        let wanted = SYNCHRONIZED
            .iter()
            .filter(|(since, _)| *since <= version)
            .flat_map(|(_, names)| names.split(' '));
        let mut wanted: Vec<String> = wanted.map(|name| format!("minecraft:{name}")).collect();
        wanted.sort();
        let sent = configure(version, has_pack).entries;
        assert_eq!(sent.keys().cloned().collect::<Vec<_>>(), wanted, "{version}");
        assert!(sent.values().all(|entries| !entries.is_empty()), "{version}");
    }
}

#[test]
fn a_client_with_the_games_pack_gets_the_same_names_and_only_the_lobbys_data() {
    for version in modern() {
        let [long, short] = [false, true].map(|has_pack| configure(version, has_pack));
        assert_eq!(long.tags, short.tags);
        let [long, short] = [long, short].map(|all| all.entries.into_values().flatten().collect::<Vec<_>>());
        assert_eq!(long.len(), short.len());
        for ((name, data), (same_name, short_data)) in long.iter().zip(&short) {
            assert!(name == same_name && data.is_some());
            assert_eq!(
                short_data.as_ref(),
                data.as_ref().filter(|_| name == DIMENSION),
                "{name} in {version}"
            );
        }
    }
}

#[test]
fn every_tag_that_an_entry_names_is_sent() {
    for version in modern() {
        let (Configured { entries, tags }, mut texts) = (configure(version, false), Vec::new());
        entries.values().flatten().for_each(|(_, data)| strings(data.as_ref().unwrap(), &mut texts));
        // A colour begins with `#` too, but has no namespace.
        let named: Vec<&str> =
            texts.iter().filter_map(|text| text.strip_prefix('#')).filter(|it| it.contains(':')).collect();
        assert!(named.len() > 50, "{version} names only {} tags", named.len());
        for tag in named {
            assert!(tags.values().flatten().any(|(name, _)| name == tag), "{version} lacks the tag {tag}");
        }
    }
}

#[test]
fn every_member_of_a_tag_has_an_id() {
    for version in modern() {
        let Configured { entries, tags } = configure(version, true);
        let built_in =
            [("block", Registry::Block), ("item", Registry::Item), ("entity_type", Registry::Entity)];
        for (name, registry) in built_in {
            let last =
                tags[&format!("minecraft:{name}")].iter().flat_map(|(_, ids)| ids).map(|id| id.0).max();
            assert!(version.name(registry, last.unwrap()).is_some(), "{name} in {version}");
        }
        for (registry, tags) in &tags {
            let count = entries.get(registry).map_or(i32::MAX, |entries| entries.len() as i32);
            assert!(
                tags.iter().flat_map(|(_, ids)| ids).all(|id| (0..count).contains(&id.0)),
                "{registry} in {version}"
            );
        }
    }
}

#[test]
fn the_lobby_is_as_high_as_its_chunks_and_lit_without_lamps() {
    for version in modern() {
        let types = configure(version, true).entries.remove("minecraft:dimension_type").unwrap();
        let Some((name, Some(Value::Compound(lobby)))) = types.last() else {
            panic!("no data for the lobby")
        };
        assert_eq!(
            (name.as_str(), lobby.int("min_y"), lobby.int("height")),
            (DIMENSION, Some(-64), Some(384))
        );
        assert_eq!(lobby.get("ambient_light"), Some(&Value::Double(1.0)));
        let color = lobby.compound("attributes").unwrap().string("minecraft:visual/ambient_light_color");
        assert_eq!(color, (version >= Version::V26_1).then_some("#ffffff"));
    }
}

#[test]
fn only_a_pack_that_was_offered_spares_the_data() {
    for version in modern() {
        let answer = |body: Vec<u8>| {
            let frame = Frame { id: Serverbound::SelectKnownPacks.id(version).unwrap(), body: body.into() };
            Configuring::read(version, frame, &mut Vec::new()).unwrap()
        };
        let offer = packets(version, &OfferPacks).pop().unwrap();
        assert_eq!(answer(offer.body.to_vec()), Configuring::Packs { has_pack: true });
        assert_eq!(answer(vec![0]), Configuring::Packs { has_pack: false });
        assert_eq!(
            answer(bytes(&[["minecraft", "core", "1.21.4"]][..])),
            Configuring::Packs { has_pack: false }
        );
    }
}
