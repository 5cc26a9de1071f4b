//! What clients send, well-formed or not.

use keyfall_wire::item::{Icon, parse_data};
use keyfall_wire::login::{self, Configuring, Handshake};
use keyfall_wire::messages::SetOwnSlot;
use keyfall_wire::{
    Dig, EntityUse, Fault, Frame, Inbound, Input, PackAnswer, Registry, Serverbound, Version,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use valence_protocol::{BlockPos, Direction, Hand, RawBytes, VarInt};

use crate::{bytes, modern, packets};

const BLOCK: BlockPos = BlockPos::new(1, 65, -2);
const PACK: u128 = 0x6b65_7966_616c_4c00_8000_0000_7061_636b;

fn read(
    inbound: &mut Inbound,
    version: Version,
    kind: Serverbound,
    body: Vec<u8>,
) -> Result<Vec<Input>, Fault> {
    let mut frames = Vec::new();
    inbound.read(Frame { id: kind.id(version).unwrap_or(-1), body: body.into() }, &mut frames)?;
    Ok(frames.iter().filter_map(|frame| Input::read(frame.id, &frame.body)).collect())
}

/// A packet of each kind that a modern client lays out anew, with what it means.
fn samples(version: Version) -> Vec<(Serverbound, Vec<u8>, Input)> {
    use Serverbound::*;
    let action = |action: i32| {
        let shift = i32::from(version >= Version::V26_3 && action > 0);
        bytes((VarInt(action + shift), BLOCK, Direction::Up, VarInt(9)))
    };
    let hit = (Hand::Main, BLOCK, Direction::Up, [0.5_f32; 3], [false; 2], VarInt(9));
    let mut all = vec![
        (Chat, bytes(("hi", [0_u8; 22])), Input::Chat("hi".into())),
        (ChatCommand, bytes("crate vote"), Input::Command("crate vote".into())),
        (ResourcePack, bytes((PACK, VarInt(1))), Input::Pack(PackAnswer::Declined)),
        (ResourcePack, bytes((PACK, VarInt(6))), Input::Pack(PackAnswer::Failed)),
        (ContainerClose, vec![1], Input::CloseWindow),
        (SetCarriedItem, bytes(4_i16), Input::Select(4)),
        (UseItem, bytes((Hand::Off, VarInt(9), [0_f32; 2])), Input::UseItem(Hand::Off)),
        (UseItemOn, bytes(hit), Input::UseBlock(Hand::Main, BLOCK, Direction::Up, [0.5; 3].into())),
        (PickItemFromBlock, bytes((BLOCK, false)), Input::Pick(BLOCK)),
        (PlayerAction, action(0), Input::Dig(Dig::Start, BLOCK, Direction::Up)),
        (PlayerAction, action(2), Input::Dig(Dig::Finish, BLOCK, Direction::Up)),
        (PlayerAction, action(4), Input::Drop { whole_stack: false }),
        (PlayerAction, action(6), Input::SwapHands),
        (PlayerCommand, bytes([7, 1, 0].map(VarInt)), Input::StartSprinting),
        (PlayerCommand, bytes([7, 6, 0].map(VarInt)), Input::StartGliding),
        (PlayerAbilities, vec![0x06], Input::Fly(true)),
        (PlayerAbilities, vec![0x04], Input::Fly(false)),
        (PlayerInput, vec![0x20], Input::StartSneaking),
        (PlayerInput, vec![0x01], Input::StartMoving),
        (CustomPayload, bytes(("minecraft:brand", "Geyser")), Input::IsBedrock),
    ];
    let (attack, right_click) = (Input::UseEntity(7, EntityUse::Attack), Input::UseEntity(7, EntityUse::Use));
    if version >= Version::V26_1 {
        all.extend([(Attack, vec![7], attack), (Interact, vec![7, 0, 0xf9, 1, 2, 3, 4, 5, 0], right_click)]);
    } else {
        all.extend([(Interact, vec![7, 1, 0], attack), (Interact, vec![7, 0, 0, 0], right_click)]);
    }
    let (swing, body) = if version >= Version::V26_3 { (Punch, Vec::new()) } else { (Swing, vec![0]) };
    all.push((swing, body, Input::Swing(Hand::Main)));
    all
}

/// What a creative client sends for an item with one component.
fn creative(version: Version, component: i32, value: &[u8]) -> Vec<u8> {
    let head = [1, version.id(Registry::Item, "stone").unwrap(), 1, 0, component].map(VarInt);
    bytes((36_i16, head, value))
}

/// Takes bytes as far as the server would: to an item that every version is shown.
fn digest(version: Version, kind: Serverbound, body: Vec<u8>) {
    for input in read(&mut Inbound::new(version), version, kind, body).unwrap_or_default() {
        if let Input::CreativeSet(_, item) = input
            && let Ok(item) = item.read(version)
        {
            let icon = Icon::of(item.as_ref());
            assert!(Version::ALL.iter().all(|viewer| packets(*viewer, &SetOwnSlot(36, &icon)).len() == 1));
        }
    }
}

#[test]
fn each_modern_packet_means_what_the_game_meant() {
    for version in modern() {
        for (kind, body, meaning) in samples(version) {
            assert_eq!(
                read(&mut Inbound::new(version), version, kind, body),
                Ok(vec![meaning]),
                "{kind:?} in {version}"
            );
        }
    }
}

#[test]
fn a_key_that_stays_down_is_pressed_once() {
    let (version, mut inbound) = (Version::NEWEST, Inbound::new(Version::NEWEST));
    let presses = [0x01, 0x41, 0x21, 0x20, 0x00]
        .map(|keys| read(&mut inbound, version, Serverbound::PlayerInput, vec![keys]));
    let expected = [vec![Input::StartMoving], vec![], vec![Input::StartSneaking], vec![], vec![]];
    assert_eq!(presses, expected.map(Ok));
}

#[test]
fn a_creative_item_is_not_decoded_until_it_is_asked_for() {
    for version in Version::ALL {
        let nonsense = bytes((36_i16, RawBytes(&[0xff; 40])));
        let inputs =
            read(&mut Inbound::new(version), version, Serverbound::SetCreativeModeSlot, nonsense).unwrap();
        assert!(matches!(&inputs[..], [Input::CreativeSet(36, item)] if item.read(version).is_err()));
    }
}

/// Small numbers are counts, flags and types of NBT, so they lead deeper into a parser than others do.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop_oneof![3 => 0..3_u8, 2 => 0..13_u8, 1 => any::<u8>(), 1 => Just(0xff)], 0..48)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default()
    })]

    #[test]
    fn no_bytes_make_a_parser_panic(version in select(&Version::ALL[..]), kind in select(Serverbound::ALL), body in noise()) {
        let frame = Frame { id: kind.id(version).unwrap_or(0), body: body.clone().into() };
        let _ = (Handshake::read(&frame), login::read_name(version, &frame));
        let _ = (login::read_keys(version, &frame), login::read_answer(version, &frame));
        let mut early = Vec::new();
        let _ = Configuring::read(version, frame, &mut early);
        prop_assert!(early.len() <= 1);
        digest(version, kind, body);
    }

    #[test]
    fn a_damaged_packet_is_a_fault_or_means_little(version in select(modern().collect::<Vec<_>>()), which: Index, at: Index, damage in noise()) {
        let (kind, mut body, _) = which.get(&samples(version)).clone();
        let at = at.index(body.len() + 1);
        body.splice(at..body.len().min(at + 1), damage.into_iter().take(3));
        prop_assert!(read(&mut Inbound::new(version), version, kind, body).unwrap_or_default().len() <= 2);
    }

    #[test]
    fn any_value_of_any_component_can_be_shown(version in select(modern().collect::<Vec<_>>()), component in 0..110, value in noise()) {
        digest(version, Serverbound::SetCreativeModeSlot, creative(version, component, &value));
    }

    #[test]
    fn written_data_is_read_or_explained(
        written in r#"[\[{](lore=|rarity=|trim=|damage=|a:|!|[\[\]{},;:='"\\ I1é-]){0,14}"#,
    ) {
        prop_assert!(parse_data(&written).err().is_none_or(|problem| !problem.is_empty()));
    }
}
