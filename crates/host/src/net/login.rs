//! Finds out who is logging in.

use std::net::IpAddr;

use anyhow::{Context, Result, ensure};
use keyfall_core::PlayerName;
use md5::{Digest, Md5};
use valence::Text;
use valence::lang::keys;
use valence::protocol::packets::handshaking::HandshakeC2s;
use valence::protocol::packets::login::*;
use valence::protocol::{MINECRAFT_VERSION, PROTOCOL_VERSION, VarInt};

use super::handshake::Wire;
use super::outbox::Cipher;
use super::proxy::{Distrust, bungeecord, velocity};
use super::session::Sessions;
use super::{Gate, LOG, Profile, Proof};

const BAD_NAME: &str = "A player name has 1 to 16 letters, digits or underscores.";

/// Refusals at this stage use the client's own translations: it has not told us its language yet.
type Verdict = Result<Profile, Text>;

pub(super) async fn log_in(
    gate: &Gate,
    wire: &mut Wire,
    handshake: &HandshakeC2s<'_>,
    ip: IpAddr,
) -> Result<Option<Profile>> {
    let profile = match identify(gate, wire, handshake, ip).await? {
        Ok(profile) => profile,
        Err(reason) => return wire.send(&LoginDisconnectS2c { reason: reason.into() }).await.map(|()| None),
    };
    if let Some(threshold) = gate.threshold {
        // Valence means the largest packet that is not compressed, and the protocol the smallest that is.
        wire.send(&LoginCompressionS2c { threshold: VarInt(threshold as i32 + 1) }).await?;
        wire.encoder.set_compression(Some(threshold));
        wire.frames.expect_compression();
    }
    Ok(Some(profile))
}

async fn identify(gate: &Gate, wire: &mut Wire, handshake: &HandshakeC2s<'_>, ip: IpAddr) -> Result<Verdict> {
    // Read before any refusal: closing a socket with unread bytes can lose the reason on its way.
    let hello = wire.receive().await?;
    if handshake.protocol_version.0 != PROTOCOL_VERSION {
        return Ok(Err(Text::translate(
            keys::MULTIPLAYER_DISCONNECT_INCOMPATIBLE,
            [MINECRAFT_VERSION.into()],
        )));
    }
    let LoginHelloC2s { username, .. } = hello.decode()?;
    let Ok(name) = username.parse::<PlayerName>() else { return Ok(Err(BAD_NAME.into())) };
    if !gate.bedrock_prefix.allows(&name) {
        LOG.warn(format_args!(
            "Refused a login as {name} from {ip}: bedrock-prefix is {:?}; set it as Floodgate's username-prefix",
            gate.bedrock_prefix.as_str()
        ));
        return Ok(Err(BAD_NAME.into()));
    }
    let vouched = match &gate.proof {
        Proof::None => return Ok(Ok(offline_profile(name, ip))),
        Proof::Session(sessions) => return authenticate(sessions, wire, name, ip).await,
        Proof::BungeeCord(secret) => bungeecord::verify(secret.as_ref(), handshake.server_address, name),
        Proof::Velocity(secret) => {
            wire.send(&velocity::question()).await?;
            let frame = wire.receive().await?;
            let LoginQueryResponseC2s { data, .. } = frame.decode()?;
            velocity::verify(secret, data.map(|data| data.0))
        }
    };
    Ok(vouched.map_err(|distrust: Distrust| {
        LOG.warn(format_args!("Refused a login as {username} from {ip}: {distrust}"));
        distrust.reason().into()
    }))
}

/// The UUID is vanilla's, so that data from other offline servers matches.
pub(super) fn offline_profile(name: PlayerName, ip: IpAddr) -> Profile {
    let hash = Md5::digest(format!("OfflinePlayer:{name}"));
    let uuid = uuid::Builder::from_md5_bytes(hash.into()).into_uuid();
    Profile { name, uuid, ip, properties: Vec::new() }
}

async fn authenticate(sessions: &Sessions, wire: &mut Wire, name: PlayerName, ip: IpAddr) -> Result<Verdict> {
    let token: [u8; 16] = rand::random();
    wire.send(&LoginHelloS2c { server_id: "", public_key: sessions.public_key(), verify_token: &token })
        .await?;
    let frame = wire.receive().await?;
    let LoginKeyC2s { shared_secret, verify_token } = frame.decode()?;
    ensure!(sessions.decrypt(verify_token)? == token, "a wrong verify token");
    let secret: [u8; 16] = sessions.decrypt(shared_secret)?.try_into().ok().context("a bad shared secret")?;
    wire.cipher = Cipher::new(&secret);
    wire.frames.decrypt_with(&secret);

    Ok(match sessions.has_joined(&name, &secret).await {
        Ok(Some(known)) if known.name.eq_ignore_ascii_case(name.as_str()) => {
            Ok(Profile { name: known.name.parse()?, uuid: known.id, ip, properties: known.properties })
        }
        Ok(_) => Err(Text::translate(keys::MULTIPLAYER_DISCONNECT_UNVERIFIED_USERNAME, [])),
        Err(error) => {
            tracing::warn!("The session server did not answer for {name}: {error:#}");
            Err(Text::translate(keys::MULTIPLAYER_DISCONNECT_AUTHSERVERS_DOWN, []))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offline_uuids_are_vanillas() {
        let profile = offline_profile("Notch".parse().unwrap(), [127, 0, 0, 1].into());
        assert_eq!(profile.uuid.to_string(), "b50ad385-829d-3141-a216-7e7d7539ba7f");
    }
}
