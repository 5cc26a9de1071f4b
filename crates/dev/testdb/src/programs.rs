//! Finds PostgreSQL's programs, and runs them as a user that they accept.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, thread};

pub(crate) struct Programs {
    folder: PathBuf,
    /// PostgreSQL refuses to run as root.
    user: Option<(u32, u32)>,
}

impl Programs {
    /// Looks in `KEYFALL_POSTGRES_BIN` if that is set, and otherwise on the path and where Debian puts them.
    pub(crate) fn find(own_file: &Path) -> Option<Self> {
        let folders =
            env::var_os("KEYFALL_POSTGRES_BIN").map(|folder| vec![folder.into()]).unwrap_or_else(|| {
                let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
                let mut debian: Vec<_> = versions.map(|version| version.path().join("bin")).collect();
                debian.sort();
                env::split_paths(&env::var_os("PATH").unwrap_or_default())
                    .chain(debian.into_iter().rev())
                    .collect()
            });
        let Some(folder) = folders.into_iter().find(|folder| folder.join("initdb").is_file()) else {
            report_skip();
            return None;
        };
        let is_root = own_file.metadata().is_ok_and(|file| file.uid() == 0);
        Some(Self { folder, user: is_root.then(|| (id_of_nobody("-u"), id_of_nobody("-g"))) })
    }

    pub(crate) fn path(&self, program: &str) -> PathBuf {
        self.folder.join(program)
    }

    pub(crate) fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        if let Some((user, group)) = self.user {
            command.uid(user).gid(group);
        }
        // In a group of its own, so that Ctrl-C leaves it to finish cleaning up.
        command.current_dir("/").env_clear().env("PATH", "/usr/bin:/bin").process_group(0);
        command
    }

    pub(crate) fn hand_over(&self, file: &Path) {
        let (user, group) = self.user.unzip();
        chown(file, user, group).expect("the file changes its owner");
    }
}

fn id_of_nobody(which: &str) -> u32 {
    let output = Command::new("id").args([which, "nobody"]).output().expect("`id` runs");
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("there is a user called nobody")
}

/// `KEYFALL_REQUIRE_POSTGRES` makes a skip a failure, and `KEYFALL_SKIPPED` names a file to list it in.
fn report_skip() {
    assert!(env::var_os("KEYFALL_REQUIRE_POSTGRES").is_none(), "PostgreSQL's initdb was not found");
    let line = format!("skipped for lack of PostgreSQL: {}\n", thread::current().name().unwrap_or("a test"));
    // Unlike `eprintln!`, this is not captured by the test harness.
    drop(io::stderr().write_all(line.as_bytes()));
    if let Some(list) = env::var_os("KEYFALL_SKIPPED") {
        let list = OpenOptions::new().create(true).append(true).open(list);
        list.and_then(|mut list| list.write_all(line.as_bytes())).expect("the skip is listed");
    }
}
