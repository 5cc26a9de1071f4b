//! What the ending of a word says about it. Words are in lower case.

use super::Class::{self, Either, Noun, Paired};
use super::Gender::{Feminine, Masculine};

/// The first row with a matching ending counts.
const CLASSES: [(&[&str], Class); 7] = [
    (&["erior", "color", "iendo", "yendo"], Either),
    (&["ista", "ísta", "icida", "ícola", "crata", "ópata", "nauta", "iatra"], Either),
    (&["ción", "sión", "xión", "gión", "nión", "dad", "tad", "tud", "umbre", "triz"], Noun(Feminine)),
    (&["sis", "itis", "ez", "cie", "rie", "ancia", "encia", "eza"], Noun(Feminine)),
    (&["aje", "ismo", "miento", "grama", "á", "é"], Noun(Masculine)),
    (&["o", "or", "ón", "án", "ín", "és", "ete", "ote", "on", "an"], Paired(Masculine)),
    (&["a"], Paired(Feminine)),
];

const TO_FEMININE: [(&str, &str); 6] =
    [("o", "a"), ("e", "a"), ("ón", "ona"), ("án", "ana"), ("ín", "ina"), ("és", "esa")];

/// `-ana`, `-ina` and the other `-ora` are mostly the feminines of words in `-o`.
const TO_MASCULINE: [(&str, &str); 6] =
    [("iesa", "ieso"), ("ona", "ón"), ("esa", "és"), ("dora", "dor"), ("tora", "tor"), ("sora", "sor")];

/// A plural keeps the stress of its singular, so the accent comes and goes.
const STRESSED: [(&str, &str); 4] = [("ón", "ones"), ("án", "anes"), ("ín", "ines"), ("és", "eses")];

const ACCENTED: [char; 5] = ['á', 'é', 'í', 'ó', 'ú'];

/// A verb and its object make one word, which ends like a plural: `el cazarrecompensas`.
const VERBS: [&str; 14] = [
    "rompe", "guarda", "mata", "caza", "corta", "saca", "abre", "porta", "espanta", "salva", "trota",
    "lanza", "quita", "casca",
];

pub(super) fn class(word: &str) -> Class {
    let matches = |ending: &&str| word.len() > ending.len() && ends_with(word, ending);
    CLASSES.iter().find(|(endings, _)| endings.iter().any(matches)).map_or(Either, |&(_, class)| class)
}

pub(super) fn feminine(word: &str) -> String {
    swap(word, TO_FEMININE).unwrap_or_else(|| format!("{word}a"))
}

pub(super) fn masculine(word: &str) -> String {
    // With an accent elsewhere the ending is not the stressed one that the rules mean: `monótona`.
    let ruled = swap(word, TO_MASCULINE).filter(|_| !word.contains(ACCENTED));
    ruled.or_else(|| swap(word, [("a", "o")])).unwrap_or_else(|| word.to_owned())
}

/// Nothing unless the word looks like a plural. `is_listed` tells `torres` from `flores`.
pub(super) fn singular(word: &str, is_listed: impl Fn(&str) -> bool) -> Option<String> {
    let short = word.strip_suffix('s').filter(|short| short.ends_with(['a', 'e', 'o']) && short.len() > 2)?;
    if is_compound(word) {
        return None;
    }
    let Some(stem) = short.strip_suffix('e').filter(|_| !is_listed(short)) else {
        return Some(short.to_owned());
    };
    if is_listed(stem) {
        return Some(stem.to_owned());
    }
    let mut last = stem.chars().rev();
    let is_closed = matches!(
        (last.next(), last.next()),
        (Some('í' | 'ú'), _)
            | (Some('l' | 'r' | 'n' | 'd' | 's' | 'c' | 'y'), Some('a' | 'e' | 'i' | 'o' | 'u'))
    );
    let ruled = swap(word, STRESSED.map(|(one, many)| (many, one))).or_else(|| swap(word, [("ces", "z")]));
    Some(if is_closed { ruled.unwrap_or_else(|| stem.to_owned()) } else { short.to_owned() })
}

pub(super) fn plural(word: &str) -> String {
    let ending = if word.ends_with(['a', 'e', 'o']) { "s" } else { "es" };
    swap(word, STRESSED).or_else(|| swap(word, [("z", "ces")])).unwrap_or_else(|| [word, ending].concat())
}

fn is_compound(word: &str) -> bool {
    let mut objects = VERBS.iter().filter_map(|verb| word.strip_prefix(verb));
    objects.any(|object| {
        object.len() > 4 && !["dor", "dur", "miento", "nte"].iter().any(|it| object.starts_with(it))
    })
}

fn swap<const N: usize>(word: &str, endings: [(&str, &str); N]) -> Option<String> {
    let (old, new) = endings.into_iter().find(|(old, _)| ends_with(word, old))?;
    Some([&word[..word.len() - old.len()], new].concat())
}

/// Most endings differ in their last byte, which is much cheaper to compare than a slice.
fn ends_with(word: &str, ending: &str) -> bool {
    word.as_bytes().last() == ending.as_bytes().last() && word.ends_with(ending)
}
