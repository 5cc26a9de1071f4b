//! What an NPC has that a hologram lacks: a figure, and something to do.

use keyfall_config::{Actions, ItemDef, Node, Values, Yaml, suggest};
use keyfall_host::Icon;
use keyfall_host::files::Loader;
use keyfall_host::scene::{Part, Skin};
use valence::math::Quat;
use valence::prelude::*;

/// How near a player must be for an NPC to look at them.
const NOTICE_BLOCKS: f64 = 8.0;
/// A smaller turn is not worth a packet.
const TURN_DEGREES: f32 = 5.0;
const TEXTURE_CHARS_MAX: usize = 4096;
/// The game drops the connection over a longer one.
const SIGNATURE_CHARS_MAX: usize = 1024;

pub(super) struct Npc {
    figure: Option<Part>,
    /// Where it faces while nobody is near.
    rest: Gaze,
    watches: bool,
    pub(super) actions: Actions,
}

/// In degrees.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gaze {
    yaw: f32,
    pitch: f32,
}

impl Npc {
    pub(super) fn read(loader: &Loader<'_>, entry: &Node<'_>) -> Self {
        let holds = entry.get("holds");
        let held =
            holds.exists().then(|| ItemDef::read(&holds).draw(&Values::new(), &loader.context().names));
        let held = held.map_or_else(Icon::empty, |picture| Icon::new(&picture));
        let figure = |skin| Part::mannequin(skin, std::array::from_fn(|_| Icon::empty())).holding(held);
        Self {
            figure: read_skin(&entry.get("skin")).map(figure),
            rest: Gaze { yaw: (entry.get("facing").number().unwrap_or(0.0) % 360.0) as f32, pitch: 0.0 },
            watches: entry.get("watches").bool().unwrap_or(true),
            actions: loader.actions(entry),
        }
    }

    /// Where it looks, for a player who stands `way` from it.
    pub(super) fn gaze(&self, way: DVec3) -> Gaze {
        if !self.watches || way.length_squared() > NOTICE_BLOCKS * NOTICE_BLOCKS {
            return self.rest;
        }
        let round = |radians: f64| (radians.to_degrees() as f32 / TURN_DEGREES).round() * TURN_DEGREES;
        // Straight up or down has no yaw.
        let pitch = round((-way.y).atan2(way.x.hypot(way.z))).clamp(-80.0, 80.0);
        Gaze { yaw: round((-way.x).atan2(way.z)), pitch }
    }

    pub(super) fn figure(&self, feet: DVec3, Gaze { yaw, pitch }: Gaze) -> Option<Part> {
        let turn = Quat::from_rotation_y(-yaw.to_radians()) * Quat::from_rotation_x(pitch.to_radians());
        Some(self.figure.clone()?.anchored(feet).turned(turn))
    }
}

fn read_skin(node: &Node<'_>) -> Option<Skin> {
    if node.is_map() {
        let value = read_base64(node, "value", TEXTURE_CHARS_MAX);
        let signature = read_base64(node, "signature", SIGNATURE_CHARS_MAX);
        return Some(Skin::signed(value?, signature?));
    }
    let name = node.string().map_or_else(|| "steve".to_owned(), |name| name.trim().to_lowercase());
    let skin = Skin::named(&name);
    if skin.is_none() {
        let (known, hint) = (Skin::NAMES.join(", "), suggest(&name, Skin::NAMES));
        node.error(format!(
            "the game has no skin {name:?}; write one of {known}, or a value and a signature{hint}"
        ));
    }
    skin
}

fn read_base64(skin: &Node<'_>, key: &str, chars_max: usize) -> Option<String> {
    let node = skin.get(key);
    // An editor may have folded the long line.
    let text: String = node.string().unwrap_or_default().split_whitespace().collect();
    let is_base64 =
        text.trim_end_matches('=').bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    if !is_base64 || !(1..=chars_max).contains(&text.len()) {
        node.error(format!("a skin needs its {key} from Mojang, in Base64 of up to {chars_max} characters"));
        return None;
    }
    Some(text)
}

/// A player without a signed texture is seen in one of the game's own skins.
pub(super) fn write_skin(skin: &Skin) -> Yaml {
    match (skin.texture(), skin.signature()) {
        (Some(value), Some(signature)) => {
            Yaml::map([("value", value.into()), ("signature", signature.into())])
        }
        _ => skin.default_name().into(),
    }
}
