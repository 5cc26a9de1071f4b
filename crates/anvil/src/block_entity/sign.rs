//! Signs and hanging signs.

use valence_nbt::{Compound, List, Value, compound};

use super::{dye, text};
use crate::chunk::DataVersion;
use crate::nbt::Fields;

pub(super) fn data(sign: &Compound, version: DataVersion) -> Compound {
    let blank = Compound::new();
    let front = match sign.compound("front_text") {
        Some(front) => side(front, version),
        None => only_side(sign, version),
    };
    compound! {
        "front_text" => front,
        "back_text" => side(sign.compound("back_text").unwrap_or(&blank), version),
        "is_waxed" => sign.int("is_waxed") == Some(1),
    }
}

fn side(stored: &Compound, version: DataVersion) -> Compound {
    let messages = stored.elements("messages");
    let lines = [0, 1, 2, 3].map(|line| messages.get(line));
    build_side(lines, stored.string("color"), stored.int("has_glowing_text"), version)
}

/// Before 1.20 a sign had text on its front alone.
fn only_side(sign: &Compound, version: DataVersion) -> Compound {
    let lines = ["Text1", "Text2", "Text3", "Text4"].map(|key| sign.get(key));
    build_side(lines, sign.string("Color"), sign.int("GlowingText"), version)
}

fn build_side(
    lines: [Option<&Value>; 4],
    color: Option<&str>,
    glow: Option<i32>,
    version: DataVersion,
) -> Compound {
    let messages =
        lines.map(|line| line.map_or_else(|| text::BLANK.to_owned(), |line| text::json(line, version)));
    compound! {
        "messages" => List::String(messages.into()),
        "color" => color.filter(|color| dye::number(color).is_some()).unwrap_or("black"),
        "has_glowing_text" => glow == Some(1),
    }
}
