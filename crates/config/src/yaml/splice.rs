//! Works out a small change of text that turns what a file holds into what is wanted. The caller checks the result.

use std::collections::{HashMap, HashSet};

use super::data::{self, by_key};
use super::draft::Draft;
use super::outline::{Outline, Shape};
use super::source::Source;
use super::{Span, Yaml};

/// The indentation of a file that shows none.
const STEP: usize = 2;
/// How many entries further on a list's entry is looked for. One that moved further is written anew.
const SEARCH_MAX: usize = 256;

/// The texts that may be the edited file, best first.
pub(super) fn splice(source: &Source, root: &Outline, old: &Yaml, new: &Yaml) -> Vec<String> {
    let draft = Draft::new(source, root);
    let mut splicer = Splicer { step: step_of(&draft, root).unwrap_or(STEP), draft };
    match splicer.value(Slot { start: None, indent: 0, in_flow: false }, root, old, new) {
        Some(()) => splicer.draft.finish(),
        None => Vec::new(),
    }
}

/// How far the file indents keys below a key.
fn step_of(draft: &Draft, map: &Outline) -> Option<usize> {
    let pair =
        map.children.chunks_exact(2).find(|pair| matches!(pair[1].shape, Shape::Map { flow: false }))?;
    let step =
        draft.column(pair[1].children.first()?.span.start).checked_sub(draft.column(pair[0].span.start));
    step.filter(|&step| step > 0)
}

struct Splicer {
    draft: Draft,
    step: usize,
}

/// Where a value is written.
#[derive(Clone, Copy)]
struct Slot {
    /// After its colon or dash. The top of the file has none.
    start: Option<usize>,
    /// Of new lines below it.
    indent: usize,
    in_flow: bool,
}

/// A key with its value, or an entry of a list with its dash, as it is written.
struct Entry {
    span: Span,
    stays: bool,
}

/// What is new in a list or a map, as a list or a map, under the number of old entries that go before it.
type Additions = Vec<(usize, Yaml)>;

impl Splicer {
    fn value(&mut self, slot: Slot, outline: &Outline, old: &Yaml, new: &Yaml) -> Option<()> {
        if old.reads_as(new) {
            return Some(());
        }
        // `[a: 1]` holds a map without brackets of its own, which has no room for more.
        let can_grow = |flow: bool| !outline.children.is_empty() && (flow || !slot.in_flow);
        let (flow, (entries, additions)) = match (&outline.shape, old, new) {
            (&Shape::Map { flow }, Yaml::Map(old), Yaml::Map(new)) if can_grow(flow) => {
                (flow, self.map(outline, flow, old, new)?)
            }
            (&Shape::List { flow }, Yaml::List(old), Yaml::List(new)) if can_grow(flow) => {
                (flow, self.list(slot, outline, flow, old, new)?)
            }
            _ => {
                self.rewrite(slot, outline, new);
                return Some(());
            }
        };
        let is_beside_dash = !flow && !self.draft.starts_line(entries.first()?.span.start);
        if (flow || is_beside_dash) && !entries.iter().any(|entry| entry.stays) {
            self.rewrite(Slot { in_flow: flow, ..slot }, outline, new);
        } else if flow {
            self.change_inline(&entries, &additions);
        } else {
            if let (Some(start), false) = (slot.start, new.has_entries()) {
                let at = self.draft.after_anchor(start);
                self.draft.replace(at..at, format!(" {}", new.inline()));
            }
            self.change_lines(&entries, &additions);
        }
        Some(())
    }

    /// Writes a value in place of another. The comments within the old one go below it.
    fn rewrite(&mut self, slot: Slot, outline: &Outline, new: &Yaml) {
        let start = slot.start.unwrap_or(outline.span.start);
        let old = start..outline.span.end.max(start);
        let mut lines = self.draft.comments(old.clone(), slot.indent);
        if slot.in_flow || !new.has_entries() {
            self.draft.replace(old.clone(), format!(" {}", new.inline()));
        } else {
            self.draft.replace(old.clone(), "");
            lines.extend(new.lines(slot.indent, self.step));
        }
        self.draft.add_below(if slot.start.is_some() { old.end } else { self.draft.end() }, &lines);
    }

    fn map(
        &mut self,
        outline: &Outline,
        flow: bool,
        old: &[(String, Yaml)],
        new: &[(String, Yaml)],
    ) -> Option<(Vec<Entry>, Additions)> {
        let (before, wanted) = (by_key(old), by_key(new));
        let (mut entries, mut written) = (Vec::new(), HashSet::new());
        // From the end, since the last of a repeated key counts.
        for pair in outline.children.rchunks_exact(2) {
            let (key, value) = (&pair[0], &pair[1]);
            let Shape::Scalar(name) = &key.shape else { return None };
            let (is_last, name) = (written.insert(name.as_str()), name.as_str());
            if let (true, Some(old), Some(new)) = (is_last, before.get(name), wanted.get(name))
                && !old.reads_as(new)
            {
                let start = Some(self.draft.after(key.span.end, ':')?);
                let indent = self.draft.column(key.span.start) + self.step;
                self.value(Slot { start, indent, in_flow: flow }, value, old, new)?;
            }
            let span = key.span.start..value.span.end.max(key.span.end);
            entries.push(Entry { span, stays: name == "<<" || wanted.contains_key(name) });
        }
        entries.reverse();
        // A key that `<<` brings in is written here only to give it another value.
        let is_there = |(key, value): &&(String, Yaml)| {
            written.contains(&**key) || before.get(&**key).is_some_and(|old| old.reads_as(value))
        };
        let added = Yaml::Map(new.iter().filter(|entry| !is_there(entry)).cloned().collect());
        let additions = Vec::from_iter(added.has_entries().then_some((entries.len(), added)));
        Some((entries, additions))
    }

    fn list(
        &mut self,
        slot: Slot,
        outline: &Outline,
        flow: bool,
        old: &[Yaml],
        new: &[Yaml],
    ) -> Option<(Vec<Entry>, Additions)> {
        let successors = successors(old, new);
        let (mut entries, mut additions, mut placed) = (Vec::new(), Vec::new(), 0);
        let mut from =
            if flow { outline.span.start + 1 } else { self.draft.after_anchor(slot.start.unwrap_or(0)) };
        for (index, (item, old)) in outline.children.iter().zip(old).enumerate() {
            let start =
                if flow { self.draft.next_sign(from)? } else { self.draft.find(from, |c| c == '-')? };
            let span = start..item.span.end.max(start + 1);
            let successor = successors.get(&index).copied();
            if let Some(at) = successor {
                additions.extend((placed < at).then(|| (index, Yaml::List(new[placed..at].to_vec()))));
                placed = at + 1;
                let (start, indent) = (Some(start + usize::from(!flow)), self.draft.column(start) + 2);
                self.value(Slot { start, indent, in_flow: flow }, item, old, &new[at])?;
            }
            from = self.draft.after(span.end, ',').unwrap_or(span.end);
            entries.push(Entry { span, stays: successor.is_some() });
        }
        additions.extend((placed < new.len()).then(|| (entries.len(), Yaml::List(new[placed..].to_vec()))));
        Some((entries, additions))
    }

    fn change_lines(&mut self, entries: &[Entry], additions: &Additions) {
        let first = entries[0].span.start;
        for (position, added) in additions {
            let lines = added.lines(self.draft.column(first), self.step);
            let takes_place_beside_dash =
                !self.draft.starts_line(first) && !entries[..*position].iter().any(|entry| entry.stays);
            match position.checked_sub(1).filter(|_| !takes_place_beside_dash) {
                Some(before) => self.draft.add_below(entries[before].span.end, &lines),
                None => self.draft.add_before(first, &lines),
            }
        }
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.stays) {
            let next = entries.get(index + 1).filter(|next| next.stays);
            self.draft.remove_lines(entry.span.clone(), next.map(|next| next.span.start));
        }
    }

    /// Changes the entries between brackets, of which at least one stays.
    fn change_inline(&mut self, entries: &[Entry], additions: &Additions) {
        let last = entries.iter().rposition(|entry| entry.stays).unwrap_or_default();
        for (position, added) in additions {
            let (at, text) = match entries.get(*position) {
                Some(next) => (next.span.start, format!("{}, ", data::without_brackets(added))),
                None => (entries[last].span.end, format!(", {}", data::without_brackets(added))),
            };
            self.draft.replace(at..at, text);
        }
        for (index, entry) in entries.iter().enumerate() {
            if !entry.stays {
                self.draft.remove_inline(entry.span.clone());
            }
            let loses_comma = !entry.stays || (index == last && last + 1 < entries.len());
            if let (true, Some(end)) = (loses_comma, self.draft.after(entry.span.end, ',')) {
                self.draft.remove_inline(end - 1..end);
            }
        }
    }
}

/// For each entry of `old` that lives on, its position in `new`. They keep their order.
fn successors(old: &[Yaml], new: &[Yaml]) -> HashMap<usize, usize> {
    let mut found = HashMap::new();
    let (mut from, mut to) = (0, 0);
    while from < old.len() && to < new.len() {
        // The nearest pair of equal entries.
        let pairs =
            (0..SEARCH_MAX).flat_map(|far| [(from + far, to), (from, to + far), (from + far, to + far)]);
        let mut pairs = pairs.filter(|&(a, b)| a < old.len() && b < new.len());
        let equal = pairs.find(|&(a, b)| old[a].reads_as(&new[b]));
        let (next_from, next_to) = equal.unwrap_or((from + 1, to + 1));
        // Between them, a list or a map is taken to have been changed, so that its other lines stay as they are.
        let is_changed = |&(a, b): &(usize, usize)| old[a].has_entries() && new[b].has_entries();
        found.extend((from..next_from).zip(to..next_to).filter(is_changed).chain(equal));
        (from, to) = equal.map_or((next_from, next_to), |(a, b)| (a + 1, b + 1));
    }
    found
}
