//! Text: markup is parsed once into a [`Template`], and [`Values`] are bound to it afterwards, so nothing
//! that a player typed is ever read as markup.

mod center;
mod color;
mod format;
mod from_json;
mod json;
mod markup;
mod message;
mod pattern;
mod placeholder;
mod render;
mod styled;
mod tag;
mod template;
mod theme;
mod values;

pub use color::Rgb;
pub use message::Message;
pub use pattern::Pattern;
pub(crate) use placeholder::Placeholder;
pub use styled::{Run, Styled};
pub use template::Template;
pub use theme::Theme;
pub use values::{Value, Values};

use crate::Node;

/// The longest text, in characters. Files that go over it get an error; other texts are cut.
const TEXT_CHARS_MAX: usize = 8192;
/// The most lines in a list of texts or in an item's lore, which is also the game's limit.
const LINES_MAX: usize = 256;

fn clip(text: &str) -> &str {
    &text[..text.char_indices().nth(TEXT_CHARS_MAX).map_or(text.len(), |(end, _)| end)]
}

impl<'a> Node<'a> {
    /// A text that is parsed later, as it is written. One that is too long for that is an error.
    #[doc(hidden)]
    pub fn line(&self) -> Option<String> {
        self.text().map(str::to_owned)
    }

    /// A scalar that is short enough to be parsed as a text.
    pub(crate) fn text(&self) -> Option<&'a str> {
        let text = self.scalar("text")?;
        if clip(text).len() < text.len() {
            self.error(format!("{} is longer than {TEXT_CHARS_MAX} characters; shorten it", self.subject()));
            return None;
        }
        Some(text)
    }

    /// A text or a list of them. An entry with no value is a blank line.
    #[doc(hidden)]
    pub fn lines(&self) -> Option<Vec<&'a str>> {
        if !self.is_list() {
            return self.text().map(|text| vec![text]);
        }
        let items = self.items();
        if items.len() > LINES_MAX {
            self.error(format!("{} has more than {LINES_MAX} lines; shorten it", self.subject()));
            return None;
        }
        Some(items.iter().map(|item| item.text().unwrap_or_default()).collect())
    }
}
