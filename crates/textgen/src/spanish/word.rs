//! One word: its class and number, and its form in the other gender.

use std::borrow::Cow;

use super::lexicon::{self, Listing};
use super::{Class, Gender, endings};
use crate::casing::push_capitalised;

pub(super) struct Word<'a> {
    pub(super) written: &'a str,
    /// In lower case.
    pub(super) singular: Cow<'a, str>,
    pub(super) is_plural: bool,
    pub(super) class: Class,
    listing: Option<&'static Listing>,
}

impl<'a> Word<'a> {
    pub(super) fn read(written: &'a str) -> Self {
        let mut singular = if written.contains(char::is_uppercase) {
            written.to_lowercase().into()
        } else {
            Cow::from(written)
        };
        let (mut listing, mut is_plural) = (lexicon::look_up(&singular), false);
        if listing.is_none()
            && let Some(one) = endings::singular(&singular, |word| lexicon::look_up(word).is_some())
        {
            // `sobres` and `colores` are nouns.
            listing = lexicon::look_up(&one).filter(|listing| listing.class != Class::Link);
            (singular, is_plural) = (one.into(), true);
        }
        let class = listing.map_or_else(|| endings::class(&singular), |listing| listing.class);
        Self { written, singular, is_plural, class, listing }
    }

    pub(super) fn gender(&self) -> Option<Gender> {
        match self.class {
            Class::Paired(gender) | Class::Noun(gender) => Some(gender),
            Class::Colour => Some(Gender::Feminine),
            Class::Either | Class::Link => None,
        }
    }

    pub(super) fn starts_with_stressed_a(&self) -> bool {
        self.listing.is_some_and(|listing| listing.stressed_a)
    }

    /// Writes the word in `gender`, in the letter case that it has.
    pub(super) fn push_as(&self, onto: &mut String, gender: Gender, before_noun: bool) {
        if !matches!(self.class, Class::Paired(own) if own != gender) {
            return onto.push_str(self.written);
        }
        let mut other = match (self.listing.and_then(|listing| listing.partner.as_deref()), gender) {
            (Some(partner), _) => partner.to_owned(),
            (None, Gender::Feminine) => endings::feminine(&self.singular),
            (None, Gender::Masculine) => endings::masculine(&self.singular),
        };
        if self.is_plural {
            other = match &*other {
                "un" | "este" | "ese" | "aquel" => endings::plural(&endings::masculine(&self.singular)),
                _ => endings::plural(&other),
            };
        } else if before_noun && let Some((_, short)) = lexicon::SHORTENED.iter().find(|it| it.0 == other) {
            other = (*short).to_owned();
        }

        if !self.written.contains(char::is_lowercase) {
            onto.push_str(&other.to_uppercase());
        } else if self.written.starts_with(char::is_uppercase) {
            push_capitalised(onto, &other);
        } else {
            onto.push_str(&other);
        }
    }
}
