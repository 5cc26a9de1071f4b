//! Writes text as the JSON components in which items store it, and which Minecraft 1.20.1 is sent.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::styled::{Decoration, Span};
use crate::Styled;

/// An NBT string holds 65,535 bytes, in an encoding that takes up to half as many again as UTF-8.
const JSON_BYTES_MAX: usize = 40_000;
/// What is left of a text that is too large: few enough characters to fit even when all are escaped.
const FALLBACK_CHARS: usize = 6000;

pub(super) const DECORATIONS: [(&str, Decoration); 5] = [
    ("bold", Decoration::Bold),
    ("italic", Decoration::Italic),
    ("underlined", Decoration::Underlined),
    ("strikethrough", Decoration::Strikethrough),
    ("obfuscated", Decoration::Obfuscated),
];

impl Styled {
    /// The text as a JSON chat component.
    ///
    /// A component above 40,000 bytes could disconnect the player, so such a text loses its style and is cut.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        Root { text: self, is_upright: false }.to_json()
    }

    /// Like [`to_json`](Self::to_json), as a tree.
    #[doc(hidden)]
    pub fn to_component(&self) -> serde_json::Value {
        if self.spans.iter().map(|span| span.text.len()).sum::<usize>() > JSON_BYTES_MAX {
            return self.cut().to_component();
        }
        serde_json::to_value(Root { text: self, is_upright: false }).unwrap_or_default()
    }

    /// Like [`to_json`](Self::to_json), for an item's name or lore, which the game would set in italics.
    #[doc(hidden)]
    pub fn to_item_json(&self) -> String {
        Root { text: self, is_upright: true }.to_json()
    }

    fn cut(&self) -> Self {
        Self::literal(&self.plain().chars().take(FALLBACK_CHARS).collect::<String>())
    }
}

/// An empty component that holds a whole text.
struct Root<'a> {
    text: &'a Styled,
    is_upright: bool,
}

impl Root<'_> {
    fn to_json(&self) -> String {
        let json = serde_json::to_string(self).unwrap_or_default();
        if json.len() <= JSON_BYTES_MAX {
            return json;
        }
        serde_json::to_string(&Root { text: &self.text.cut(), ..*self }).unwrap_or_default()
    }
}

impl Serialize for Root<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", "")?;
        if self.is_upright {
            map.serialize_entry("italic", &false)?;
        }
        // The client refuses an empty `extra`.
        if !self.text.is_empty() {
            map.serialize_entry("extra", &Children(&self.text.spans))?;
        }
        map.end()
    }
}

struct Children<'a>(&'a [Span]);

impl Serialize for Children<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A gradient has a span for each letter; they share one copy of their click and hover.
        let share_events = |a: &Span, b: &Span| {
            has_events(a) && a.style.click == b.style.click && a.style.hover == b.style.hover
        };
        serializer.collect_seq(self.0.chunk_by(share_events).map(Child))
    }
}

/// One span without a click or a hover, or several with the same.
struct Child<'a>(&'a [Span]);

impl Serialize for Child<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = &self.0[0];
        if !has_events(first) {
            return first.serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", "")?;
        if let Some((action, value)) = &first.style.click {
            map.serialize_entry("clickEvent", &json!({ "action": action, "value": **value }))?;
        }
        if let Some(text) = &first.style.hover {
            let contents = Root { text, is_upright: false };
            map.serialize_entry("hoverEvent", &json!({ "action": "show_text", "contents": contents }))?;
        }
        map.serialize_entry("extra", self.0)?;
        map.end()
    }
}

fn has_events(span: &Span) -> bool {
    span.style.click.is_some() || span.style.hover.is_some()
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", &self.text)?;
        if let Some(color) = self.style.color {
            map.serialize_entry("color", &format_args!("{color}"))?;
        }
        for (name, decoration) in DECORATIONS {
            if let Some(state) = self.style.decorations.get(decoration) {
                map.serialize_entry(name, &state)?;
            }
        }
        map.end()
    }
}
