//! Velocity's modern forwarding: the server asks during the login, and the proxy signs its answer.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use valence::prelude::*;
use valence::protocol::packets::login::LoginQueryRequestS2c;
use valence::protocol::{Decode, Property, RawBytes, VarInt};

use super::{Distrust, Secret, address};
use crate::net::Profile;

/// The form without chat keys, which is all that a 1.20.1 server needs.
const VERSION: u8 = 1;
const SIGNATURE_BYTES: usize = 32;

pub(in crate::net) fn question() -> LoginQueryRequestS2c<'static> {
    let channel = ident!("velocity:player_info").into();
    LoginQueryRequestS2c { message_id: VarInt(0), channel, data: RawBytes(&[VERSION]) }
}

/// A client that is no proxy answers with nothing.
pub(in crate::net) fn verify(secret: &Secret, answer: Option<&[u8]>) -> Result<Profile, Distrust> {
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
