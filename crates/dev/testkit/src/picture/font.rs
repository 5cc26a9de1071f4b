//! Text as a grid of the game's text pixels. The letters are another font's, at the game's widths.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::view::Span;

pub(super) const LINE_HEIGHT: usize = 10;

/// A text, with each line centred.
pub(super) struct Sheet {
    pub(super) width: usize,
    lines: Vec<Vec<Letter>>,
}

struct Letter {
    rows: [u8; 8],
    advance: usize,
    color: u32,
}

impl Sheet {
    pub(super) fn new(spans: &[Span]) -> Self {
        let mut lines = vec![Vec::new()];
        for (span, letter) in
            spans.iter().flat_map(|span| span.text.chars().map(move |letter| (span, letter)))
        {
            match lines.last_mut().filter(|_| letter != '\n') {
                Some(line) => {
                    let advance = advance(letter) + usize::from(span.bold);
                    line.push(Letter { rows: glyph(letter), advance, color: span.color });
                }
                None => lines.push(Vec::new()),
            }
        }
        Self { width: lines.iter().map(|line| width(line)).max().unwrap_or_default(), lines }
    }

    pub(super) fn height(&self) -> usize {
        self.lines.len() * LINE_HEIGHT
    }

    /// The colour of the letter at a point, counted from the top left.
    pub(super) fn ink(&self, x: f32, y: f32) -> Option<u32> {
        let line = self.lines.get(y as usize / LINE_HEIGHT).filter(|_| y >= 0.0)?;
        let mut x = x - (self.width - width(line)) as f32 / 2.0;
        for letter in line {
            if (0.0..letter.advance as f32).contains(&x) {
                // The font's letters have their own margins, and are stretched to lose them.
                let used = letter.rows.iter().fold(0, |used, row| used | row);
                let (first, last) = (used.trailing_zeros() as f32, 8.0 - used.leading_zeros() as f32);
                let column = first + (last - first) * x / (letter.advance - 1) as f32;
                let row = u32::from(*letter.rows.get(y as usize % LINE_HEIGHT)?);
                return (used != 0 && row >> column as u32 & 1 == 1).then_some(letter.color);
            }
            x -= letter.advance as f32;
        }
        None
    }
}

fn width(line: &[Letter]) -> usize {
    line.iter().map(|letter| letter.advance).sum()
}

fn advance(letter: char) -> usize {
    match letter {
        'i' | '!' | '.' | ',' | ':' | ';' | '\'' | '|' => 2,
        'l' => 3,
        ' ' | 'I' | 't' | '(' | ')' | '[' | ']' => 4,
        'f' | 'k' | '<' | '>' => 5,
        _ => 6,
    }
}

fn glyph(letter: char) -> [u8; 8] {
    match letter {
        '▲' => [0, 0x08, 0x08, 0x1c, 0x1c, 0x3e, 0x7f, 0],
        '▼' => [0, 0x7f, 0x3e, 0x1c, 0x1c, 0x08, 0x08, 0],
        _ => BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter)).unwrap_or([0x7f; 8]),
    }
}
