//! What only PostgreSQL does, and the rest of the suite once more on it.

mod connecting;
mod moving;
mod network;
mod tls;

use std::env;
use std::process::Command;

use keyfall_testdb::Cluster;

use crate::books::*;

#[test]
fn the_whole_suite_passes_on_postgresql() {
    let Some(cluster) = Cluster::shared() else { return };
    let mut suite = Command::new(env::current_exe().unwrap());
    // `files` and `migration` are about SQLite's file.
    suite.args(["--skip=postgres::", "--skip=files::", "--skip=migration::", "--test-threads=12"]);
    let output = suite.env(POSTGRES_PORT, cluster.port().to_string()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("test openings::"), "{report}");
}
