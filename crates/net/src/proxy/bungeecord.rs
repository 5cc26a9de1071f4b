//! BungeeCord's forwarding: the player is written into the handshake's address, unsigned.

use keyfall_core::PlayerName;
use keyfall_wire::Property;
use subtle::ConstantTimeEq;

use super::{Distrust, Secret, address};
use crate::Profile;

/// The property in which BungeeGuard, and Velocity in that mode, send the secret.
const TOKEN: &str = "bungeeguard-token";
/// How the field begins that Floodgate's `send-floodgate-data` puts before the address.
const FLOODGATE: &str = "^Floodgate^";

/// Reads `host \0 address \0 uuid`, which the properties may follow as JSON.
pub(crate) fn verify(secret: Option<&Secret>, host: &str, name: PlayerName) -> Result<Profile, Distrust> {
    let mut fields = host.split('\0').skip(1).skip_while(|field| field.starts_with(FLOODGATE));
    let (Some(ip), Some(uuid)) =
        (fields.next().and_then(address), fields.next().and_then(|id| id.parse().ok()))
    else {
        return Err(Distrust::Direct("ip_forward: true"));
    };
    let properties: Vec<Property> =
        fields.next().map_or(Ok(Vec::new()), serde_json::from_str).map_err(|_| Distrust::Unreadable)?;
    // Properties are sent on to every other player, so the secret must not stay among them.
    let (tokens, properties): (Vec<_>, _) =
        properties.into_iter().partition(|property| property.name == TOKEN);
    let is_known = |secret: &Secret| matches!(&tokens[..], [token] if token.value.as_bytes().ct_eq(secret.0.as_bytes()).into());
    if secret.is_none_or(is_known) {
        Ok(Profile { name, uuid, ip, properties })
    } else {
        Err(Distrust::WrongSecret)
    }
}
