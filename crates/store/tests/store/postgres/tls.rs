//! Encryption and passwords.

use std::fs;
use std::process::Command;

use keyfall_store::{Database, OpenError, Reader};
use keyfall_testdb::Cluster;
use tempfile::TempDir;

#[test]
fn the_authority_the_name_and_the_password_are_checked() {
    let Some(cluster) = Cluster::start("") else { return };
    let (folder, database) = (TempDir::new().unwrap(), cluster.database());
    let signed =
        "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:db.test";
    for (name, more) in [("ca", ""), ("wrong", ""), ("server", signed)] {
        let request = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}
             -keyout {name}.key -out {name}.crt {more}"
        );
        let made =
            Command::new("openssl").args(request.split_whitespace()).current_dir(&folder).output().unwrap();
        assert!(made.status.success(), "{made:?}");
    }
    for file in ["server.key", "server.crt"] {
        cluster.install(file, &fs::read(folder.path().join(file)).unwrap());
    }
    cluster.administer("ALTER ROLE keyfall PASSWORD 'se@cret'");
    cluster.install("pg_hba.conf", b"hostssl all keyfall 127.0.0.1/32 scram-sha-256\n");
    cluster.configure("ssl = on");
    cluster.restart();
    fs::write(folder.path().join("password"), "se@cret\r\n").unwrap();

    for (host, query, has_file, expected) in [
        ("db.test", "sslmode=prefer", true, "no database yet"),
        ("db.test", "", true, "sslrootcert=FILE"),
        ("localhost", "", true, "no database yet"),
        ("db.test", "sslmode=require", false, "password authentication failed"),
        ("db.test", "sslmode=disable", true, "no encryption"),
        ("db.test", "sslmode=verify-full&sslrootcert=ca.crt", true, "no database yet"),
        ("other.test", "sslmode=verify-ca&sslrootcert=ca.crt", true, "no database yet"),
        ("other.test", "sslmode=verify-full&sslrootcert=ca.crt", true, "not valid for name"),
        ("db.test", "sslmode=verify-ca&sslrootcert=wrong.crt", true, "UnknownIssuer"),
    ] {
        let (port, name) = (cluster.port(), database.name());
        let url = format!("postgres://keyfall:hunter2@{host}:{port}/{name}?hostaddr=127.0.0.1&{query}");
        let named: Database = url.parse().unwrap();
        let named = if has_file { named.with_password_file("password") } else { named };
        let error: OpenError = Reader::open(named.relative_to(folder.path())).err().unwrap();
        let said = format!("{error} {error:?}");
        assert!(said.contains(expected) && !said.contains("hunter2"), "{query}: {said}");
    }
}

#[test]
fn a_database_on_another_host_is_not_spoken_to_in_plain_text_unless_the_url_says_so() {
    let Some(cluster) = Cluster::shared() else { return };
    let (database, port) = (cluster.database(), cluster.port());
    let open = |query: &str| {
        let url = format!("postgres://keyfall@db.test:{port}/{}?hostaddr=127.0.0.1{query}", database.name());
        Reader::open(url.parse::<Database>().unwrap()).err().unwrap().to_string()
    };
    assert!(open("").contains("sslmode=prefer"), "{}", open(""));
    assert!(open("&sslmode=prefer").contains("no database yet"));
}
