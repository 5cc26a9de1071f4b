//! Which password allows what.

use std::fmt;

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::Access;
use super::packet::BODY_BYTES_MAX;

/// Why RCON cannot start with these passwords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasswordError {
    /// A password is the empty string.
    #[error("an RCON password cannot be empty; choose a long random one")]
    Empty,
    /// No login packet could carry a password.
    #[error("an RCON password cannot be longer than {BODY_BYTES_MAX} bytes or hold a zero byte")]
    Unsendable,
    /// The password that may only give would allow everything.
    #[error("the RCON password that may only give must differ from the full one")]
    Equal,
}

/// The passwords that RCON accepts.
#[derive(Clone, PartialEq, Eq)]
pub struct Passwords {
    full: Hash,
    give_only: Option<Hash>,
}

/// Hashes all have one length, so comparing them does not give away a password's.
type Hash = [u8; 32];

impl Passwords {
    /// Checks the password for [`Access::Full`], and the optional one for [`Access::GiveOnly`].
    pub fn new(full: String, give_only: Option<String>) -> Result<Self, PasswordError> {
        let (full, give_only) = (checked(full)?, give_only.map(checked).transpose()?);
        if give_only == Some(full) {
            return Err(PasswordError::Equal);
        }
        Ok(Self { full, give_only })
    }

    pub(super) fn access(&self, attempt: &[u8]) -> Option<Access> {
        let attempt = Sha256::digest(attempt);
        let matches = |hash: &Hash| bool::from(hash.ct_eq(&attempt[..]));
        match (matches(&self.full), self.give_only.as_ref().is_some_and(matches)) {
            (true, _) => Some(Access::Full),
            (_, true) => Some(Access::GiveOnly),
            _ => None,
        }
    }
}

fn checked(password: String) -> Result<Hash, PasswordError> {
    if password.is_empty() {
        Err(PasswordError::Empty)
    } else if password.len() > BODY_BYTES_MAX || password.contains('\0') {
        Err(PasswordError::Unsendable)
    } else {
        Ok(Sha256::digest(password).into())
    }
}

impl fmt::Debug for Passwords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Passwords").finish_non_exhaustive()
    }
}
