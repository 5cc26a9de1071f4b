//! Capital letters for sentences, titles and names.

/// The words that a name keeps in lower case, unless they start or end it.
fn is_particle(word: &str) -> bool {
    matches!(word, "de" | "del" | "al" | "el" | "la" | "los" | "las" | "y" | "the" | "of" | "from")
        || matches!(word, "un" | "uno" | "una" | "unos" | "unas")
}

pub(crate) fn sentence(text: &str) -> String {
    let mut sentence = String::with_capacity(text.len());
    push_capitalised(&mut sentence, &text.to_lowercase());
    sentence
}

pub(crate) fn title(text: &str) -> String {
    capitalise_words(text, |_| false)
}

pub(crate) fn name(text: &str) -> String {
    capitalise_words(text, is_particle)
}

fn capitalise_words(text: &str, stays_lower: impl Fn(&str) -> bool) -> String {
    let mut words = String::with_capacity(text.len());
    let mut starts_line = true;
    for spaced in text.to_lowercase().split_inclusive(char::is_whitespace) {
        let word = spaced.trim_end();
        if !starts_line && word.len() < spaced.len() && stays_lower(word) {
            words.push_str(spaced);
        } else {
            push_capitalised(&mut words, spaced);
        }
        starts_line = spaced.ends_with('\n') || starts_line && !word.contains(char::is_alphanumeric);
    }
    words
}

/// Signs such as `¿`, quotes and Markdown's stars do not take the capital from the letter after them.
pub(crate) fn push_capitalised(onto: &mut String, text: &str) {
    let (signs, word) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(text.len()));
    let mut letters = word.chars();
    onto.push_str(signs);
    onto.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    onto.push_str(letters.as_str());
}
