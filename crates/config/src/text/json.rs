//! Writes text as the chat components of Minecraft 1.20.1.

use serde_json::{Value as Json, json};

use super::styled::{Decoration, Span, Style};
use crate::Styled;

/// An NBT string holds 65,535 bytes, in an encoding that takes up to half as many again as UTF-8.
const JSON_BYTES_MAX: usize = 40_000;
/// What is left of a text that is too large: few enough characters to fit even when all are escaped.
const FALLBACK_CHARS: usize = 6000;

const DECORATIONS: [(&str, Decoration); 5] = [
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
        self.serialize(&json!({ "text": "" }))
    }

    /// Like [`to_json`](Self::to_json), for an item's name or lore, which the game would set in italics.
    #[doc(hidden)]
    pub fn to_item_json(&self) -> String {
        self.serialize(&json!({ "text": "", "italic": false }))
    }

    fn serialize(&self, root: &Json) -> String {
        let json = self.component(root.clone()).to_string();
        if json.len() <= JSON_BYTES_MAX {
            return json;
        }
        let cut: String = self.plain().chars().take(FALLBACK_CHARS).collect();
        Self::literal(&cut).component(root.clone()).to_string()
    }

    fn component(&self, mut root: Json) -> Json {
        // A gradient has a span for each letter; they share one copy of their click and hover.
        let same_events =
            |a: &Span, b: &Span| a.style.click == b.style.click && a.style.hover == b.style.hover;
        let mut extra = Vec::new();
        for run in self.spans.chunk_by(same_events) {
            let spans = run.iter().map(span);
            match events(&run[0].style) {
                Some(mut group) => {
                    group["extra"] = spans.collect();
                    extra.push(group);
                }
                None => extra.extend(spans),
            }
        }
        // The client refuses an empty `extra`.
        if !extra.is_empty() {
            root["extra"] = extra.into();
        }
        root
    }
}

fn span(span: &Span) -> Json {
    let mut json = json!({ "text": span.text });
    if let Some(color) = span.style.color {
        json["color"] = color.to_string().into();
    }
    for (name, decoration) in DECORATIONS {
        if let Some(state) = span.style.decorations.get(decoration) {
            json[name] = state.into();
        }
    }
    json
}

fn events(style: &Style) -> Option<Json> {
    let mut json = json!({ "text": "" });
    if let Some((action, value)) = &style.click {
        json["clickEvent"] = json!({ "action": action, "value": **value });
    }
    if let Some(hover) = &style.hover {
        json["hoverEvent"] =
            json!({ "action": "show_text", "contents": hover.component(json!({ "text": "" })) });
    }
    (style.click.is_some() || style.hover.is_some()).then_some(json)
}
