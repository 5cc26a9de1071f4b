//! Spanish grammar: gender, articles and numbers.
//!
//! `endings` holds the rules and `lexicon` their exceptions. `word` applies both to one word, and `phrase`
//! decides which words of a text must agree.

mod endings;
mod lexicon;
mod numbers;
mod phrase;
mod word;

pub(crate) use numbers::number_in_words;
pub(crate) use phrase::{Article, inflect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gender {
    Masculine,
    Feminine,
}

/// What is known of a word in the singular.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    /// It has a form for each gender, and this is one: `rojo`, `reina`.
    Paired(Gender),
    /// A noun of one gender, which the words around it agree with: `mapa`, `serpiente`.
    Noun(Gender),
    /// A noun that never changes, since it is also a colour: `la esmeralda`, but `un dragón esmeralda`.
    Colour,
    /// It fits either gender: `valiente`, `pirata`.
    Either,
    /// A preposition or the like. What follows it agrees with something else.
    Link,
}
