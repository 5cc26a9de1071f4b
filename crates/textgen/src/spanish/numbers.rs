//! Numbers in words.

use crate::roll::is_whole;

const NUMBER_MAX: usize = 999_999_999;

#[rustfmt::skip]
const BELOW_THIRTY: [&str; 30] = [
    "cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve",
    "diez", "once", "doce", "trece", "catorce", "quince", "dieciséis", "diecisiete", "dieciocho", "diecinueve",
    "veinte", "veintiuno", "veintidós", "veintitrés", "veinticuatro",
    "veinticinco", "veintiséis", "veintisiete", "veintiocho", "veintinueve",
];
const TENS: [&str; 7] = ["treinta", "cuarenta", "cincuenta", "sesenta", "setenta", "ochenta", "noventa"];
#[rustfmt::skip]
const HUNDREDS: [&str; 9] = [
    "ciento", "doscientos", "trescientos", "cuatrocientos", "quinientos",
    "seiscientos", "setecientos", "ochocientos", "novecientos",
];

/// The number words that are the same in both genders.
pub(super) fn invariable() -> impl Iterator<Item = &'static str> {
    BELOW_THIRTY.into_iter().chain(TENS).filter(|word| !word.ends_with("uno"))
}

/// What is no whole number is `cero`, and one that is too large keeps its digits. With `short`, a final one
/// is `un`.
pub(crate) fn number_in_words(text: &str, short: bool) -> String {
    let (sign, digits) =
        text.trim().strip_prefix('-').map_or((None, text.trim()), |rest| (Some("menos"), rest));
    let number = match digits.parse() {
        _ if !is_whole(digits) => return "cero".to_owned(),
        Ok(0) => return "cero".to_owned(),
        Ok(number @ ..=NUMBER_MAX) => number,
        _ => return text.to_owned(),
    };
    let mut words = Vec::from_iter(sign);
    let (millions, thousands) = (number / 1_000_000, number / 1000 % 1000);
    if millions > 0 {
        push_below_thousand(&mut words, millions, true);
        words.push(if millions == 1 { "millón" } else { "millones" });
    }
    if thousands > 1 {
        push_below_thousand(&mut words, thousands, true);
    }
    if thousands > 0 {
        words.push("mil");
    }
    push_below_thousand(&mut words, number % 1000, short);
    words.join(" ")
}

fn push_below_thousand(words: &mut Vec<&str>, number: usize, short: bool) {
    match number {
        0..100 => {}
        100 => words.push("cien"),
        _ => words.push(HUNDREDS[number / 100 - 1]),
    }
    let mut rest = number % 100;
    if rest >= 30 {
        words.push(TENS[rest / 10 - 3]);
        rest %= 10;
        words.extend((rest > 0).then_some("y"));
    }
    match rest {
        0 => {}
        1 if short => words.push("un"),
        21 if short => words.push("veintiún"),
        _ => words.push(BELOW_THIRTY[rest]),
    }
}
