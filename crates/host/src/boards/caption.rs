//! Texts that are rendered only when their values change, and once for all who read the same.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use keyfall_config::{Styled, Value, Values};

use crate::mutex::lock;
use crate::placeholders::{self, Text};
use crate::players::Player;

/// How many forms of a caption are remembered. Past that it starts again, and players keep the ones they have.
const FORMS_MAX: usize = 256;

/// The placeholders of some texts, and the `T` that each set of values has made of them.
pub(super) struct Caption<T> {
    id: u64,
    names: Vec<String>,
    forms: Mutex<HashMap<Reading, Arc<Form<T>>>>,
}

/// All that decides what a caption says.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    locale: String,
    values: Vec<Option<Value>>,
}

/// A caption as some players read it.
pub(super) struct Form<T> {
    caption: u64,
    reading: Reading,
    pub(super) made: T,
}

impl<T> Caption<T> {
    pub(super) fn new<'a>(texts: impl IntoIterator<Item = &'a Text>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let names: BTreeSet<&str> = texts.into_iter().flat_map(Text::names).collect();
        let names = names.into_iter().map(str::to_owned).collect();
        Self { id: NEXT.fetch_add(1, Ordering::Relaxed), names, forms: Mutex::default() }
    }

    /// The form for this reader, or `None` if that is still the one they `have`.
    pub(super) fn newer(
        &self,
        have: Option<&Form<T>>,
        reader: Player<'_>,
        make: impl FnOnce(&Values) -> T,
    ) -> Option<Arc<Form<T>>> {
        let values = self.names.iter().map(|name| placeholders::value(reader, name));
        if let Some(Form { reading, .. }) = have.filter(|form| form.caption == self.id)
            && reading.locale == reader.locale()
            && values.clone().zip(&reading.values).all(|(new, old)| new == *old)
        {
            return None;
        }
        let reading = Reading { locale: reader.locale().to_owned(), values: values.collect() };
        let mut forms = lock(&self.forms);
        if forms.len() >= FORMS_MAX {
            forms.clear();
        }
        let form = forms.entry(reading).or_insert_with_key(|reading| {
            Arc::new(Form { caption: self.id, reading: reading.clone(), made: make(&self.named(reading)) })
        });
        Some(Arc::clone(form))
    }

    fn named(&self, reading: &Reading) -> Values {
        let mut values = Values::new();
        for (name, value) in self.names.iter().zip(&reading.values) {
            if let Some(value) = value {
                values.set(name.clone(), value.clone());
            }
        }
        values
    }
}

/// `None` if a placeholder would be shown as it is written.
pub(super) fn render(text: &Text, locale: &str, values: &Values) -> Option<Styled> {
    let template = text.template(locale);
    template.is_filled_by(values).then(|| template.render(values))
}

/// As [`render`], for a place where the game draws a line break as a box.
pub(super) fn render_line(text: &Text, locale: &str, values: &Values) -> Option<Styled> {
    Some(render(text, locale, values)?.to_lore().into_iter().next().unwrap_or_default())
}
