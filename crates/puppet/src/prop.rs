//! Items that a body holds or wears, or that stand beside it.

use std::f32::consts::FRAC_PI_4;

use glam::{Quat, Vec3};
use keyfall_config::{quoted, suggest};

use crate::Transform;
use crate::items::{Form, form};
use crate::notation::{Keyframes, Line, REACH_MAX, fold};
use crate::pose::{AT, PROP, SIZE, SPIN, three};
use crate::skeleton::{ANCHORS, Anchor, Skeleton};
use crate::transform::{offset, rotation};

const SHAPE_DEFAULT: f32 = 0.5;
const SHAPE_MAX: f32 = 8.0;

pub(crate) struct Prop {
    /// None for `AIR`, which only carries other props.
    pub(crate) item: Option<String>,
    name: Option<String>,
    mount: Mount,
    shape: Vec3,
    pub(crate) keys: Keyframes,
}

/// What a prop or a particle is placed from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mount {
    Floor,
    Body(Anchor),
    /// An earlier prop.
    Prop(usize),
}

/// A body and its props at one moment.
pub(crate) struct Scene {
    pub(crate) skeleton: Skeleton,
    props: Vec<Transform>,
}

impl Prop {
    /// A `[PROP]` line.
    pub(crate) fn read(line: &Line<'_>, earlier: &[Self], loop_from: Option<f32>) -> Option<Self> {
        let prop = Self {
            item: None,
            name: line.text("name").map(fold),
            mount: Mount::read(line, earlier),
            shape: line.triple("shape", 0.0..=SHAPE_MAX).unwrap_or([SHAPE_DEFAULT; 3]).into(),
            keys: Keyframes::read(line.text("keys").unwrap_or_default(), &PROP, loop_from, line),
        };
        prop.made_of(line.positional(0).unwrap_or_default(), line)
    }

    /// The `hold`, `offhand` and `hat` of a `[RAGDOLL]` line.
    pub(crate) fn carried(line: &Line<'_>) -> Vec<Self> {
        let held = line.number("hold_size", 0.0..=SHAPE_MAX).unwrap_or(0.7);
        let hat = line.number("hat_size", 0.0..=SHAPE_MAX).unwrap_or(SHAPE_DEFAULT);
        let hat_y = line.number("hat_y", -SHAPE_MAX..=SHAPE_MAX).unwrap_or(0.0);
        let in_fist = format!("0 forward={} turn=90 lean=90", held * 0.4);
        let on_top = format!("0 up={}", (hat / 2.0 + hat_y).min(REACH_MAX));
        [
            ("hold", "hand_r", held, &in_fist),
            ("offhand", "hand_l", held, &in_fist),
            ("hat", "head", hat, &on_top),
        ]
        .into_iter()
        .filter_map(|(key, anchor, size, keys)| {
            let (item, mount) = (line.text(key)?, Mount::named(anchor, &[])?);
            let keys = Keyframes::read(keys, &PROP, None, line);
            Self { item: None, name: None, mount, shape: Vec3::splat(size), keys }.made_of(item, line)
        })
        .collect()
    }

    fn made_of(self, name: &str, line: &Line<'_>) -> Option<Self> {
        let names = &line.context().names;
        let Some(item) = names.item(name) else {
            line.warn(|| format!("no item {}, so no prop shows{}", quoted(name), names.suggest_item(name)));
            return None;
        };
        Some(Self { item: (item != "air").then(|| item.to_owned()), ..self })
    }

    /// Swords and sticks are stood upright, so that every prop is placed the same way.
    fn display(&self, space: Transform) -> Option<Transform> {
        let tilt = if form(self.item.as_ref()?) == Form::Diagonal { FRAC_PI_4 } else { 0.0 };
        Some(space.child(Vec3::ZERO, Quat::from_rotation_z(tilt)).scaled(self.shape).half_turned())
    }
}

impl Mount {
    /// A line's `on`.
    pub(crate) fn read(line: &Line<'_>, props: &[Prop]) -> Self {
        let Some(name) = line.text("on").map(fold) else { return Self::Floor };
        Self::named(&name, props).unwrap_or_else(|| {
            line.warn(|| {
                let known = props.iter().filter_map(|prop| prop.name.as_deref());
                let hint = suggest(&name, known.chain(ANCHORS.map(|(name, _)| name)).chain(["floor"]));
                format!(
                    "{} is no place on the body and no prop above, so the floor is used{hint}",
                    quoted(&name)
                )
            });
            Self::Floor
        })
    }

    fn named(name: &str, props: &[Prop]) -> Option<Self> {
        let prop = props.iter().rposition(|prop| prop.name.as_deref() == Some(name)).map(Self::Prop);
        let anchor = ANCHORS.iter().find(|(known, _)| *known == name).map(|&(_, anchor)| Self::Body(anchor));
        prop.or(anchor).or((name == "floor").then_some(Self::Floor))
    }
}

impl Scene {
    pub(crate) fn new(skeleton: Skeleton, props: &[Prop], floor: Transform, seconds: f32) -> Self {
        let mut scene = Self { skeleton, props: Vec::new() };
        for prop in props {
            let values = prop.keys.at(seconds);
            let mount = scene.space(prop.mount).unwrap_or(floor);
            let mut space = mount.child(offset(three(&values, AT)), rotation(three(&values, SPIN)));
            // Props that carry props multiply their sizes.
            space.scale = (space.scale * values[SIZE]).min(Vec3::splat(SHAPE_MAX));
            scene.props.push(space);
        }
        scene
    }

    /// `None` for the floor.
    pub(crate) fn space(&self, mount: Mount) -> Option<Transform> {
        match mount {
            Mount::Floor => None,
            Mount::Body(anchor) => Some(self.skeleton.anchor(anchor)),
            Mount::Prop(index) => self.props.get(index).copied(),
        }
    }

    /// The transform of each of `props` that has an item.
    pub(crate) fn displays(&self, props: &[Prop]) -> impl Iterator<Item = Transform> {
        props.iter().zip(&self.props).filter_map(|(prop, &space)| prop.display(space))
    }
}
