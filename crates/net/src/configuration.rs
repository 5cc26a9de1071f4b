//! Takes a modern client from its login to play.

use anyhow::{Result, anyhow, bail};
use keyfall_wire::Shared;
use keyfall_wire::login::{self, Configuring, FinishConfiguration, OfferPacks, Refusal, Registries};

use crate::Door;
use crate::login::Login;

/// Mods send a few packets of their own meanwhile.
const PACKETS_MAX: usize = 128;

/// The registries for a client without the game's own data pack, and for one with it.
pub(crate) struct Configurations([Shared<Registries>; 2]);

impl Default for Configurations {
    fn default() -> Self {
        Self([false, true].map(|has_pack| Shared::new(Registries { has_pack })))
    }
}

impl Configurations {
    /// Returns whether the client is ready to play. It is not if it was refused.
    pub(crate) async fn run(&self, door: &Door, login: &mut Login) -> Result<bool> {
        let version = login.socket.encoding.version;
        if !version.is_modern() {
            return Ok(true);
        }
        if let Some(reason) = door.ask(&login.profile).await? {
            return login.socket.send(&Refusal::Text(reason)).await.map(|()| false);
        }
        login.socket.send(&login.profile.welcome()).await?;
        login::read_acknowledgement(version, &login.socket.receive().await?)?;

        login.socket.send(&OfferPacks).await?;
        let Configuring::Packs { has_pack } = answer(login).await? else {
            bail!("finished before it was asked to")
        };
        login.socket.send(&self.0[usize::from(has_pack)]).await?;
        login.socket.send(&FinishConfiguration).await?;
        let Configuring::Finished = answer(login).await? else { bail!("named its packs twice") };
        Ok(true)
    }
}

async fn answer(login: &mut Login) -> Result<Configuring> {
    for _ in 0..PACKETS_MAX {
        let frame = login.socket.receive().await?;
        match Configuring::read(login.socket.encoding.version, frame, &mut login.early) {
            Ok(Configuring::Other) => {}
            answer => return answer.map_err(|fault| anyhow!("{fault:?} while it was configured")),
        }
    }
    bail!("sent more than {PACKETS_MAX} packets in place of an answer")
}
