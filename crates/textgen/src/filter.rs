//! The filters, by all their names.

use crate::casing;
use crate::spanish::{self, Article, Gender};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Filter {
    Upper,
    Lower,
    Sentence,
    Title,
    Name,
    Inflect(Gender),
    /// With the gender for words that fit either.
    Article(Article, Gender),
    /// With a final one as `un`, as it is before a noun.
    Count,
    Number,
}

const FILTERS: [(&[&str], Filter); 13] = [
    (&["may", "upper"], Filter::Upper),
    (&["min", "lower"], Filter::Lower),
    (&["frase", "ucfirst"], Filter::Sentence),
    (&["titulo", "título", "title"], Filter::Title),
    (&["nombre", "name"], Filter::Name),
    (&["masc", "male"], Filter::Inflect(Gender::Masculine)),
    (&["fem", "female"], Filter::Inflect(Gender::Feminine)),
    (&["+ar.gen", "+ar.genm"], Filter::Article(Article::Definite, Gender::Masculine)),
    (&["+ar.genf"], Filter::Article(Article::Definite, Gender::Feminine)),
    (&["+ar.ind", "+ar.indm"], Filter::Article(Article::Indefinite, Gender::Masculine)),
    (&["+ar.indf"], Filter::Article(Article::Indefinite, Gender::Feminine)),
    (&["num"], Filter::Count),
    (&["num1"], Filter::Number),
];

impl Filter {
    pub(crate) fn named(name: &str) -> Option<Self> {
        FILTERS.iter().find(|(names, _)| names.contains(&name)).map(|&(_, filter)| filter)
    }

    pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
        FILTERS.iter().flat_map(|(names, _)| names.iter().copied())
    }

    /// Rewrites `text` from the byte `start` on.
    pub(crate) fn apply(self, text: &mut String, start: usize) {
        let drawn = &text[start..];
        let filtered = match self {
            Self::Upper => drawn.to_uppercase(),
            Self::Lower => drawn.to_lowercase(),
            Self::Sentence => casing::sentence(drawn),
            Self::Title => casing::title(drawn),
            Self::Name => casing::name(drawn),
            Self::Inflect(gender) => spanish::inflect(drawn, gender),
            Self::Article(article, either) => return text.insert_str(start, article.before(drawn, either)),
            Self::Count => spanish::number_in_words(drawn, true),
            Self::Number => spanish::number_in_words(drawn, false),
        };
        text.truncate(start);
        text.push_str(&filtered);
    }
}
