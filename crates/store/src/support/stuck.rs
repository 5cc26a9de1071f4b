//! Everyone's commands that wait for an admin.

use crate::commands::Command;
use crate::sql::params;
use crate::{Delivery, DeliveryId, Reader, StoreError};

impl Reader {
    /// How many deliveries `deliveries failed` lists, and up to `limit` of them, newest first.
    #[doc(hidden)]
    pub fn failed_deliveries(&self, limit: u32) -> Result<(u64, Vec<Delivery>), StoreError> {
        let count = "SELECT COUNT(*) FROM deliveries WHERE state IN ('failed', 'interrupted')";
        let newest =
            "SELECT id FROM deliveries WHERE state IN ('failed', 'interrupted') ORDER BY id DESC LIMIT ?1";
        self.sql.snapshot(|sql| {
            let mut deliveries = Vec::new();
            for id in sql.all(newest, params![limit], |row| row.int(0).map(DeliveryId))? {
                if let Some(command) = Command::load(sql, id)? {
                    deliveries.push(command.describe(sql)?);
                }
            }
            Ok((sql.number(count, &[])?.unsigned_abs(), deliveries))
        })
    }
}
