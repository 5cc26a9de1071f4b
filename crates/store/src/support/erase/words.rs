//! Finds a player's UUID and names in text and in the data of items.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use uuid::Uuid;

use super::ERASED;
use crate::StoreError;
use crate::error::Result;

/// A UUID is found anywhere, and a name as a whole word in any case.
pub(super) struct Words {
    finder: AhoCorasick,
    /// What replaces each spelling of the UUID. Those are the finder's first patterns.
    stand_ins: Vec<Vec<u8>>,
}

impl Words {
    pub(super) fn new(uuid: Option<Uuid>, stand_in: Uuid, names: &BTreeSet<String>) -> Result<Self> {
        // NBT holds a UUID as its bare bytes.
        let spellings = |uuid: Uuid| -> Vec<Vec<u8>> {
            vec![uuid.to_string().into(), uuid.simple().to_string().into(), uuid.as_bytes().into()]
        };
        let patterns =
            uuid.into_iter().flat_map(spellings).chain(names.iter().map(|name| name.clone().into()));
        let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(patterns);
        Ok(Self {
            finder: finder.map_err(|error| StoreError::Failed(error.to_string()))?,
            stand_ins: uuid.map(|_| spellings(stand_in)).unwrap_or_default(),
        })
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        self.remove_from(text).is_some()
    }

    /// The text without them; `None` if it has none.
    pub(super) fn remove_from(&self, text: &str) -> Option<String> {
        let clean = self.replace(text.as_bytes(), |_| ERASED.into())?;
        Some(String::from_utf8_lossy(&clean).into_owned())
    }

    /// As [`remove_from`](Self::remove_from), for NBT, whose strings have to keep their lengths.
    pub(super) fn mask(&self, data: &[u8]) -> Option<Vec<u8>> {
        self.replace(data, |length| vec![b'*'; length])
    }

    fn replace(&self, bytes: &[u8], blank: fn(usize) -> Vec<u8>) -> Option<Vec<u8>> {
        let (mut clean, mut done) = (Vec::new(), 0);
        for found in self.finder.find_overlapping_iter(bytes) {
            let stand_in = self.stand_ins.get(found.pattern().as_usize());
            if found.start() >= done && (stand_in.is_some() || is_whole_word(bytes, found.range())) {
                clean.extend(&bytes[done..found.start()]);
                clean.extend(stand_in.cloned().unwrap_or_else(|| blank(found.len())));
                done = found.end();
            }
        }
        (done > 0).then(|| [&clean, &bytes[done..]].concat())
    }
}

fn is_whole_word(bytes: &[u8], found: Range<usize>) -> bool {
    let is_of_a_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let starts_a_word = match &bytes[..found.start] {
        // A Bedrock player's name, which is someone else's.
        [b'.'] | [.., b' ' | b':', b'.'] => false,
        // A colour code (the second byte of `§`), an escape such as `\n`, or the length of an NBT string.
        [.., b'&' | 0xA7 | b'\\' | 0, _] => true,
        before => !before.last().is_some_and(is_of_a_name),
    };
    starts_a_word && !bytes.get(found.end).is_some_and(is_of_a_name)
}
