//! Something that exists once for each language.

/// One `T` for each folder under `messages/`.
#[derive(Clone, Debug)]
pub struct ByLanguage<T> {
    entries: Vec<(String, T)>,
    /// The server's own language.
    fallback: String,
}

impl<T> Default for ByLanguage<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), fallback: String::new() }
    }
}

impl<T> ByLanguage<T> {
    /// A language is named like `es` or `pt-BR`. `fallback` is for the readers of any that is not listed.
    pub fn new(entries: impl IntoIterator<Item = (String, T)>, fallback: &str) -> Self {
        let as_locale = |language: &str| language.replace('-', "_");
        let entries = entries.into_iter().map(|(language, value)| (as_locale(&language), value));
        Self { entries: entries.collect(), fallback: as_locale(fallback) }
    }

    /// The one for a locale such as `es_mx`, or else for its language, or else for the server's.
    pub fn get(&self, locale: &str) -> Option<&T> {
        let language = locale.split('_').next().unwrap_or_default();
        let named = |name: &str| self.entries.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        [locale, language, &self.fallback].into_iter().find_map(named).map(|(_, value)| value)
    }

    /// The same languages, each with what `change` makes of its value.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> ByLanguage<U> {
        let entries = self.entries.iter().map(|(language, value)| (language.clone(), change(value)));
        ByLanguage { entries: entries.collect(), fallback: self.fallback.clone() }
    }
}
