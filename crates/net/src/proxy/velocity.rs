//! Velocity's modern forwarding: the server asks during the login, and the proxy signs its answer.

use hmac::{Hmac, KeyInit, Mac};
use keyfall_wire::Property;
use keyfall_wire::login::Query;
use sha2::Sha256;
use uuid::Uuid;
use valence::protocol::{Decode, VarInt};

use super::{Distrust, Secret, address};
use crate::Profile;

/// The form without chat keys, which is all that a server without signed chat needs.
const VERSION: u8 = 1;
const SIGNATURE_BYTES: usize = 32;

pub(crate) const QUESTION: Query<'_> = Query { channel: "velocity:player_info", data: &[VERSION] };

/// A client that is no proxy answers with nothing.
pub(crate) fn verify(secret: &Secret, answer: Option<&[u8]>) -> Result<Profile, Distrust> {
    let answer = answer.ok_or(Distrust::Direct("player-info-forwarding-mode = \"MODERN\""))?;
    let (signature, player) = answer.split_at_checked(SIGNATURE_BYTES).ok_or(Distrust::Unreadable)?;
    let mac = Hmac::<Sha256>::new_from_slice(secret.0.as_bytes()).map_err(|_| Distrust::WrongSecret)?;
    mac.chain_update(player).verify_slice(signature).map_err(|_| Distrust::WrongSecret)?;
    read(player).ok_or(Distrust::Unreadable)
}

fn read(mut player: &[u8]) -> Option<Profile> {
    let (_version, ip, uuid, name, properties) =
        <(VarInt, &str, Uuid, &str, Vec<Property>)>::decode(&mut player).ok()?;
    Some(Profile { name: name.parse().ok()?, uuid, ip: address(ip)?, properties })
}
