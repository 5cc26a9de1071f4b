//! An item may be too long for RCON, or too new for the target. One such item would keep every file from loading.

use keyfall_config::{Context, Document, ItemDef, Picture, Values};
use serde_yaml::Mapping;

use super::Writer;
use super::model::{Crate, Payout};
use super::notes::Notes;

impl Writer<'_> {
    /// Takes each such item out of its prize. Its definition stays, for the owner to shorten.
    pub(super) fn keep_sendable(&self, old: &mut Crate, notes: &mut Notes) {
        let Some(can_give) = &self.server.can_give else { return };
        for prize in &mut old.prizes {
            notes.about(format_args!("prize {}", prize.id));
            prize.payouts.retain(|payout| {
                let Payout::Item(line) = payout else { return true };
                let Some(Err(why)) = self.picture(line, &old.items).map(|it| can_give(&it)) else {
                    return true;
                };
                notes.lose(format_args!("{why}; then add \"{line}\" to its items"));
                false
            });
        }
    }

    fn picture(&self, line: &str, defined: &Mapping) -> Option<Picture> {
        let (item, names) = (line.split(' ').next()?, &self.server.names);
        let Some(id) = item.strip_prefix("item:") else { return Some(Picture::of(item, names)) };
        let cx = Context { names: names.clone(), ..Context::default() };
        let document = Document::parse("", serde_yaml::to_string(defined.get(id)?).ok()?.as_bytes(), &cx);
        Some(ItemDef::read(&document.root()).draw(&Values::new(), names))
    }
}
