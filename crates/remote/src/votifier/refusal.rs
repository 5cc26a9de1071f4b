//! Why a vote did not count, in words for the owner's log and for the site.

use super::message::FRAME_BYTES_MAX;
use super::v2::NAME_CHARS_MAX;

/// The sender's text comes last in each line, since long lines are cut.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the message stopped after {0} bytes")]
    CutShort(usize),
    #[error("the message is longer than {FRAME_BYTES_MAX} bytes")]
    TooLong,
    #[error(
        "it sent a PROXY protocol header; if it is your proxy, add its address to votifier.trusted-proxies"
    )]
    UntrustedProxy,
    #[error("its PROXY protocol header cannot be read")]
    BadProxyHeader,
    #[error("protocol v1 is turned off; set the site to v2 and give it a token")]
    V1Off,
    #[error("not a vote encrypted for this server; check that the site has the text of rsa/public.key")]
    BadBlock,
    #[error("the message is not a v2 vote: {0}")]
    Malformed(String),
    #[error("the challenge is not the one this connection was given")]
    WrongChallenge,
    #[error("the signature does not match; check the token of the site {0:?}")]
    WrongSignature(String),
    #[error("the player name is longer than {NAME_CHARS_MAX} characters: {0:?}")]
    LongName(String),
    #[error("{0}")]
    Declined(String),
    #[error("the server did not confirm the vote")]
    Unconfirmed,
}

impl Refusal {
    /// The `cause` of a v2 error.
    pub(super) fn cause(&self) -> &'static str {
        match self {
            Self::CutShort(_)
            | Self::TooLong
            | Self::BadProxyHeader
            | Self::Malformed(_)
            | Self::LongName(_) => "Malformed",
            Self::UntrustedProxy
            | Self::V1Off
            | Self::BadBlock
            | Self::WrongChallenge
            | Self::WrongSignature(_) => "Unauthorized",
            Self::Declined(_) | Self::Unconfirmed => "NotCounted",
        }
    }
}
