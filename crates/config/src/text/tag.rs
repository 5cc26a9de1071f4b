//! Recognises one MiniMessage tag.

use super::styled::Decoration;
use crate::yaml::parse_number;
use crate::{Rgb, Theme};

const RAINBOW: [u32; 7] = [0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff, 0xff0000];
const CLICK_ACTIONS: [&str; 5] =
    ["open_url", "run_command", "suggest_command", "copy_to_clipboard", "change_page"];

pub(super) enum Tag {
    Color(Rgb),
    Gradient(Gradient),
    Decoration(Decoration, bool),
    Click(&'static str, String),
    Hover(String),
    Close(Family),
    Reset,
    LineBreak,
}

/// What a closing tag ends: `</color>` closes `<red>`, and `</b>` closes `<bold>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Color,
    Gradient,
    Decoration(Decoration),
    Click,
    Hover,
}

#[derive(Clone, Debug)]
pub(super) struct Gradient {
    stops: Vec<Rgb>,
    /// How far the colours are rotated, as a share of the text.
    phase: f32,
    /// A rainbow ends just short of the colour it began with.
    cyclic: bool,
}

impl Gradient {
    pub(super) fn color(&self, index: usize, length: usize) -> Option<Rgb> {
        let steps = if self.cyclic { length } else { length.saturating_sub(1) };
        let position = index as f32 / steps.max(1) as f32 + self.phase;
        Rgb::along(&self.stops, if self.phase == 0.0 { position } else { position.rem_euclid(1.0) })
    }
}

/// Reads the tag that `text` starts with, and gives the rest. An unknown tag is `None`, and so stays text.
pub(super) fn scan<'a>(text: &'a str, theme: &Theme) -> Option<(Tag, &'a str)> {
    let (parts, rest) = split(text.strip_prefix('<')?)?;
    let (name, arguments) = parts.split_first()?;
    let name = name.to_lowercase();
    let tag = match name.strip_prefix('/') {
        Some(closed) => Tag::Close(family(closed.trim_start_matches('!'), theme)?),
        None => opening(&name, arguments, theme)?,
    };
    Some((tag, rest))
}

/// Splits at colons up to the closing `>`. A part in quotes may hold both.
fn split(text: &str) -> Option<(Vec<String>, &str)> {
    let (mut parts, mut part) = (Vec::new(), String::new());
    let mut quote = None;
    let mut chars = text.chars();
    loop {
        match (chars.next()?, quote) {
            ('\\', Some(open)) if chars.as_str().starts_with(open) => part.extend(chars.next()),
            (c, Some(open)) if c == open => quote = None,
            (c @ ('\'' | '"'), None) if part.is_empty() && !parts.is_empty() => quote = Some(c),
            (':', None) => parts.push(std::mem::take(&mut part)),
            ('<' | '\n', None) => return None,
            ('>', None) => {
                parts.push(part);
                return Some((parts, chars.as_str()));
            }
            (c, _) => part.push(c),
        }
    }
}

fn family(name: &str, theme: &Theme) -> Option<Family> {
    Some(match name {
        "color" | "colour" | "c" => Family::Color,
        "gradient" | "rainbow" => Family::Gradient,
        "click" => Family::Click,
        "hover" => Family::Hover,
        "bold" | "b" => Family::Decoration(Decoration::Bold),
        "italic" | "i" | "em" => Family::Decoration(Decoration::Italic),
        "underlined" | "u" => Family::Decoration(Decoration::Underlined),
        "strikethrough" | "st" => Family::Decoration(Decoration::Strikethrough),
        "obfuscated" | "obf" => Family::Decoration(Decoration::Obfuscated),
        _ => Rgb::from_tag(name, theme).map(|_| Family::Color)?,
    })
}

fn opening(name: &str, arguments: &[String], theme: &Theme) -> Option<Tag> {
    let (name, on) = name.strip_prefix('!').map_or((name, true), |name| (name, false));
    Some(match (name, arguments) {
        ("reset", []) => Tag::Reset,
        ("nl" | "newline" | "br", []) => Tag::LineBreak,
        ("rainbow", _) => Tag::Gradient(rainbow(arguments.first().map_or("", String::as_str))),
        ("gradient", _) => Tag::Gradient(gradient(arguments, theme)?),
        ("color" | "colour" | "c", [color]) => Tag::Color(Rgb::parse(color, theme)?),
        // An address holds colons of its own, and owners rarely quote it.
        ("click", [action, value @ ..]) => Tag::Click(
            CLICK_ACTIONS.into_iter().find(|known| known.eq_ignore_ascii_case(action))?,
            value.join(":"),
        ),
        ("hover", [action, text @ ..]) if action.eq_ignore_ascii_case("show_text") => {
            Tag::Hover(text.join(":"))
        }
        _ => match family(name, theme)? {
            Family::Decoration(decoration) => Tag::Decoration(decoration, on && arguments != ["false"]),
            _ => Tag::Color(Rgb::from_tag(name, theme)?),
        },
    })
}

fn gradient(arguments: &[String], theme: &Theme) -> Option<Gradient> {
    let phase = arguments.last().and_then(|last| parse_number(last)).filter(|phase| phase.abs() <= 1.0);
    let colors = &arguments[..arguments.len() - usize::from(phase.is_some())];
    let mut stops = colors.iter().map(|color| Rgb::parse(color, theme)).collect::<Option<Vec<_>>>()?;
    if stops.is_empty() {
        stops = vec![Rgb(255, 255, 255), Rgb(0, 0, 0)];
    }
    Some(Gradient { stops, phase: phase.unwrap_or(0.0) as f32, cyclic: false })
}

/// The option is `!` to run backwards, then a phase in tenths.
fn rainbow(option: &str) -> Gradient {
    let mut stops = RAINBOW.map(Rgb::from_u32).to_vec();
    if option.starts_with('!') {
        stops.reverse();
    }
    let tenths = option.trim_start_matches('!').parse::<i16>().unwrap_or(0);
    Gradient { stops, phase: f32::from(tenths) / 10.0, cyclic: true }
}
