//! Messages in every language, chosen for a reader only when they are sent.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use keyfall_config::{ByLanguage, Document, Message, Node, Styled, Values, suggest};
use keyfall_core::seeded;

use super::{Folder, Loader, Texts};

/// The language that has every message.
const COMPLETE: &str = "en";

/// A message is large, and a map keeps room for up to twice as many as it has.
type Book = HashMap<String, Box<Wording>>;

/// One message in one language.
struct Wording {
    message: Message,
    texts: Texts,
    /// Of its placeholders.
    names: Vec<String>,
}

/// A plugin's messages. Nested keys are joined with `-`, so `crate: {won: ..}` is `crate-won`.
#[derive(Clone)]
pub struct Messages(Arc<ByLanguage<Book>>);

impl Messages {
    /// The message under `key`, with the values for its placeholders.
    pub fn phrase(&self, key: impl Into<Cow<'static, str>>, values: Values) -> Phrase {
        Phrase { messages: self.clone(), key: key.into(), values, seed: rand::random() }
    }

    pub(super) fn load(
        loader: &Loader<'_>,
        folder: &Folder,
        names: &[&str],
        aliases: &[(&str, &str)],
    ) -> Self {
        let path = |language: &str, name: &str| format!("messages/{language}/{name}.yml");
        let english: Vec<Document> = names.iter().map(|name| loader.shipped(&path(COMPLETE, name))).collect();
        let books = folder.languages().into_iter().map(|language| {
            let mut layers = Vec::new();
            for path in names.iter().map(|name| path(&language, name)) {
                layers.push(Rc::new(loader.shipped(&path)));
                layers.extend(folder.has(&path).then(|| loader.document(&path)));
            }
            (language, read_book(loader, &english, &layers, aliases))
        });
        Self(Arc::new(ByLanguage::new(books, &loader.settings().language)))
    }

    fn find(&self, locale: &str, key: &str) -> Option<&Wording> {
        self.0.get(locale)?.get(key).map(Box::as_ref)
    }
}

fn read_book(
    loader: &Loader<'_>,
    english: &[Document],
    layers: &[Rc<Document>],
    aliases: &[(&str, &str)],
) -> Book {
    let mut nodes: BTreeMap<String, Node<'_>> =
        english.iter().flat_map(|file| flatten("", file.root())).collect();
    for (key, node) in layers.iter().flat_map(|file| flatten("", file.root())) {
        let key = aliases.iter().find(|(alias, _)| *alias == key).map_or(&*key, |(_, key)| key);
        match nodes.get_mut(key) {
            Some(known) => *known = node,
            None => {
                node.warn(format!("no message {key:?}{}", suggest(key, nodes.keys().map(String::as_str))))
            }
        }
    }
    let prefix = nodes.get("prefix").and_then(Node::string).unwrap_or_default();
    let read = |(key, node): (String, Node<'_>)| {
        let message = Message::read(&node, &prefix).unwrap_or_default();
        let texts = loader.generators().texts(&message.text, &node);
        let names = message.text.names().into_iter().map(str::to_owned).collect();
        (key, Box::new(Wording { message, texts, names }))
    };
    nodes.into_iter().map(read).collect()
}

fn flatten<'a>(path: &str, node: Node<'a>) -> Vec<(String, Node<'a>)> {
    let entries = node.entries().into_iter();
    entries
        .flat_map(|(key, node)| {
            let key = format!("{path}{}", key.to_lowercase().replace('_', "-"));
            if node.is_map() { flatten(&format!("{key}-"), node) } else { vec![(key, node)] }
        })
        .collect()
}

/// A message and its values, not yet put into a language.
#[derive(Clone)]
pub struct Phrase {
    messages: Messages,
    key: Cow<'static, str>,
    values: Values,
    /// For its generated text, so that every reader of one language gets the same.
    seed: u64,
}

impl Phrase {
    /// The text in the server's own language.
    pub fn render(&self) -> Styled {
        self.render_in("")
    }

    /// The text for a locale such as `es_mx`. A key that no file has is shown as itself, so that a plugin's mistake
    /// can be seen.
    pub fn render_in(&self, locale: &str) -> Styled {
        let Some(Wording { message, texts, .. }) = self.messages.find(locale, &self.key) else {
            return Styled::literal(&self.key);
        };
        if texts.is_empty() {
            return message.render(&self.values);
        }
        let mut drawn = texts.draw(&mut seeded(self.seed));
        drawn.extend(&self.values);
        message.render(&drawn)
    }

    /// The placeholders of its text that it has no value for.
    pub(crate) fn unbound(&self, locale: &str) -> impl Iterator<Item = &str> {
        let names = self.messages.find(locale, &self.key).into_iter().flat_map(|wording| &wording.names);
        names.map(String::as_str).filter(|name| self.values.get(name).is_none())
    }

    /// The same message with other values.
    pub(crate) fn with_values(&self, values: Values) -> Self {
        Self { messages: self.messages.clone(), key: self.key.clone(), values, seed: self.seed }
    }

    /// Whether both are the same message with the same values. Their generated text may differ.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.messages.0, &other.messages.0)
            && self.key == other.key
            && self.values == other.values
    }

    /// Whether any file has a message under this key.
    pub fn exists(&self, locale: &str) -> bool {
        self.message(locale).is_some()
    }

    pub(crate) fn message(&self, locale: &str) -> Option<&Message> {
        self.messages.find(locale, &self.key).map(|wording| &wording.message)
    }

    pub(crate) fn values(&self) -> &Values {
        &self.values
    }
}
