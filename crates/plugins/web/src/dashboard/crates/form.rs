//! The form for a draft, and the edits that follow from what was typed into it.

use keyfall_config::{Context, Document, Edit, Yaml};

use super::draft::{Draft, ID_RULE};
use super::field::{Field, Kind, Place, scalar};
use super::{Sent, sections};

/// One card of the editor.
#[derive(Default)]
pub(super) struct Section {
    pub(super) id: &'static str,
    pub(super) title: &'static str,
    pub(super) about: &'static str,
    pub(super) fields: Vec<Field>,
    pub(super) entries: Vec<Entry>,
    /// Whether each entry is folded behind its look.
    pub(super) folds: bool,
    /// `None` if entries can be neither added nor removed.
    pub(super) list: Option<List>,
    pub(super) pages: usize,
}

/// A tier, a reward, an item or a milestone.
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) place: Place,
    pub(super) fields: Vec<Field>,
}

pub(super) struct List {
    pub(super) place: Place,
    pub(super) noun: &'static str,
    /// Whether entries have ids, and not positions.
    pub(super) is_keyed: bool,
    pub(super) blank: Yaml,
}

/// What a draft holds, together with what it inherits.
pub(super) struct Contents {
    files: Vec<Yaml>,
    defaults: Vec<Yaml>,
    /// Values as the form shows them, which the file lacks or writes in a short way. Each is written out before the
    /// first edit within it: a file that named just one tier would lose the others.
    implied: Vec<(Place, Yaml)>,
}

impl Contents {
    pub(super) fn get(&self, place: &Place) -> Option<&Yaml> {
        let (root, keys) = match self.implied.iter().find(|(implied, _)| place.is_within(implied)) {
            Some((implied, value)) => (value, &place.keys[implied.keys.len()..]),
            None => (self.files.get(place.file)?, &place.keys[..]),
        };
        keys.iter().try_fold(root, |value, key| value.get(key))
    }

    pub(super) fn ids(&self, place: &Place) -> Vec<String> {
        match self.get(place) {
            Some(Yaml::Map(entries)) => entries.iter().map(|(id, _)| id.clone()).collect(),
            Some(Yaml::List(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn field(&self, place: Place, label: &'static str, kind: Kind) -> Field {
        let value =
            self.get(&place).or_else(|| self.default(&place).filter(|_| matches!(kind, Kind::Choice(_))));
        Field { value: value.map_or(Some(String::new()), |it| kind.read(it)), place, label, kind, hint: "" }
    }

    /// `usual`, unless the file has only its other spelling.
    pub(super) fn either(&self, usual: Place, other: Place) -> Place {
        if self.get(&usual).is_none() && self.get(&other).is_some() { other } else { usual }
    }

    pub(super) fn imply(&mut self, place: Place, value: Yaml) {
        self.implied.push((place, value));
    }

    /// Shows the default of a map that the file lacks.
    pub(super) fn inherit(&mut self, place: &Place) {
        if let (None, Some(default)) = (self.get(place), self.default(place)) {
            self.imply(place.clone(), copy(default));
        }
    }

    fn default(&self, place: &Place) -> Option<&Yaml> {
        self.defaults.iter().find_map(|root| place.keys.iter().try_fold(root, |value, key| value.get(key)))
    }
}

/// A default as it is written into a file. A tier keeps its namesake's effects without naming them.
fn copy(default: &Yaml) -> Yaml {
    match default {
        Yaml::Text(text) => scalar(text),
        Yaml::Map(entries) => {
            let kept = entries.iter().filter(|(key, _)| !key.ends_with("effect"));
            Yaml::map(kept.map(|(key, value)| (key, copy(value))))
        }
        other => other.clone(),
    }
}

/// A value for a place, or `None` to remove it.
pub(super) type Change = (Place, Option<Yaml>);

pub(super) struct Form {
    pub(super) sections: Vec<Section>,
    contents: Contents,
}

impl Form {
    /// Fails if a file is not YAML.
    pub(super) fn of(draft: &Draft, page: usize) -> Result<Self, String> {
        let parse =
            |text: &String| Document::parse("", text.as_bytes(), &Context::default()).root().to_yaml();
        let mut contents = Contents {
            files: draft.files.iter().map(|file| file.parse()).collect::<Result<_, _>>()?,
            defaults: draft.layout.defaults.iter().map(parse).collect(),
            implied: Vec::new(),
        };
        Ok(Self { sections: sections::all(&mut contents, &draft.layout, page), contents })
    }

    /// Only a field that differs from what was shown is a change, so an untouched form changes no byte.
    pub(super) fn typed(&self, sent: &Sent) -> Vec<Change> {
        let entries = self.sections.iter().flat_map(|it| &it.entries).flat_map(|it| &it.fields);
        let fields = self.sections.iter().flat_map(|it| &it.fields).chain(entries);
        let change = |field: &Field| {
            let (typed, shown) = (sent.get(&field.place.name())?, field.value.as_ref()?);
            (typed != shown).then(|| (field.place.clone(), field.kind.write(typed)))
        };
        fields.filter_map(change).collect()
    }

    /// A blank entry at the end of a section.
    pub(super) fn addition(&self, section: &str, id: &str) -> Result<Change, String> {
        let list = self.sections.iter().find(|it| it.id == section).and_then(|it| it.list.as_ref());
        let List { place, noun, is_keyed, blank } = list.ok_or("Nothing can be added there.")?;
        if !is_keyed {
            let count = self.contents.ids(place).len();
            return Ok(match count {
                0 => (place.clone(), Some(Yaml::List(vec![blank.clone()]))),
                _ => (place.at(&count.to_string()), Some(blank.clone())),
            });
        }
        let id = id.trim().to_lowercase();
        if !(1..=64).contains(&id.len()) || !id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        {
            return Err(format!("Give the new {noun} an id. {ID_RULE}"));
        }
        if self.contents.get(&place.at(&id)).is_some() {
            return Err(format!("The {noun} \"{id}\" exists already."));
        }
        Ok((place.at(&id), Some(blank.clone())))
    }

    /// An entry goes with those of its fields that are written elsewhere, such as a tier's price.
    pub(super) fn removal(&self, name: &str) -> Vec<Change> {
        let mut entries = self.sections.iter().filter(|it| it.list.is_some()).flat_map(|it| &it.entries);
        let Some(entry) = entries.find(|entry| entry.place.name() == name) else { return Vec::new() };
        let places = entry.fields.iter().map(|field| &field.place);
        let elsewhere = places.filter(|it| !it.is_within(&entry.place) && self.contents.get(it).is_some());
        elsewhere.chain([&entry.place]).map(|place| (place.clone(), None)).collect()
    }

    /// Makes all of the changes, or none.
    pub(super) fn apply(&self, changes: &[Change], draft: &mut Draft) -> Result<(), String> {
        let is_entered = |place: &Place| changes.iter().any(|(changed, _)| changed.is_within(place));
        let implied = self.contents.implied.iter().filter(|(place, _)| is_entered(place));
        let all = implied.map(|(place, value)| (place, Some(value)));
        let mut edits = vec![Vec::new(); draft.files.len()];
        for (place, value) in all.chain(changes.iter().map(|(place, value)| (place, value.as_ref()))) {
            edits[place.file].push(match value {
                Some(value) => Edit::set(&place.steps(), value.clone()),
                None => Edit::remove(&place.steps()),
            });
        }
        let texts = draft.files.iter().zip(edits).map(|(file, edits)| file.edited(&edits));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        draft.files.iter_mut().zip(texts).for_each(|(file, text)| file.text = text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use keyfall_keycrate::CrateFiles;

    use super::super::draft::File;
    use super::*;

    fn after_typing(text: &str, typed: &[(&str, &str)]) -> String {
        let id = "box".parse().unwrap();
        let files = vec![File::new("box.yml", Some(text.into())).unwrap()];
        let mut draft = Draft { layout: CrateFiles::for_new(&id).unwrap(), id, live: None, files };
        let form = Form::of(&draft, 0).unwrap();
        let sent = typed.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        form.apply(&form.typed(&sent), &mut draft).unwrap();
        draft.files.remove(0).text
    }

    #[test]
    fn inherited_tiers_are_written_out_only_once_one_is_changed() {
        assert_eq!(after_typing("# mine\n", &[("crate/tiers/rare/chance", "25")]), "# mine\n");
        let text = after_typing("# mine\n", &[("crate/tiers/rare/chance", "30")]);
        let chances: Vec<_> = text.lines().filter_map(|line| line.trim().strip_prefix("chance: ")).collect();
        assert_eq!(chances, ["60", "30", "12", "3"], "{text}");
    }

    #[test]
    fn a_short_way_to_write_a_value_keeps_its_meaning_when_it_grows() {
        let text = after_typing(
            "crate: {cost: 3}\nitems: {gem: EMERALD}\n",
            &[("crate/cost/money", "5"), ("items/gem/name", "Gem")],
        );
        assert_eq!(
            text,
            "crate: {cost: {keys: 3, money: 5}}\nitems: {gem: {material: \"EMERALD\", name: \"Gem\"}}\n"
        );
    }
}
