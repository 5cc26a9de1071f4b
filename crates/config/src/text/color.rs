//! Colours, and the ways to write one.

use std::fmt;

use crate::spelling::fold;
use crate::{Node, Theme, suggest};

/// A colour as red, green and blue. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// The game's text colours, in the order of their codes `0` to `f`.
const CODED: [(&str, u32); 16] = [
    ("black", 0x000000),
    ("dark_blue", 0x0000aa),
    ("dark_green", 0x00aa00),
    ("dark_aqua", 0x00aaaa),
    ("dark_red", 0xaa0000),
    ("dark_purple", 0xaa00aa),
    ("gold", 0xffaa00),
    ("gray", 0xaaaaaa),
    ("dark_gray", 0x555555),
    ("blue", 0x5555ff),
    ("green", 0x55ff55),
    ("aqua", 0x55ffff),
    ("red", 0xff5555),
    ("light_purple", 0xff55ff),
    ("yellow", 0xffff55),
    ("white", 0xffffff),
];

/// Names that owners know from dyes and fireworks. They are colours, but not tags.
const DYES: [(&str, u32); 14] = [
    ("orange", 0xffa500),
    ("purple", 0x800080),
    ("lime", 0x00ff00),
    ("pink", 0xf38baa),
    ("cyan", 0x169c9c),
    ("magenta", 0xc74ebd),
    ("fuchsia", 0xff00ff),
    ("brown", 0x835432),
    ("light_blue", 0x3ab3da),
    ("silver", 0xc0c0c0),
    ("maroon", 0x800000),
    ("navy", 0x000080),
    ("olive", 0x808000),
    ("teal", 0x008080),
];

impl Rgb {
    pub(crate) const fn from_u32(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(red, green, blue)
    }

    /// The number, from 0 to 15, of the game's text colour that looks most like it.
    pub fn nearest_code(self) -> u8 {
        // By distance most pale colours would be grey, so the hue decides, and then the brightness.
        let [red, green, blue] = [self.0, self.1, self.2].map(i32::from);
        let brightest = red.max(green).max(blue);
        let range = brightest - red.min(green).min(blue);
        if range * 4 <= brightest {
            return [0x0, 0x8, 0x7, 0xf][(brightest as usize + 42) / 85];
        }
        let degrees = match brightest {
            _ if brightest == red => 60 * (green - blue) / range,
            _ if brightest == green => 120 + 60 * (blue - red) / range,
            _ => 240 + 60 * (red - green) / range,
        };
        let (dark, bright) = match degrees.rem_euclid(360) {
            20..53 => (0x6, 0x6),
            53..80 => (0x6, 0xe),
            80..165 => (0x2, 0xa),
            165..205 => (0x3, 0xb),
            205..258 => (0x1, 0x9),
            258..345 => (0x5, 0xd),
            _ => (0x4, 0xc),
        };
        if brightest < 0xd0 { dark } else { bright }
    }

    /// Six hex digits, with nothing around them.
    pub(super) fn from_hex(digits: &str) -> Option<Self> {
        let is_hex = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Self::from_u32)
    }

    pub(super) fn from_code(code: char) -> Option<Self> {
        code.to_digit(16).map(|index| Self::from_u32(CODED[index as usize].1))
    }

    /// What may stand in a tag: `#rrggbb`, a text colour's name or a `{token}`.
    pub(super) fn from_tag(name: &str, theme: &Theme) -> Option<Self> {
        if let Some(digits) = name.strip_prefix('#') {
            return Self::from_hex(digits);
        }
        match name.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
            Some(token) => theme.color(token),
            None => named(name, &CODED),
        }
    }

    /// Any way to write one colour.
    pub fn parse(text: &str, theme: &Theme) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_prefix('<').and_then(|tag| tag.strip_suffix('>')).unwrap_or(text);
        let text = text.strip_prefix("color:").unwrap_or(text);
        if let Some((color, "")) = text.strip_prefix(['&', '§']).and_then(Self::scan_code) {
            return Some(color);
        }
        Self::from_tag(text, theme)
            .or_else(|| theme.color(text))
            .or_else(|| named(text, &DYES))
            .or_else(|| Self::from_hex(text.strip_prefix("0x").unwrap_or(text)))
            .or_else(|| Self::from_triple(text))
    }

    /// Reads the colour after a `&`: `a`, `#rrggbb` or `x&r&r&g&g&b&b`. Gives the rest too.
    pub(super) fn scan_code(text: &str) -> Option<(Self, &str)> {
        let mut chars = text.chars();
        let color = match chars.next()? {
            '#' => Self::from_hex(&chars.by_ref().take(6).collect::<String>()),
            'x' | 'X' => {
                let digits = (0..6).map(|_| chars.next().filter(|c| "&§".contains(*c)).and(chars.next()));
                Self::from_hex(&digits.collect::<Option<String>>()?)
            }
            code => Self::from_code(code),
        };
        Some((color?, chars.as_str()))
    }

    fn from_triple(text: &str) -> Option<Self> {
        let parts: Option<Vec<u8>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
        let [red, green, blue] = parts?.try_into().ok()?;
        Some(Self(red, green, blue))
    }

    /// The colour at `position`, from 0 to 1, along evenly spaced stops.
    pub(super) fn along(stops: &[Self], position: f32) -> Option<Self> {
        let scaled = position.clamp(0.0, 1.0) * stops.len().checked_sub(1)? as f32;
        let (from, to) = (stops.get(scaled.floor() as usize)?, stops.get(scaled.ceil() as usize)?);
        let mix =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * scaled.fract()).round() as u8;
        Some(Self(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2)))
    }
}

fn named(name: &str, table: &[(&str, u32)]) -> Option<Rgb> {
    let name = fold(name).replace("grey", "gray");
    table.iter().find(|(known, _)| *known == name).map(|&(_, rgb)| Rgb::from_u32(rgb))
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

impl Node<'_> {
    /// A colour, written as `{token}`, `#rrggbb`, `&a`, a name or a `<tag>`.
    pub fn color(&self) -> Option<Rgb> {
        let expected = "a colour such as \"#ff9500\", \"{primary}\" or gold";
        let (text, theme) = (self.scalar(expected)?, &self.context().theme);
        let color = Rgb::parse(text, theme);
        if color.is_none() {
            let names = CODED.iter().chain(&DYES).map(|&(name, _)| name).chain(theme.tokens());
            self.mismatch(expected, &suggest(text.trim_matches(['{', '}', '<', '>']), names));
        }
        color
    }
}
