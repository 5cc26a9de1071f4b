//! The host's scenes, as a plugin would use them.

use keyfall_config::Styled;
use keyfall_host::blocks::MouseButton;
use keyfall_host::players::Player;
use keyfall_host::scene::{Audience, PARTS_MAX, Part, PartId, Scene, SceneClick, Skin};
use keyfall_host::{HostApp, Icon, items};
use keyfall_testkit::{Kind, Shown};
use valence::math::Quat;
use valence::prelude::*;

use super::*;

const SPAWN: DVec3 = DVec3::new(0.5, 65.0, 0.5);

fn scene(server: &mut TestServer, owner: TestPlayer, yaw: f32, audience: Audience) -> Scene {
    let owner = server.entity(owner);
    Scene::new(server.world(), owner, SPAWN, yaw, audience)
}

fn icon(material: &str) -> Icon {
    Icon::new(&items::picture(material))
}

fn all(server: &TestServer, player: TestPlayer, kind: Kind) -> Vec<Shown> {
    server.view(player).entities.of(kind).cloned().collect()
}

#[test]
fn a_part_glides_in_the_scenes_own_space_and_only_when_it_changed() {
    let mut server = server();
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    let scene = scene(&mut server, alex, 90.0, Audience::Owner);
    scene.set("gem", Part::item(icon("emerald")));
    server.tick();
    for _ in 0..3 {
        scene.clear();
        scene.set("gem", Part::item(icon("diamond")).at(Vec3::Z * 2.0).over(10));
        server.tick();
    }

    let [gem] = &all(&server, alex, Kind::Item)[..] else { panic!("one item") };
    assert_eq!((gem.item.as_ref().unwrap().material, gem.glides, gem.glide_ticks), ("diamond", 1, 10));
    assert!(gem.place().abs_diff_eq(SPAWN - DVec3::X * 2.0, 1e-5), "a yaw of 90 faces west");
    assert!(server.view(sam).entities.is_empty());
}

#[test]
fn a_late_viewer_gets_the_present_state_and_loses_it_on_leaving() {
    let mut server = server();
    let alex = server.join("Alex");
    let scene = scene(&mut server, alex, 0.0, near(5.0));
    for height in [1.0, 2.0] {
        scene.set(0, Part::block(BlockState::STONE).at(Vec3::Y * height).over(4));
        server.tick();
    }
    let sam = server.join("Sam");
    assert_eq!(all(&server, sam, Kind::Block)[0].place(), SPAWN + DVec3::Y * 2.0);

    server.walk(sam, [0.0, 0.0, -6.0]);
    assert!(server.view(sam).entities.is_empty());
    server.walk(sam, [0.0, 0.0, 6.0]);
    assert_eq!(all(&server, sam, Kind::Block)[0].block, BlockState::STONE);
}

#[test]
fn a_scene_goes_with_its_handle_or_its_owner() {
    let mut server = server();
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    let entity = server.entity(alex);
    let skin = Skin::of(Player::get(server.world(), entity).unwrap());
    let [dropped, _kept] = [(); 2].map(|()| {
        let scene = scene(&mut server, alex, 0.0, near(16.0));
        let armor = ["iron_helmet", "air", "air", "golden_boots"].map(icon);
        scene.set("figure", Part::mannequin(skin.clone(), armor));
        scene.set("head", Part::item(skin.head()));
        scene
    });
    server.tick();
    let worn =
        all(&server, sam, Kind::Mannequin)[1].equipment.clone().map(|item| item.map(|item| item.material));
    assert_eq!(worn, [Some("iron_helmet"), None, None, Some("golden_boots")]);

    drop(dropped);
    server.tick();
    assert_eq!(all(&server, sam, Kind::Mannequin).len(), 1);
    server.quit(alex);
    assert!(server.view(sam).entities.is_empty());
}

#[test]
fn a_scene_holds_a_bounded_number_of_parts() {
    let mut server = server();
    let alex = server.join("Alex");
    let scene = scene(&mut server, alex, 0.0, Audience::Owner);
    (0..PARTS_MAX + 9).for_each(|index| scene.set(index, Part::block(BlockState::STONE)));
    server.tick();
    assert_eq!(all(&server, alex, Kind::Block).len(), PARTS_MAX);
}

#[test]
fn the_picture_finds_what_cannot_be_read() {
    let mut server = server();
    let alex = server.join("Alex");
    let scene = scene(&mut server, alex, 180.0, Audience::Owner);
    let sign = |text, x, y| Part::text(Styled::literal(text), 0).at(Vec3::new(x, y, -3.0));
    let parts = [
        sign("fine", 0.0, 3.0),
        sign("back", 0.0, 2.5).turned(Quat::from_rotation_y(3.0)),
        sign("aside", 9.0, 2.0),
        sign("one", 0.0, 2.0),
        sign("two", 0.2, 2.1),
        sign("hidden", 0.0, 1.0),
        Part::block(BlockState::STONE).at(Vec3::new(0.0, 0.5, -2.9)),
        Part::item(icon("apple")).at(Vec3::new(-2.0, 1.0, -3.0)),
    ];
    parts.into_iter().enumerate().for_each(|(index, part)| scene.set(index, part));
    server.tick();

    let faults = [
        r#""back" faces away"#,
        r#"Text "aside" is out of view"#,
        r#""two" overlaps "one""#,
        r#""hidden" is behind something"#,
    ];
    assert_eq!(server.picture(alex).faults(), faults);
}

#[derive(Resource, Default)]
struct Clicks(Vec<(PartId, MouseButton)>);

struct ClickLog;

impl Plugin for ClickLog {
    fn build(&self, app: &mut App) {
        app.init_resource::<Clicks>().add_hook(|world, click: &SceneClick| {
            world.resource_mut::<Clicks>().0.push((click.part, click.button));
        });
    }
}

#[test]
fn a_click_counts_once_and_only_from_a_viewer_within_reach() {
    let mut server = TestServer::new(ClickLog);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    let scene = scene(&mut server, alex, 0.0, Audience::Owner);
    scene.set("near", Part::hitbox(1.0, 1.0).at(Vec3::Z * 2.0));
    scene.set("remote", Part::hitbox(1.0, 1.0).at(Vec3::Z * 9.0));
    server.tick();
    let ids: Vec<i32> = server.view(alex).entities.shown.keys().copied().collect();

    server.use_entity(alex, ids[0]);
    server.hit_entity(alex, ids[0]);
    server.use_entity(alex, ids[1]);
    server.use_entity(sam, ids[0]);
    let near = PartId::from("near");
    assert_eq!(
        server.world().resource::<Clicks>().0,
        [(near, MouseButton::Right), (near, MouseButton::Left)]
    );
}

fn near(radius: f64) -> Audience {
    Audience::Near { radius, cast: Vec::new() }
}
