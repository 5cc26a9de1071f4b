//! One test's database.

use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

use tokio_postgres::{Config, NoTls, SimpleQueryMessage};

/// A database in a [`Cluster`](crate::Cluster), which is removed when this is dropped.
pub struct TestDatabase {
    port: u16,
    name: String,
}

impl TestDatabase {
    /// Creates one in the cluster on this port of 127.0.0.1, which a parent process may have started.
    pub fn create(port: u16) -> Self {
        static CREATED: AtomicU32 = AtomicU32::new(0);
        let name = format!("test_{}_{}", process::id(), CREATED.fetch_add(1, Ordering::Relaxed));
        let create = format!("CREATE DATABASE {name} OWNER keyfall TEMPLATE template0");
        query(port, "postgres", "postgres", &create).unwrap_or_else(|why| panic!("{create}: {why}"));
        Self { port, name }
    }

    /// What the database is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What to put in `storage.url`.
    pub fn url(&self) -> String {
        format!("postgres://keyfall@127.0.0.1:{}/{}", self.port, self.name)
    }

    /// Runs statements as its owner, and returns their rows as text, with NULL as the empty string.
    pub fn query(&self, sql: &str) -> Result<Vec<Vec<String>>, String> {
        query(self.port, "keyfall", &self.name, sql)
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        // The cluster may be stopped, and then takes the database with it.
        drop(query(self.port, "postgres", "postgres", &format!("DROP DATABASE {} WITH (FORCE)", self.name)));
    }
}

pub(crate) fn query(port: u16, user: &str, database: &str, sql: &str) -> Result<Vec<Vec<String>>, String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let messages = runtime.block_on(async {
        let (client, connection) =
            Config::new().host("127.0.0.1").port(port).user(user).dbname(database).connect(NoTls).await?;
        tokio::spawn(connection);
        client.simple_query(sql).await
    });
    let messages = messages.map_err(|error| format!("{error:?}"))?;
    let rows = messages.iter().filter_map(|message| match message {
        SimpleQueryMessage::Row(row) => {
            Some((0..row.len()).map(|it| row.get(it).unwrap_or("").to_owned()).collect())
        }
        _ => None,
    });
    Ok(rows.collect())
}
