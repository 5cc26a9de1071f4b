//! `import exylia`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use keyfall_host::Hub;
use keyfall_import::exylia::{self, Row};
use keyfall_keycrate::Crates;
use keyfall_store::{Import, ImportRow, Imported, RequestId};

use super::count;

pub(crate) fn import_exylia(mut hub: Hub, source: &Path, dry_run: bool) -> Result<()> {
    let found = exylia::read(source)?;
    super::load(&mut hub)?;
    let crates: Vec<_> =
        hub.world().get_resource::<Crates>().into_iter().flat_map(Crates::iter).cloned().collect();

    let (mut rows, mut strangers) = (Vec::new(), BTreeMap::<String, u64>::new());
    let mut unlisted = 0_u64;
    for Row { plugin, uuid, keys, unlocked } in found {
        match crates.iter().find(|known| known.plugin_name().eq_ignore_ascii_case(&plugin)) {
            Some(known) => {
                unlisted +=
                    unlocked.iter().filter(|id| known.pool().index_of(id.as_str()).is_none()).count() as u64;
                rows.push(ImportRow { uuid, crate_id: known.id().clone(), keys, unlocked });
            }
            None => *strangers.entry(plugin).or_default() += 1,
        }
    }
    for (plugin, rows) in &strangers {
        eprintln!(
            "warning: skipped {} of {plugin:?}, for which this server has no crate",
            count(*rows, "row")
        );
    }
    ensure!(
        !rows.is_empty() || strangers.is_empty(),
        "no row of {} belongs to a crate of this server",
        source.display()
    );
    if unlisted > 0 {
        eprintln!(
            "warning: no catalogue lists {}; such unlocks are kept, and count once it does",
            count(unlisted, "unlock")
        );
    }

    let Imported { rows, already, keys, unlocks, .. } =
        hub.open_store()?.call(RequestId::random(), Import { rows, dry_run })?.outcome;
    let verb = if dry_run { "Would import" } else { "Imported" };
    let (rows, keys, unlocks) = (count(rows, "row"), count(keys, "key"), count(unlocks, "unlock"));
    Ok(writeln!(
        io::stdout(),
        "{verb} {rows}: {keys} and {unlocks}. Imported before, and skipped: {already}."
    )?)
}
