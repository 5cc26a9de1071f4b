//! Offers a resource pack, and hears what came of it. The server itself never downloads it.

pub use keyfall_wire::PackAnswer;
use keyfall_wire::messages::{OfferPack, WithdrawPack};
use valence::prelude::*;

use crate::events::{Raised, raise};
use crate::outgoing;
use crate::placeholders::Text;
use crate::players::Player;

const URL_BYTES_MAX: usize = 2048;
const SHA1_DIGITS: usize = 40;

/// A zip file on the web that clients download.
#[derive(Clone, Debug)]
pub struct ResourcePack {
    url: String,
    sha1: String,
    /// Whether the game tells players that they cannot stay without it. To hold them to that, see [`PackAnswered`].
    pub is_required: bool,
    /// Shown below the game's own question.
    pub prompt: Option<Text>,
}

/// Why no client could get a pack.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// Its address.
    #[error(
        "the address of the pack must start with https:// or http:// and have {URL_BYTES_MAX} characters at most; \
         write a space or an accented letter as a browser does, such as %20"
    )]
    Url,
    /// Its hash.
    #[error(
        "the SHA-1 hash of the pack must be {SHA1_DIGITS} characters from 0-9 and a-f; `sha1sum` prints it"
    )]
    Sha1,
}

impl ResourcePack {
    /// One that players may decline. `sha1` is the hash of the file, in hexadecimal digits.
    pub fn new(url: &str, sha1: &str) -> Result<Self, PackError> {
        let (url, sha1) = (url.trim(), sha1.trim());
        if url.len() > URL_BYTES_MAX || !OfferPack::takes_url(url) {
            return Err(PackError::Url);
        }
        if sha1.len() != SHA1_DIGITS || !sha1.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(PackError::Sha1);
        }
        Ok(Self { url: url.to_owned(), sha1: sha1.to_ascii_lowercase(), is_required: false, prompt: None })
    }
}

/// Raised once for each offer, when the player's client has said what came of it.
#[non_exhaustive]
pub struct PackAnswered {
    /// Whose client.
    pub player: Entity,
    /// What it said.
    pub answer: PackAnswer,
    /// Whether the pack is required.
    pub is_required: bool,
}

impl Raised for PackAnswered {}

/// The pack that a player was last offered.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Offer {
    pack: ResourcePack,
    answer: Option<PackAnswer>,
}

impl Offer {
    /// A client freezes while it loads a pack, so it is asked again only if that can change something.
    fn covers(&self, pack: &ResourcePack) -> bool {
        let must_reconsider =
            pack.is_required && !self.pack.is_required && self.answer != Some(PackAnswer::Loaded);
        self.pack.url == pack.url && self.pack.sha1 == pack.sha1 && !must_reconsider
    }
}

/// Offers a player a pack in place of the last one, unless it is the same. `None` takes the last one away, except
/// in 1.20.1, which keeps it until the player leaves. Bedrock players cannot use a pack, and are offered none.
pub fn offer_pack(world: &mut World, player: Entity, pack: Option<&ResourcePack>) {
    let Some(reader) = Player::get(world, player).filter(|reader| !reader.is_bedrock()) else { return };
    let prompt = pack.and_then(|pack| Some(pack.prompt.as_ref()?.render(reader)));
    if let Some(mut last) = world.get_mut::<Offer>(player) {
        if let Some(pack) = pack.filter(|pack| last.covers(pack)) {
            last.pack.is_required = pack.is_required;
            return;
        }
        world.entity_mut(player).remove::<Offer>();
        outgoing::send(world, player, &WithdrawPack);
    }
    let Some(pack @ ResourcePack { url, sha1, is_required, .. }) = pack else { return };
    let prompt = prompt.as_ref().filter(|prompt| !prompt.is_empty());
    outgoing::send(world, player, &OfferPack { url, sha1, is_required: *is_required, prompt });
    world.entity_mut(player).insert(Offer { pack: pack.clone(), answer: None });
}

pub(crate) fn answered(world: &mut World, player: Entity, answer: PackAnswer) {
    let Some(mut offer) = world.get_mut::<Offer>(player).filter(|offer| offer.answer.is_none()) else {
        return;
    };
    offer.answer = Some(answer);
    let is_required = offer.pack.is_required;
    raise(world, &PackAnswered { player, answer, is_required });
}
