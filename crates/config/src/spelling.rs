//! Matches names as people type them, and guesses what a misspelt one meant.

/// Nobody mistypes a name this long, and comparing costs the square of the length.
const WORD_BYTES_MAX: usize = 80;

/// Gives `; did you mean "x"?` for the known name nearest to `word`, or nothing when none is near.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, known).map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default()
}

/// The known name that `word` is most likely a slip for, if any is near.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > WORD_BYTES_MAX {
        return None;
    }
    let word = fold(word);
    let slips_max = word.len().div_ceil(3).min(4);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(word.len()) <= slips_max)
        .map(|name| (strsim::osa_distance(&word, &fold(name)), name))
        .filter(|&(slips, _)| slips <= slips_max && slips < word.len())
        .min()
        .map(|(_, name)| name)
}

/// Whether `word` is so like `name` that it is hardly meant as another name. This is stricter than
/// [`closest`], for where a wrong guess would refuse a good file.
pub fn is_near_miss(word: &str, name: &str) -> bool {
    let (word, name) = (fold(word), fold(name));
    let is_opposite = word.strip_prefix("un") == Some(&name) || name.strip_prefix("un") == Some(&word);
    let letters = word.chars().count().max(name.chars().count());
    !is_opposite && letters <= WORD_BYTES_MAX && strsim::osa_distance(&word, &name) <= letters / 3
}

/// The form in which keys and names are compared: lower case, with `_` for `-` and space.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Like [`fold`], and without the `minecraft:` namespace.
pub(crate) fn fold_id(name: &str) -> String {
    let name = fold(name);
    name.strip_prefix("minecraft:").map(str::to_owned).unwrap_or(name)
}

/// Finds `name` in a table, however either side spells it.
pub(crate) fn look_up<T: Copy>(name: &str, table: &[(&str, T)]) -> Option<T> {
    let name = fold_id(name);
    table.iter().find(|(key, _)| fold_id(key) == name).map(|&(_, value)| value)
}

/// Quotes a value for a one-line message, shortened when it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}", format!("{}...", &text[..end])),
        None => format!("{text:?}"),
    }
}
