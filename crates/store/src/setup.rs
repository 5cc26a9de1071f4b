//! What a server checks and records each time it opens the database.

use crate::error::Result;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{
    Identity, OpenError, Options, RequestId, StoreError, audit, commands, data_folder, deliveries, jumps,
};

/// Refuses a database that has lost all that it held. Its tables must exist.
pub(crate) fn check_not_emptied(sql: &dyn Sql, options: &Options) -> Result<(), OpenError> {
    if data_folder::holds_something(sql).map_err(OpenError::at(&options.database))? {
        return Ok(());
    }
    options.data_folder().map_or(Ok(()), |folder| folder.allow_empty())
}

/// Copies the database while the caller's lock keeps it as it is.
pub(crate) fn back_up_before_migrating(options: &Options, version: i64) -> Result<(), OpenError> {
    let Some(folder) = options.data_folder() else {
        return Err(OpenError::Outdated { database: options.database.clone() });
    };
    let backup = folder.new_backup(&format!("before-migration-v{version}"));
    options.database.back_up(&backup).map_err(OpenError::Backup)?;
    tracing::info!("Backed the database up to {} before migrating it", backup.display());
    Ok(())
}

/// Refuses an identity scheme that would strand the accounts.
pub(crate) fn check_identity(sql: &dyn Sql, options: &Options) -> Result<(), OpenError> {
    let failed = OpenError::at(&options.database);
    match identity_in_use(sql).map_err(failed)? {
        Some(stored) if stored != options.identity => Err(OpenError::IdentityChanged {
            database: options.database.clone(),
            stored,
            wanted: options.identity,
        }),
        _ => Ok(()),
    }
}

/// Notes that the server is alive. This always writes, even twice in one millisecond.
pub(crate) fn touch_server(sql: &dyn Sql, server_id: &str, now: i64) -> Result<()> {
    sql.execute(
        "INSERT INTO servers (id, seen_at) VALUES (?1, ?2)
         ON CONFLICT (id) DO UPDATE SET seen_at = CASE WHEN servers.seen_at = ?2 THEN ?2 + 1 ELSE ?2 END",
        params![server_id, now],
    )?;
    Ok(())
}

/// The scheme of the accounts, if there are any.
fn identity_in_use(sql: &dyn Sql) -> Result<Option<Identity>> {
    let query = "SELECT value FROM settings WHERE name = 'identity' AND EXISTS (SELECT 1 FROM accounts)";
    sql.one(query, &[], |row| {
        let stored = row.text(0)?;
        let known = [Identity::Online, Identity::Offline].into_iter().find(|known| known.as_str() == stored);
        known.ok_or_else(|| StoreError::Damaged(format!("{stored:?} is not an identity scheme")))
    })
}

/// Records the server and its crates, and settles what its last run left on the ground or half done.
pub(crate) fn register(sql: &dyn Sql, options: &Options) -> Result<()> {
    let now = options.clock.now();
    audit::note_kept_since(sql)?;
    jumps::at_start(sql, &options.server_id, now)?;
    sql.execute(
        "INSERT INTO settings (name, value) VALUES ('identity', ?1) ON CONFLICT (name) DO UPDATE SET value = ?1",
        params![options.identity.as_str()],
    )?;
    for (id, plugin) in &options.plugin_names {
        sql.execute(
            "INSERT INTO crates (id, plugin) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET plugin = ?2",
            params![id.as_str(), plugin.as_str()],
        )?;
    }
    if options.recovers {
        let request_id = RequestId::random().to_string();
        let tx = Tx::new(sql, &options.server_id, &request_id, now);
        deliveries::recover(&tx)?;
        tx.announce();
        commands::recover(sql, &options.server_id)?;
    }
    touch_server(sql, &options.server_id, now)
}
