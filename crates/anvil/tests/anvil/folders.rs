//! Finding the world, its spawn and the wanted area.

use keyfall_anvil::{Area, OpenError, Spawn, World};

use crate::{EVERYWHERE, encode, folder, gzip, nbt, read_folder, region, stone_chunk, stored};

fn stone_region(chunks: usize) -> Vec<u8> {
    region(&vec![stored(&stone_chunk()); chunks])
}

fn spawn(level_dat: &[u8]) -> Option<Spawn> {
    let folder = folder(&[("lobby/region/r.0.0.mca", &[]), ("lobby/level.dat", level_dat)]);
    World::open(folder.path()).unwrap().spawn()
}

fn level(data: &str) -> Vec<u8> {
    gzip(&encode(&nbt(&format!("{{Data: {data}}}"))))
}

#[test]
fn regions_are_found_in_either_layout_and_one_folder_deeper() {
    let newer = "dimensions/minecraft/overworld/region";
    for place in ["region", newer, "My Lobby/region", &format!("lobby/{newer}")] {
        let folder = folder(&[
            (&format!("{place}/r.0.0.mca"), &stone_region(1)),
            ("__MACOSX/region/._r.0.0.mca", &[0]),
        ]);
        assert_eq!(read_folder(folder.path(), EVERYWHERE).0.len(), 1, "{place}");
    }
}

#[test]
fn a_folder_without_an_overworld_says_what_was_looked_for() {
    let folder = folder(&[("DIM-1/entities/r.0.0.mca", &[]), ("region/r.0.0.mcr", &[])]);
    let error = World::open(folder.path()).unwrap_err().to_string();
    assert!(error.contains("r.<x>.<z>.mca files in region/ and dimensions/"), "{error}");
    assert!(matches!(World::open(&folder.path().join("missing")), Err(OpenError::Unreadable { .. })));
}

#[test]
fn the_nether_is_never_taken_for_the_overworld() {
    let folder = folder(&[("DIM-1/region/r.0.0.mca", &[]), ("DIM1/region/r.0.0.mca", &[])]);
    assert!(matches!(World::open(folder.path()), Err(OpenError::NoRegions { .. })));
}

#[test]
fn two_worlds_side_by_side_are_refused() {
    let folder = folder(&[("old/region/r.0.0.mca", &[]), ("new/region/r.0.0.mca", &[])]);
    assert!(matches!(World::open(folder.path()), Err(OpenError::SeveralWorlds { .. })));
}

#[test]
fn the_spawn_is_read_in_both_formats() {
    let expected = Some(Spawn { position: [8, 65, -3], yaw: 90.0 });
    assert_eq!(spawn(&level("{SpawnX: 8, SpawnY: 65, SpawnZ: -3, SpawnAngle: 90f}")), expected);
    assert_eq!(
        spawn(&level("{spawn: {pos: [I; 8, 65, -3], yaw: 90f, dimension: 'minecraft:overworld'}}")),
        expected
    );
}

#[test]
fn a_level_dat_without_a_usable_spawn_gives_none() {
    assert_eq!(spawn(b"not gzip"), None);
    assert_eq!(spawn(&level("{SpawnX: 8}")), None);
    assert_eq!(spawn(&level("{spawn: {pos: [I; 8, 65, -3], dimension: 'minecraft:the_end'}}")), None);
    assert_eq!(World::open(folder(&[("region/r.0.0.mca", &[])]).path()).unwrap().spawn(), None);
}

#[test]
fn only_the_area_is_read_and_the_rest_is_counted() {
    let file = stone_region(32);
    let folder =
        folder(&[("region/r.-1.0.mca", &file), ("region/r.0.0.mca", &file), ("region/r.0.1.mca", &file)]);
    let (chunks, problems) = read_folder(folder.path(), Area { center: [0, 1], radius: 1 });
    assert_eq!(chunks.iter().map(|chunk| [chunk.x, chunk.z]).collect::<Vec<_>>(), [[-1, 0], [0, 0], [1, 0]]);
    assert_eq!(problems, ["left out 61 chunks and 1 whole region file outside the loaded area"]);
}

#[test]
fn region_names_that_the_game_never_writes_are_ignored() {
    let file = stone_region(1);
    let folder = folder(&[
        ("region/r.0.0.mca", &file),
        ("region/r.00.0.mca", &file),
        ("region/r.2147483647.0.mca", &file),
    ]);
    assert_eq!(read_folder(folder.path(), Area { center: [i32::MIN, i32::MAX], ..EVERYWHERE }).0.len(), 1);
}
