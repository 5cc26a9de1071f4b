//! Reads the game's JSON text, as an item's name and lore hold it.

use serde_json::Value as Json;

use super::json::DECORATIONS;
use super::styled::Style;
use crate::{Rgb, Styled, Theme};

impl Styled {
    /// The words, colours and decorations of a JSON text. What is not JSON is taken as it stands.
    #[doc(hidden)]
    pub fn from_json(json: &str) -> Self {
        let Ok(component) = serde_json::from_str(json) else { return Self::literal(json) };
        let mut text = Self::default();
        text.push_component(&component, &Style::default());
        text
    }

    fn push_component(&mut self, component: &Json, outer: &Style) {
        match component {
            Json::String(words) => self.push(&words.replace('§', ""), outer.clone()),
            Json::Array(parts) => parts.iter().for_each(|part| self.push_component(part, outer)),
            Json::Object(_) => {
                let color = component["color"].as_str().and_then(|name| Rgb::parse(name, &Theme::default()));
                let mut style = Style { color, ..Style::default() };
                for (name, decoration) in DECORATIONS {
                    // Every name says that it is not in italics, which must not bind the text that it is put into.
                    style.decorations.set(decoration, component[name].as_bool().filter(|is_on| *is_on));
                }
                let style = style.over(outer);
                self.push_component(&component["text"], &style);
                self.push_component(&component["extra"], &style);
            }
            _ => {}
        }
    }
}
