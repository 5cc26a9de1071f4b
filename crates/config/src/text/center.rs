//! Centres text in the chat window, by the widths of the game's default font.

use super::styled::{Decoration, Span};
use crate::Styled;

const CHAT_PIXELS: usize = 320;

pub(super) fn center(text: &Styled) -> Styled {
    Styled::join_lines(text.lines().into_iter().map(|line| {
        let margin = CHAT_PIXELS.saturating_sub(line.spans.iter().map(span_width).sum()) / 2;
        let mut centered =
            Styled::literal(&" ".repeat(if line.is_empty() { 0 } else { margin / width(' ') }));
        centered.append(line);
        centered
    }))
}

fn span_width(span: &Span) -> usize {
    let bold = usize::from(span.style.decorations.get(Decoration::Bold) == Some(true));
    span.text.chars().map(|letter| width(letter) + bold).sum()
}

/// In pixels, with the gap after the letter.
fn width(letter: char) -> usize {
    match letter {
        '!' | '\'' | ',' | '.' | ':' | ';' | 'i' | '|' => 2,
        '`' | 'l' => 3,
        ' ' | '"' | '(' | ')' | '*' | 'I' | '[' | ']' | 't' | '{' | '}' | 'ɪ' => 4,
        '<' | '>' | 'f' | 'k' => 5,
        '@' | '~' => 7,
        _ => 6,
    }
}
