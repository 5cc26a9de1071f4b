//! NuVotifier's `rsa` folder: each key is DER, written as one line of base64.

use std::io;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey};
use rsa::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use rsa::traits::PublicKeyParts;
use rsa::{PrivateKey, PublicKey};

use super::message::BLOCK_BYTES;
use super::{CredentialsError, secret_file};

const LONE_PUBLIC_KEY: &str = "missing, though public.key is there; restore it, \
    or delete public.key to get a new pair that every v1 site must then be given";
const NO_PRIVATE_KEY: &str = "not an RSA private key in base64; restore it, \
    or delete the rsa folder to get a new pair that every v1 site must then be given";
const WRONG_SIZE: &str = "not a 2048-bit key, the only size that Votifier works with";
const NO_PUBLIC_KEY: &str = "not an RSA public key in base64; delete it to have it made from private.key";
const MISMATCH: &str = "does not belong to private.key; restore the pair, \
    or delete this file to have it made from private.key";

/// The private key is written first, so a crash in between leaves the half that can be completed.
pub(super) fn load(folder: &Path) -> Result<PrivateKey, CredentialsError> {
    let (private_path, public_path) = (folder.join("private.key"), folder.join("public.key"));

    let text = secret_file::read_or_create(&private_path, || {
        if public_path.exists() {
            return Err(io::Error::new(io::ErrorKind::NotFound, LONE_PUBLIC_KEY));
        }
        let key = PrivateKey::new(&mut rand::rng(), BLOCK_BYTES * 8).map_err(io::Error::other)?;
        Ok(BASE64_STANDARD.encode(key.to_pkcs8_der().map_err(io::Error::other)?.as_bytes()))
    })?;
    let private =
        parse_private(&text).ok_or_else(|| CredentialsError::unusable(&private_path, NO_PRIVATE_KEY))?;
    if private.size() != BLOCK_BYTES {
        return Err(CredentialsError::unusable(&private_path, WRONG_SIZE));
    }

    let public = private.to_public_key();
    let text = secret_file::read_or_create(&public_path, || {
        Ok(BASE64_STANDARD.encode(public.to_public_key_der().map_err(io::Error::other)?.as_bytes()))
    })?;
    match parse_public(&text) {
        Some(found) if found == public => Ok(private),
        Some(_) => Err(CredentialsError::unusable(&public_path, MISMATCH)),
        None => Err(CredentialsError::unusable(&public_path, NO_PUBLIC_KEY)),
    }
}

fn parse_private(text: &str) -> Option<PrivateKey> {
    let der = der(text)?;
    PrivateKey::from_pkcs8_der(&der).ok().or_else(|| PrivateKey::from_pkcs1_der(&der).ok())
}

fn parse_public(text: &str) -> Option<PublicKey> {
    let der = der(text)?;
    PublicKey::from_public_key_der(&der).ok().or_else(|| PublicKey::from_pkcs1_der(&der).ok())
}

/// Keys pass through web forms and other tools, which wrap them and add PEM headers.
fn der(text: &str) -> Option<Vec<u8>> {
    let is_header = |part: &str| part.starts_with("BEGIN ") || part.starts_with("END ");
    let base64: String =
        text.split("-----").filter(|part| !is_header(part)).flat_map(str::split_whitespace).collect();
    BASE64_STANDARD.decode(base64).ok()
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::fuzz::{hostile, repeatable};

    static SMALL_KEY: LazyLock<PrivateKey> =
        LazyLock::new(|| PrivateKey::new(&mut StdRng::seed_from_u64(1), 1024).unwrap());

    fn private_der() -> Vec<u8> {
        SMALL_KEY.to_pkcs8_der().unwrap().as_bytes().into()
    }

    #[test]
    fn a_key_of_another_size_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("private.key"), BASE64_STANDARD.encode(private_der())).unwrap();
        assert!(load(folder.path()).unwrap_err().to_string().ends_with(WRONG_SIZE));
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn a_damaged_key_never_panics(
            der in prop_oneof![
                hostile(private_der()),
                hostile(SMALL_KEY.to_public_key().to_public_key_der().unwrap().into_vec()),
            ],
        ) {
            for text in [BASE64_STANDARD.encode(&der), String::from_utf8_lossy(&der).into()] {
                prop_assert!(parse_private(&text).is_none() || parse_public(&text).is_none());
            }
        }
    }
}
