//! Gender and articles for a whole text: `viejo señor de la guerra` agrees up to its `de`.

use std::iter;

use super::word::Word;
use super::{Class, Gender};

const ARTICLES: [&str; 8] = ["el", "la", "los", "las", "un", "una", "unos", "unas"];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Article {
    Definite,
    Indefinite,
}

impl Article {
    /// The article for `text` with its space, or nothing if it has one. `either` decides when no word does.
    pub(crate) fn before(self, text: &str, either: Gender) -> &'static str {
        let mut words = agreeing(text).map(|(_, word)| word);
        let first = words.next();
        let has = |is: fn(&Word<'_>) -> bool| first.as_ref().is_some_and(is);
        if has(|word| is_article(word.written)) {
            return "";
        }
        let is_plural = has(|word| word.is_plural);
        let gender = if !is_plural && has(|word| word.starts_with_stressed_a()) {
            Some(Gender::Masculine)
        } else {
            let later = || words.filter(|word| word.class != Class::Colour).find_map(|word| word.gender());
            first.as_ref().and_then(Word::gender).or_else(later)
        };
        let forms = match (self, gender.unwrap_or(either)) {
            (Self::Definite, Gender::Masculine) => ["el ", "los "],
            (Self::Definite, Gender::Feminine) => ["la ", "las "],
            (Self::Indefinite, Gender::Masculine) => ["un ", "unos "],
            (Self::Indefinite, Gender::Feminine) => ["una ", "unas "],
        };
        forms[usize::from(is_plural)]
    }
}

/// `text` in `gender`. It stays as it is when its words agree with a noun that has only one.
pub(crate) fn inflect(text: &str, gender: Gender) -> String {
    let mut inflected = String::with_capacity(text.len() + 2);
    let mut done = 0;
    let mut words = agreeing(text).peekable();
    while let Some((start, word)) = words.next() {
        if matches!(word.class, Class::Noun(_)) {
            return text.to_owned();
        }
        inflected.push_str(&text[done..start]);
        done = start + word.written.len();
        let before_noun = words.peek().is_some_and(|(next, word)| {
            &text[done..*next] == " " && !matches!(&*word.singular, "y" | "e" | "o" | "u" | "ni" | "pero")
        });
        word.push_as(&mut inflected, gender, before_noun);
    }
    inflected.push_str(&text[done..]);
    inflected
}

/// The words up to the first preposition or the end of the clause, each with where it starts.
fn agreeing(text: &str) -> impl Iterator<Item = (usize, Word<'_>)> {
    let mut done = 0;
    iter::from_fn(move || {
        let start = done + text[done..].find(char::is_alphabetic)?;
        let is_first = done == 0;
        if !is_first && text[done..start].contains(['.', ':', ';', '(', '!', '?', '\n']) {
            return None;
        }
        // The first half of `anglo-sajón` does not change.
        let rest = &text[start..];
        let written = &rest[..rest.find(|c: char| !c.is_alphabetic() && c != '-').unwrap_or(rest.len())];
        let mut word = Word::read(written.trim_end_matches('-'));
        done = start + word.written.len();
        // These are adjectives too; the next word tells.
        let next = || text[done..].strip_prefix(' ').and_then(|rest| rest.split(' ').next());
        match &*word.singular {
            "bajo" if next().is_some_and(is_article) => word.class = Class::Link,
            "medio" | "poco" | "demasiado" if !word.is_plural && next().is_some() => {
                word.class = Class::Either
            }
            _ => {}
        }
        (word.class != Class::Link).then_some((start, word))
    })
}

fn is_article(word: &str) -> bool {
    ARTICLES.iter().any(|article| article.eq_ignore_ascii_case(word))
}
