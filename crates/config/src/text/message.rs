//! A chat message, with the effect tag it may open with.

use super::center::center;
use super::clip;
use crate::effect::Unreadable;
use crate::spelling::{fold, quoted};
use crate::{Effect, Firework, Names, Node, Particle, Sound, Styled, Template, Theme, Values, suggest};

const KINDS: [&str; 4] = ["sound", "particle", "firework", "center"];

/// A chat message. It may open with a tag such as `[sound:BLOCK_BELL_USE|0.5|2;center]`.
#[derive(Clone, Debug, Default)]
pub struct Message {
    /// What follows the tag. A blank text is not meant to be sent.
    pub text: Template,
    /// The sounds, particles and firework of the tag.
    pub effect: Effect,
    centered: bool,
}

impl Message {
    /// Parses a message, with `prefix` in place of `%prefix%`. Bad parts of its tag are left out.
    pub fn parse(source: &str, prefix: &str, theme: &Theme, names: &Names) -> Self {
        Self::from_lines(vec![source], prefix, theme, names, &mut drop)
    }

    /// Reads a message or a list of lines, and warns about bad parts of its tag.
    pub fn read(node: &Node, prefix: &str) -> Option<Self> {
        let cx = node.context();
        let mut warn = |problem: Unreadable| node.warn_with(|| problem.explain(&cx.names));
        Some(Self::from_lines(node.lines()?, prefix, &cx.theme, &cx.names, &mut warn))
    }

    /// The text with its values put in, centred if the tag asks for that.
    pub fn render(&self, values: &Values) -> Styled {
        let text = self.text.render(values);
        if self.centered { center(&text) } else { text }
    }

    fn from_lines(
        mut lines: Vec<&str>,
        prefix: &str,
        theme: &Theme,
        names: &Names,
        warn: &mut dyn FnMut(Unreadable),
    ) -> Self {
        let mut message = Self::default();
        if let Some((tag, rest)) = lines.first().and_then(|first| split_tag(clip(first))) {
            lines[0] = rest;
            for part in tag.split(';').filter(|part| !part.trim().is_empty()) {
                message.add_effect(part, theme, names, warn);
            }
        }
        Self { text: Template::parse_lines(&lines, prefix, theme), ..message }
    }

    fn add_effect(&mut self, part: &str, theme: &Theme, names: &Names, warn: &mut dyn FnMut(Unreadable)) {
        let (kind, arguments) = kind_of(part);
        let each = arguments.split(',');
        match kind.as_str() {
            "center" => self.centered = true,
            "sound" => self
                .effect
                .sounds
                .extend(each.filter_map(|it| Sound::parse(it, names).map_err(&mut *warn).ok())),
            "particle" => {
                self.effect
                    .particles
                    .extend(each.filter_map(|it| Particle::parse(it, names).map_err(&mut *warn).ok()));
            }
            "firework" => self.effect.firework = Firework::parse(arguments, theme).map_err(warn).ok(),
            _ => warn(Unreadable::Other(format!(
                "no effect {} in a tag{}",
                quoted(&kind),
                suggest(&kind, KINDS)
            ))),
        }
    }
}

/// Brackets that name no effect, as in `[Crates]`, are part of the text.
fn split_tag(source: &str) -> Option<(&str, &str)> {
    let (tag, rest) = source.strip_prefix('[')?.split_once(']')?;
    let names_effect = |part| match kind_of(part) {
        (kind, "") => kind == "center",
        (kind, _) => KINDS.contains(&kind.as_str()),
    };
    tag.split(';').any(names_effect).then_some((tag, rest))
}

fn kind_of(part: &str) -> (String, &str) {
    let (kind, arguments) = part.split_once(':').unwrap_or((part, ""));
    let kind = match fold(kind).as_str() {
        "centre" | "centered" => "center".to_owned(),
        kind => kind.strip_suffix('s').unwrap_or(kind).to_owned(),
    };
    (kind, arguments)
}
