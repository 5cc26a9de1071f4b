//! The plugin's keys are things of their own, and one may open several crates. Keyfall's belong to one crate.

use std::collections::BTreeMap;

use keyfall_config::{Node, Report, quoted};
use keyfall_core::{CrateId, Keys};
use serde_yaml::Mapping;

use super::cost::Costs;
use super::database::Database;
use super::folder::{File, Folder};
use super::item::Stack;
use super::{Options, is_on, lines, markup};
use crate::crates::notes::Notes;
use crate::crates::output::map;
use crate::crates::{Balance, Ids, Owner, Server};
use crate::crazycrates::text;

/// As many as one give issues.
const KEY_ITEMS_MAX: u64 = 100_000;

pub(super) struct KeyRing<'a> {
    files: &'a [File],
    /// The crate that each key now belongs to.
    homes: BTreeMap<String, CrateId>,
}

/// The tag by which a physical key is known, as `legacy-keys` takes it.
pub(super) fn tag(key: &str) -> String {
    format!("excellentcrates:crate_key.id={key}")
}

impl<'a> KeyRing<'a> {
    /// Gives each key one crate. Where that needs a choice which was not made, `report` gets an error.
    pub(super) fn assign(
        folder: &'a Folder,
        ids: &Ids<'_>,
        server: &Server,
        options: &Options,
        report: &Report,
    ) -> Self {
        let mut opens = BTreeMap::<String, Vec<(&str, CrateId)>>::new();
        for file in &folder.crates {
            let Some(id) = ids.imported(&file.id) else { continue };
            for key in Costs::read(&file.root()).keys {
                opens.entry(key).or_default().push((&file.id, id.clone()));
            }
        }
        for (key, _) in options.choices.iter().filter(|(key, _)| !opens.contains_key(&key.to_lowercase())) {
            report.error("--key", format!("no crate is opened by a key {}", quoted(key)));
        }
        let mut homes = BTreeMap::new();
        for (key, crates) in opens {
            match choose(&key, &crates, server, options) {
                Ok(home) => homes.extend([(key, home)]),
                Err(problem) => report.error("--key", problem),
            }
        }
        Self { files: &folder.keys, homes }
    }

    pub(super) fn home(&self, key: &str) -> Option<&CrateId> {
        self.homes.get(key)
    }

    /// A key whose file is missing counts as virtual, so that its balances are kept.
    pub(super) fn is_virtual(&self, key: &str) -> bool {
        self.file(key).is_none_or(|root| is_on(&root.get("Virtual")))
    }

    /// How the key looks as an item.
    pub(super) fn item(&self, key: &str, notes: &mut Notes) -> Option<Mapping> {
        let root = self.file(key)?;
        let (data, section) = (root.get("ItemData"), root.get("Item"));
        if !data.exists() && !section.exists() {
            return None;
        }
        let item = if data.exists() {
            Stack::read(&data).and_then(|stack| stack.with_markup())
        } else {
            plain_item(&section, notes)
        };
        item.inspect_err(|why| notes.add(format_args!("the key {} has Keyfall's look: {why}", quoted(key))))
            .ok()
    }

    pub(super) fn balances(&self, database: &Database, notes: &mut Notes) -> Vec<Balance> {
        let homes: BTreeMap<_, _> =
            self.homes.iter().map(|(key, id)| (key, (id, self.is_virtual(key)))).collect();
        let (mut balances, mut left_out) = (Vec::new(), BTreeMap::<_, u64>::new());
        for (uuid, player) in &database.players {
            let mut held = BTreeMap::<&CrateId, [u64; 2]>::new();
            let owned = player.keys.iter().map(|it| (it, false));
            for ((key, count), is_on_hold) in owned.chain(player.on_hold.iter().map(|it| (it, true))) {
                let sum = match homes.get(key) {
                    Some(&(id, true)) => &mut held.entry(id).or_default()[0],
                    Some(&(id, false)) if is_on_hold => &mut held.entry(id).or_default()[1],
                    Some(_) => {
                        left_out.entry((key, "is not virtual, so they could not be spent")).or_default()
                    }
                    None => left_out.entry((key, "pays for no imported crate")).or_default(),
                };
                *sum = sum.saturating_add(*count);
            }
            for (id, [keys, key_items]) in held {
                let Some(keys) =
                    keys.try_into().ok().and_then(Keys::new).filter(|_| key_items <= KEY_ITEMS_MAX)
                else {
                    let most = format!("{} virtual and {KEY_ITEMS_MAX} physical", Keys::MAX);
                    notes.ask(format_args!(
                        "left out the keys of \"{id}\" that {uuid} has; the most is {most}"
                    ));
                    continue;
                };
                let (owner, crate_id) = (Owner::Uuid(*uuid), id.clone());
                balances.push(Balance { owner, crate_id, keys, key_items: key_items as u32 });
            }
        }
        for ((key, why), count) in left_out {
            notes.ask(format_args!("left out players' {count} of the key {}, which {why}", quoted(key)));
        }
        balances
    }

    fn file(&self, key: &str) -> Option<Node<'a>> {
        self.files.iter().find(|file| file.id == key).map(File::root).filter(Node::is_map)
    }
}

fn choose(
    key: &str,
    crates: &[(&str, CrateId)],
    server: &Server,
    options: &Options,
) -> Result<CrateId, String> {
    let names = crates.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let mut choices = options.choices.iter().filter(|(chosen, _)| chosen.to_lowercase() == key);
    let chosen = choices.next().map(|(_, name)| {
        let name = name.to_lowercase();
        let found = crates.iter().find(|(old, new)| *old == name || new.as_str() == name);
        found.ok_or(format!("the key {} does not open {}; it opens {names}", quoted(key), quoted(&name)))
    });
    if choices.next().is_some() {
        return Err(format!("the key {} is named twice, and can go to one crate only", quoted(key)));
    }
    // Balances are imported once for each crate, so another crate would get the same keys again.
    let earlier =
        crates.iter().find(|(_, id)| crates.len() > 1 && tags(id, server, options).contains(&tag(key)));
    let chosen = chosen.transpose()?;
    // With its file or that line gone, only the database remembers that a crate was given some key.
    let is_forgotten = |id| server.stored.contains(id) && tags(id, server, options).is_empty();
    if let Some((_, forgotten)) = crates.iter().find(|(_, id)| is_forgotten(id))
        && earlier.is_none()
        && chosen.is_some_and(|(_, id)| !server.stored.contains(id))
    {
        return Err(format!(
            "an earlier import gave keys to \"{forgotten}\", whose file no longer says which; \
             giving the key {} to another crate would double it",
            quoted(key)
        ));
    }
    match (chosen, earlier, crates) {
        (Some((_, chosen)), Some((_, earlier)), _) if chosen != earlier => Err(format!(
            "an earlier import gave the key {} to \"{earlier}\"; giving it to another crate would double it",
            quoted(key)
        )),
        (Some((_, id)), ..) | (_, Some((_, id)), _) | (.., [(_, id)]) => Ok(id.clone()),
        _ => Err(format!(
            "the key {} opens several crates ({names}), and in Keyfall a key belongs to one; \
             choose the one that gets players' keys by adding --key {key}=CRATE",
            quoted(key)
        )),
    }
}

/// The keys that the server's file of this crate names, if it has one.
fn tags(id: &CrateId, server: &Server, options: &Options) -> Vec<String> {
    let file = File::open(&options.crate_folder.join(format!("{id}.yml")), server);
    lines(&file.root().get("crate").get("legacy-keys"))
}

/// The section that keys had before 6.0.
fn plain_item(section: &Node<'_>, notes: &mut Notes) -> Result<Mapping, String> {
    let material = section.get("Material").string().unwrap_or_default();
    let id = section.context().names.item(&material).filter(|id| *id != "air");
    let id = id.ok_or_else(|| format!("the game has no item {}", quoted(&material)))?;
    let mut keys = map([("material", id.to_uppercase().into())]);
    let name = section.get("Name").string().and_then(|name| text::name(&markup::translate(&name), notes));
    keys.extend(name.map(|name| ("name".into(), name.into())));
    let lore: Vec<_> = lines(&section.get("Lore")).iter().map(|line| markup::translate(line)).collect();
    keys.extend((!lore.is_empty()).then(|| ("lore".into(), text::lore(&lore, notes).into())));
    let model = section.get("Custom_Model_Data").integer().and_then(|model| i32::try_from(model).ok());
    keys.extend(model.filter(|model| *model > 0).map(|model| ("custom-model-data".into(), model.into())));
    keys.extend(section.get("Enchants").keys().next().map(|_| ("glow".into(), true.into())));
    let known = ["Material", "Name", "Lore", "Custom_Model_Data", "Enchants"];
    notes.leave_out(
        section.keys().filter(|key| !known.contains(key)).map(|key| format!("the key's {key}")).collect(),
    );
    Ok(keys)
}
