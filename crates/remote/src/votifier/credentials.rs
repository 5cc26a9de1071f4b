//! The secrets that sites prove themselves with: tokens for v2, and a key pair for v1.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use rand::RngExt;
use rsa::PrivateKey;

use super::{key_pair, secret_file};

/// Why Votifier cannot start. No variant holds a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CredentialsError {
    /// A file cannot be read or written.
    #[error("{}: {error}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// A file does not hold what it should. It is left as it is.
    #[error("{}: {problem}", path.display())]
    Unusable {
        /// The file.
        path: PathBuf,
        /// What is wrong, and what to do about it.
        problem: &'static str,
    },
    /// This site's token is blank, so anyone could sign its votes.
    #[error("the Votifier token for {0:?} is empty; write one, or remove the entry")]
    EmptyToken(String),
}

impl CredentialsError {
    pub(super) fn unusable(path: &Path, problem: &'static str) -> Self {
        Self::Unusable { path: path.into(), problem }
    }
}

/// The tokens and the private key that votes are checked against.
pub struct Credentials {
    tokens: BTreeMap<String, String>,
    default_token: String,
    private_key: Option<Arc<PrivateKey>>,
}

impl Credentials {
    /// Reads the secrets in `folder`, and makes those that are missing. No file is ever replaced.
    ///
    /// `tokens` maps a site's name, or `default`, to its token. Without a `default`, the one in `token.txt`
    /// is used. The key pair is `rsa/public.key` and `rsa/private.key`, as NuVotifier writes them; unless
    /// `v1` is on, it is neither read nor made. This blocks, and making a pair can take a second or more.
    pub fn load(
        folder: &Path,
        mut tokens: BTreeMap<String, String>,
        v1: bool,
    ) -> Result<Self, CredentialsError> {
        if let Some((site, _)) = tokens.iter().find(|(_, token)| token.trim().is_empty()) {
            return Err(CredentialsError::EmptyToken(site.clone()));
        }
        let default_token = match tokens.remove("default") {
            Some(token) => token,
            None => kept_token(&folder.join("token.txt"))?,
        };
        let private_key = v1.then(|| key_pair::load(&folder.join("rsa"))).transpose()?.map(Arc::new);
        Ok(Self { tokens, default_token, private_key })
    }

    pub(super) fn token(&self, site: &str) -> &str {
        self.tokens.get(site).unwrap_or(&self.default_token)
    }

    pub(super) fn private_key(&self) -> Option<Arc<PrivateKey>> {
        self.private_key.clone()
    }

    #[cfg(test)]
    pub(super) fn of(default: &str, tokens: &[(&str, &str)]) -> Self {
        let tokens = tokens.iter().map(|&(site, token)| (site.into(), token.into())).collect();
        Self { tokens, default_token: default.into(), private_key: None }
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Credentials")
            .field("sites", &self.tokens.keys())
            .field("v1", &self.private_key.is_some())
            .finish_non_exhaustive()
    }
}

fn kept_token(path: &Path) -> Result<String, CredentialsError> {
    let token = secret_file::read_or_create(path, || Ok(random_word() + "\n"))?;
    if token.is_empty() {
        return Err(CredentialsError::unusable(
            path,
            "empty; write a token in it, or delete it to get a new one",
        ));
    }
    Ok(token)
}

/// 130 random bits in base 32, the shape of NuVotifier's tokens and challenges.
pub(super) fn random_word() -> String {
    let mut rng = rand::rng();
    (0..26).filter_map(|_| char::from_digit(rng.random_range(0..32), 32)).collect()
}
