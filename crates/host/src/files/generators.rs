//! The generators of `config/generators/`, and the `%text.<file>.<entry>%` placeholders that draw from them.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Arc, Once};

use keyfall_config::{Node, Template, Values, quoted, suggest};
use keyfall_core::seeded;
use keyfall_textgen::{DrawError, Entry, Generator, read_within};
use rand::Rng;

use super::Loader;

const FOLDER: &str = "config/generators";
pub(super) const SHIPPED: [(&str, &str); 2] = [
    ("config/generators/relics.txt", include_str!("../../../../config/generators/relics.txt")),
    ("config/generators/reliquias.txt", include_str!("../../../../config/generators/reliquias.txt")),
];
const GENERATORS_MAX: usize = 256;
/// How much of one text is shown. An item's data has to hold it.
const TEXT_CHARS_MAX: usize = 1024;
/// How many texts a load draws, to find an entry that does not end before a player does.
const TRIALS: usize = 20;

/// By the name of the file in lower case. One that has errors is known, so that its users add none.
pub(super) struct Generators(BTreeMap<String, Option<Generator>>);

impl Generators {
    pub(super) fn load(loader: &Loader<'_>) -> Self {
        let (folder, report) = (loader.folder(), &loader.context().report);
        let on_disk = folder.path().join(FOLDER);
        let read = |name: &str| {
            let path = format!("{FOLDER}/{name}");
            loader.mark_read(&path);
            match (read_within(&on_disk, name), folder.shipped(&path)) {
                (Err(error), Some(shipped)) if error.kind() == ErrorKind::NotFound => Ok(shipped.into()),
                (read, _) => read,
            }
        };
        let mut generators = BTreeMap::new();
        for file in loader.list(FOLDER) {
            let path = format!("{FOLDER}/{file}");
            let Some(id) = id_of(&path) else { continue };
            if generators.len() == GENERATORS_MAX {
                report.error(FOLDER, format!("there are more than {GENERATORS_MAX} generators; join some"));
                break;
            }
            let ends = |generator: &Generator| {
                let failed = |error| report.error(&path, format!("a trial draw failed at {error}"));
                try_out(&generator.default_entry()).map_err(failed).is_ok()
            };
            if generators.insert(id, Generator::compile(&path, read, report).filter(ends)).is_some() {
                report.error(&path, "another generator's name differs only in letter case; rename one");
            }
        }
        Self(generators)
    }

    /// Finds what the `%text.…%` placeholders of `template` mean, and reports at `node` those that mean nothing.
    pub(super) fn texts(&self, template: &Template, node: &Node<'_>) -> Texts {
        let find = |(placeholder, target): (&str, &str)| {
            let failed = |problem| node.error(format!("%{placeholder}% cannot be drawn: {problem}"));
            let entry = self.entry(target).map_err(failed).ok()??;
            Some((placeholder.to_owned(), (entry, Arc::new(Once::new()))))
        };
        Texts(template.generated().into_iter().filter_map(find).collect())
    }

    fn entry(&self, target: &str) -> Result<Option<Entry>, String> {
        let (file, name) = target.split_once('.').map_or((target, None), |(file, name)| (file, Some(name)));
        let Some(generator) = self.0.get(&file.to_lowercase()) else {
            let hint = suggest(file, self.0.keys().map(String::as_str));
            return Err(format!("{FOLDER} has no generator {}{hint}", quoted(file)));
        };
        let (Some(generator), Some(name)) = (generator, name) else {
            return Ok(generator.as_ref().map(Generator::default_entry));
        };
        let entry = generator.entry(name).map_err(|unknown| format!("{file}.txt has {unknown}"))?;
        try_out(&entry).map_err(|error| error.to_string())?;
        Ok(Some(entry))
    }
}

/// Nothing for a file that is no generator, such as the hidden ones that editors and macOS leave.
fn id_of(path: &str) -> Option<String> {
    let name = path.rsplit('/').next()?.to_lowercase();
    name.strip_suffix(".txt").filter(|_| !name.starts_with('.')).map(str::to_owned)
}

fn try_out(entry: &Entry) -> Result<(), DrawError> {
    let mut rng = seeded(0);
    (0..TRIALS).try_for_each(|_| entry.generate(&mut rng).map(drop))
}

/// The generators behind the `%text.…%` placeholders of some texts, from [`Loader::texts`](super::Loader::texts).
#[derive(Clone, Debug, Default)]
pub struct Texts(BTreeMap<String, (Entry, Arc<Once>)>);

impl Texts {
    /// Whether the texts have no such placeholder.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A new text for each placeholder, as a plain value. One that goes over a limit is left out, so that its
    /// fallback shows, and is logged the first time.
    pub fn draw(&self, rng: &mut impl Rng) -> Values {
        let mut values = Values::new();
        for (placeholder, (entry, logged)) in &self.0 {
            match entry.generate(rng) {
                Ok(text) => {
                    values.set(placeholder.clone(), text.chars().take(TEXT_CHARS_MAX).collect::<String>())
                }
                Err(error) => logged.call_once(|| tracing::warn!("%{placeholder}% was not drawn: {error}")),
            }
        }
        values
    }
}

impl FromIterator<Texts> for Texts {
    fn from_iter<I: IntoIterator<Item = Texts>>(texts: I) -> Self {
        Self(texts.into_iter().flat_map(|texts| texts.0).collect())
    }
}
