//! Secrets, which stay out of `config/server.yml`.

use std::path::{Path, PathBuf};
use std::{env, io};

use keyfall_config::{Node, read_bounded};

/// Where a secret is kept: in a variable of the environment, or else in a file.
#[derive(Clone, PartialEq)]
pub struct SecretSource {
    /// Its name.
    pub variable: String,
    /// Within the server folder, unless it is absolute.
    pub(crate) file: PathBuf,
}

impl SecretSource {
    /// `file` is the key that names the file.
    pub fn new(variable: impl Into<String>, file: &Node<'_>) -> Self {
        Self { variable: variable.into(), file: file.string().unwrap_or_default().trim().into() }
    }

    pub(crate) fn in_environment(&self) -> Option<String> {
        bare(&env::var(&self.variable).ok()?)
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        Some(self.file.as_path()).filter(|file| !file.as_os_str().is_empty())
    }

    /// The secret, without the white space around it. `None` if there is neither the variable nor the file.
    pub fn read(&self, folder: &Path) -> Result<Option<String>, String> {
        let in_environment = self.in_environment();
        if in_environment.is_some() || self.file().is_none() {
            return Ok(in_environment);
        }
        let file = self.file.display();
        match read_bounded(&folder.join(&self.file)).map(String::from_utf8) {
            Ok(Ok(text)) => {
                bare(&text).map(Some).ok_or_else(|| format!("{file}: empty; copy the secret into it"))
            }
            Ok(Err(_)) => Err(format!("{file}: cannot read the secret; save it as UTF-8")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(format!("{file}: cannot read the secret: {error}")),
        }
    }
}

fn bare(text: &str) -> Option<String> {
    Some(text.trim_start_matches('\u{feff}').trim().to_owned()).filter(|text| !text.is_empty())
}

/// Refuses a secret that is written into a section. The error has no place, because it would quote that line.
pub fn refuse_written_secrets(section: &Node<'_>, path: &str, file_key: &str) {
    for key in ["password", "secret"].into_iter().filter(|key| section.get(key).exists()) {
        let advice =
            format!("{path}.{key} does not belong here; put it in a file, and name that under {file_key}");
        section.context().report.error(super::PATH, advice);
    }
}
