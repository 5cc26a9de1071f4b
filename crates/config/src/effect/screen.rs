//! Text on the screen: titles, action bars and boss bars.

use crate::{Node, Template};

const SECOND: f64 = 1.0;
const DEFAULT_STAY: u32 = 60;
const DEFAULT_FADE_OUT: u32 = 20;

/// Large text in the middle of the screen.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Title {
    /// The large line.
    pub text: Template,
    /// The smaller line below it.
    pub subtitle: Template,
    /// Ticks to appear.
    pub fade_in: u32,
    /// Ticks to stay, or `None` until it is stopped.
    pub stay: Option<u32>,
    /// Ticks to disappear.
    pub fade_out: u32,
}

/// Text above the hotbar.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ActionBar {
    /// What it says.
    pub text: Template,
    /// Ticks to stay, or `None` until it is stopped.
    pub duration: Option<u32>,
}

/// A bar at the top of the screen.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BossBar {
    /// The text above the bar.
    pub text: Template,
    /// The colour of the bar.
    pub color: BarColor,
    /// How the bar is divided.
    pub overlay: BarOverlay,
    /// How full the bar is, from 0 to 1.
    pub progress: f32,
    /// Ticks to stay, or `None` until it is stopped.
    pub duration: Option<u32>,
}

/// The colours a boss bar can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BarColor {
    /// Pink.
    Pink,
    /// Blue.
    Blue,
    /// Red.
    Red,
    /// Green.
    Green,
    /// Yellow.
    Yellow,
    /// Purple.
    #[default]
    Purple,
    /// White.
    White,
}

/// How a boss bar is divided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BarOverlay {
    /// In one piece.
    #[default]
    Progress,
    /// In 6 parts.
    Notched6,
    /// In 10 parts.
    Notched10,
    /// In 12 parts.
    Notched12,
    /// In 20 parts.
    Notched20,
}

const COLORS: [(&str, BarColor); 7] = [
    ("pink", BarColor::Pink),
    ("blue", BarColor::Blue),
    ("red", BarColor::Red),
    ("green", BarColor::Green),
    ("yellow", BarColor::Yellow),
    ("purple", BarColor::Purple),
    ("white", BarColor::White),
];

const OVERLAYS: [(&str, BarOverlay); 5] = [
    ("progress", BarOverlay::Progress),
    ("notched_6", BarOverlay::Notched6),
    ("notched_10", BarOverlay::Notched10),
    ("notched_12", BarOverlay::Notched12),
    ("notched_20", BarOverlay::Notched20),
];

impl BarColor {
    /// Reads a name such as `purple`.
    pub fn read(node: &Node) -> Option<Self> {
        node.choice(&COLORS)
    }
}

impl BarOverlay {
    /// Reads a name such as `notched_10`.
    pub fn read(node: &Node) -> Option<Self> {
        node.choice(&OVERLAYS)
    }
}

impl Title {
    pub(super) fn read(node: &Node) -> Option<Self> {
        let part = Part(node);
        let title = Self {
            text: part.text(),
            subtitle: part.get("subtitle").and_then(|it| it.template()).unwrap_or_default(),
            fade_in: part.ticks("fade-in").unwrap_or(0),
            stay: part.stay("stay"),
            fade_out: part.ticks("fade-out").unwrap_or(DEFAULT_FADE_OUT),
        };
        (!title.text.is_empty() || !title.subtitle.is_empty()).then_some(title)
    }
}

impl ActionBar {
    pub(super) fn read(node: &Node) -> Option<Self> {
        let part = Part(node);
        Some(Self { text: part.text(), duration: part.stay("duration") }).filter(|bar| !bar.text.is_empty())
    }
}

impl BossBar {
    pub(super) fn read(node: &Node) -> Option<Self> {
        let part = Part(node);
        if let Some(count_up) = part.get("count-up").filter(|it| it.seconds() != Some(0.0)) {
            count_up.skip("is not supported");
        }
        let color = part.get("colour").zip(part.get("color")).map(|(british, american)| british.or(american));
        let bar = Self {
            text: part.text(),
            color: color.and_then(|it| BarColor::read(&it)).unwrap_or_default(),
            overlay: part.get("overlay").and_then(|it| BarOverlay::read(&it)).unwrap_or_default(),
            progress: part.get("progress").and_then(|it| it.float_clamped(0.0..=1.0)).unwrap_or(1.0),
            duration: part.stay("duration"),
        };
        (!bar.text.is_empty()).then_some(bar)
    }
}

fn is_word(node: &Node, word: &str) -> bool {
    node.text().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
}

/// One part of an effect block: its keys, or just its text.
struct Part<'a>(&'a Node<'a>);

impl<'a> Part<'a> {
    fn get(&self, key: &str) -> Option<Node<'a>> {
        self.0.is_map().then(|| self.0.get(key))
    }

    fn text(&self) -> Template {
        // Exylia writes this key into every block. It formats countdowns, which no effect here has.
        if let Some(style) = self.get("time-style").filter(|it| !is_word(it, "auto")) {
            style.skip("is not supported");
        }
        self.get("text").as_ref().unwrap_or(self.0).template().unwrap_or_default()
    }

    fn ticks(&self, key: &str) -> Option<u32> {
        self.get(key)?.ticks(SECOND)
    }

    fn stay(&self, key: &str) -> Option<u32> {
        Some(self.ticks(key).unwrap_or(DEFAULT_STAY)).filter(|&ticks| ticks > 0)
    }
}
