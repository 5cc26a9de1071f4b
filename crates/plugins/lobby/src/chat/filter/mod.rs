//! The word and link filter. Its work grows with the length of a line, and not with that of its lists.

mod links;
mod words;

use keyfall_config::Node;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use valence::prelude::*;

use self::links::Links;
use self::words::Words;
use super::read_list;

const WORDS_MAX: usize = 5000;
const DOMAINS_MAX: usize = 256;
/// Cyrillic, Greek and small capital letters, and the Latin ones that they pass for.
const LOOKALIKES: [(&str, &str); 3] = [
    ("аеорсухіјѕк", "aeopcyxijsk"),
    ("αειοκνρυχ", "aeiokvpux"),
    ("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnoprstuvwyz"),
];

#[derive(Resource, Default)]
pub(super) struct Filter {
    words: Words,
    links: Option<Links>,
}

impl Filter {
    pub(super) fn read(part: &Node<'_>) -> Self {
        let (mut words, mut links) = (Words::default(), Links::default());
        for node in read_list(&part.get("words"), WORDS_MAX, "filtered words") {
            if let Some(Err(problem)) = node.string().map(|word| words.add(&fold(&word))) {
                node.error(problem);
            }
        }
        for node in read_list(&part.get("allowed-domains"), DOMAINS_MAX, "allowed domains") {
            if let Some(Err(problem)) = node.string().map(|domain| links.allow(&fold(&domain))) {
                node.error(problem);
            }
        }
        Self { words, links: part.get("block-links").bool().unwrap_or(true).then_some(links) }
    }

    /// The key of the message that says why a line is stopped, if it is.
    pub(super) fn objection(&self, line: &str) -> Option<&'static str> {
        let line = fold(line);
        if self.words.are_in(&line) {
            return Some("chat-filtered-word");
        }
        self.links.as_ref().is_some_and(|links| links.are_in(&line)).then_some("chat-filtered-link")
    }
}

/// What two lines share if one only repeats the other.
pub(super) fn gist(line: &str) -> String {
    let line = fold(line);
    let letters = line.replace(|c: char| !c.is_alphanumeric(), "");
    if letters.is_empty() { line } else { letters }
}

/// A text in plain lower-case letters, without accents and without what cannot be seen.
fn fold(text: &str) -> String {
    // In Spanish, ñ is a letter of its own, and often all that tells a harmless word from a rude one.
    let letters = text.nfkd().flat_map(char::to_lowercase).collect::<String>().replace("n\u{303}", "ñ");
    let is_unseen =
        |c| matches!(c, '§' | '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{feff}');
    letters.chars().filter(|&c| !is_combining_mark(c) && !is_unseen(c)).map(latin).collect()
}

fn latin(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let mut pairs = LOOKALIKES.iter().flat_map(|(others, latin)| others.chars().zip(latin.chars()));
    pairs.find(|(other, _)| *other == letter).map_or(letter, |(_, latin)| latin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_stops(filter: &Filter, stopped: &[&str], passed: &[&str]) {
        let wrong = |lines: &[&str], is_stopped: bool| -> Vec<String> {
            let wrong = lines.iter().filter(|line| filter.objection(line).is_some() != is_stopped);
            wrong.map(ToString::to_string).collect()
        };
        assert_eq!((wrong(stopped, true), wrong(passed, false)), (vec![], vec![]));
    }

    fn of_words(list: &[&str]) -> Filter {
        let mut filter = Filter::default();
        list.iter().for_each(|word| filter.words.add(&fold(word)).unwrap());
        filter
    }

    #[test]
    fn a_word_is_found_in_its_disguises() {
        let disguises = [
            "TOAST!",
            "a tóást.",
            "t04$t",
            "toooast",
            "t o a s t",
            "t.o.a.s.t",
            "ｔｏａｓｔ",
            "tоаst",
            "to\u{200b}ast",
            "to§ast",
            "@toast",
            "toast123",
            "my_toast",
            "s!lly",
            "si11y",
            "s1lly!",
            "ᴛᴏᴀꜱᴛ",
        ];
        assert_stops(&of_words(&["Toast", "silly"]), &disguises, &[]);
    }

    #[test]
    fn a_word_is_not_found_in_other_words() {
        let harmless = ["class", "assist", "as", "was so", "455", "good", "he'll", "shell", "año", "", "!!"];
        assert_stops(&of_words(&["ass", "god", "hell", "ano"]), &["asss", "hell", "ano"], &harmless);
    }

    #[test]
    fn stars_and_phrases_widen_an_entry() {
        let filter = of_words(&["grief*", "*hack*", "free  op"]);
        assert_stops(
            &filter,
            &["griefer", "grieffer", "lifehacks", "FREE, op?"],
            &["antigrief", "free option"],
        );
    }

    #[test]
    fn a_link_is_found_unless_its_domain_is_allowed() {
        let mut links = Links::default();
        links.allow("https://www.example.com/").unwrap();
        let stopped = [
            "join play.other.net!",
            "OTHER.COM.",
            "http://other.example",
            "www.other.example",
            "other(dot)com",
            "other [.] gg",
            "other . net",
            "other。com",
            "203.0.113.9:25565",
            "other.example:25565",
            "short.ly/x",
            "example.com.other.org",
            "notexample.com",
            "example.com@other.org",
            "so...other.com",
        ];
        let passed = [
            "https://example.com/store",
            "see shop.example.com.",
            "1.20.1",
            "ok.come here",
            "wait...net gain",
            "3.5/10",
            "config.yml",
            "e.g. this",
            "yes/no",
            "hola.es verdad",
        ];
        assert_stops(&Filter { links: Some(links), ..Filter::default() }, &stopped, &passed);
    }

    #[test]
    fn an_entry_that_could_not_work_is_refused() {
        assert!(
            ["*", "", "?!", "b*d", &"ab".repeat(40)].iter().all(|word| Words::default().add(word).is_err())
        );
        assert!(["com", "a b.com", "discord.gg/ours"].iter().all(|it| Links::default().allow(it).is_err()));
    }
}
