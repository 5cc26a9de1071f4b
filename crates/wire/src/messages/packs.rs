//! The server's resource pack.

use keyfall_config::Styled;
use uuid::Uuid;

use crate::fields::When;
use crate::text::{Text, is_web_address};
use crate::{Clientbound, Message, Writer};

/// A modern client can hold several packs. This id tells the server's from a proxy's.
pub(crate) const PACK: Uuid = Uuid::from_u128(0x6b65_7966_616c_4c00_8000_0000_7061_636b);

/// Asks a client to download a resource pack.
#[derive(Clone, Copy)]
pub struct OfferPack<'a> {
    /// One that it [takes](Self::takes_url).
    pub url: &'a str,
    /// Forty hexadecimal digits in lower case.
    pub sha1: &'a str,
    /// Whether the client tells its player that they cannot stay without it.
    pub is_required: bool,
    /// Shown below the game's own question.
    pub prompt: Option<&'a Styled>,
}

impl OfferPack<'_> {
    /// Whether every version can download from this address.
    pub fn takes_url(url: &str) -> bool {
        url.is_ascii() && is_web_address(url)
    }
}

impl Message for OfferPack<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self { url, sha1, is_required, prompt }, version) = (*self, out.version());
        let (id, prompt) = (When(version.is_modern(), PACK), prompt.map(|text| Text(version, text)));
        out.packet(Clientbound::ResourcePackPush, (id, url, sha1, is_required, prompt));
    }
}

/// Undoes [`OfferPack`]. 1.20.1 keeps its pack until it gets another or leaves.
pub struct WithdrawPack;

impl Message for WithdrawPack {
    fn write(&self, out: &mut Writer<'_>) {
        if out.version().is_modern() {
            out.packet(Clientbound::ResourcePackPop, Some(PACK));
        }
    }
}
