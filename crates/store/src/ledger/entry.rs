//! What a ledger entry can move, and why.

use keyfall_core::{BatchId, CrateId, Currency, Item, Keys, Money, RewardId, Thing, TierId};

use crate::Granted;

/// What an entry moves.
///
/// Keys, money, unlocks and op are moved by the entry itself. For the rest, which lie in inventories, deliveries,
/// batches and grants, the caller makes the move and the entry only records it.
#[derive(Clone, Copy)]
pub(crate) enum Asset<'a> {
    Keys(&'a CrateId, Keys),
    Unlock(&'a CrateId, &'a RewardId),
    /// Nothing, about a reward: it was given to someone who had it, or its limit began to count.
    NoteOn(&'a CrateId, &'a RewardId),
    Op,
    Money(&'a Currency, Money),
    KeyItems(&'a CrateId, BatchId, u32),
    /// Openings that a batch could still pay for.
    Allowance(&'a CrateId, BatchId, u32),
    /// Other items, with the crate that they were a token or a legacy key of.
    Things(Option<&'a CrateId>, &'a Thing, u32),
    /// A count for the audit: the `prize` entries of a win, besides any unlocks, openings that cost no key, or
    /// their extra prizes.
    Count(&'a CrateId, u32),
    /// A group or a node, for this many milliseconds; 0 for all time.
    Grant(&'a Granted, i64),
    /// Nothing: the entry is there for the history.
    Note,
}

impl<'a> Asset<'a> {
    pub(crate) fn items(item: &'a Item, count: u32) -> Self {
        match item {
            Item::Key { crate_id, batch } => Self::KeyItems(crate_id, *batch, count),
            Item::Thing(thing) => Self::Things(None, thing, count),
        }
    }

    /// The ledger's `kind`, `scope` and `amount`.
    pub(crate) fn columns(self) -> (&'static str, &'a str, i64) {
        match self {
            Self::Keys(crate_id, keys) => ("key", crate_id.as_str(), keys.get().into()),
            Self::Unlock(crate_id, _) => ("unlock", crate_id.as_str(), 1),
            Self::NoteOn(crate_id, _) => ("note", crate_id.as_str(), 0),
            Self::Op => ("op", "", 1),
            Self::Money(currency, money) => ("money", currency.as_str(), money.hundredths().cast_signed()),
            Self::KeyItems(crate_id, _, count) => ("key-item", crate_id.as_str(), count.into()),
            Self::Allowance(crate_id, _, count) => ("allowance", crate_id.as_str(), count.into()),
            Self::Things(crate_id, thing, count) => {
                let kind = if thing.counted.is_some() { "counted" } else { "item" };
                (kind, crate_id.map_or("", CrateId::as_str), count.into())
            }
            Self::Grant(_, millis) => ("grant", "", millis),
            Self::Count(crate_id, count) => ("note", crate_id.as_str(), count.into()),
            Self::Note => ("note", "", 0),
        }
    }
}

/// Why it moves.
#[derive(Clone, Copy)]
pub(crate) enum Reason<'a> {
    Start,
    /// From a name to the account that logged in with it.
    Claim,
    Give,
    Take,
    Set,
    Clear,
    /// The charge for an opening.
    Open,
    OpenLegacy,
    /// How many prizes a charge pays for beyond one for each opening.
    ExtraPrizes,
    /// What an opening or a reroll costs beyond one key for each opening.
    Cost,
    /// Money for a duplicate, or the cost of an offer that was withdrawn.
    Refund,
    /// Stands for the prize of an opening until its player has chosen.
    Offer,
    Reroll,
    /// Ends an offer, and stands for the charge of the prize that follows it.
    Choose,
    /// Ends an offer without a prize.
    Withdraw,
    /// Key items become account keys.
    Deposit,
    /// From one player to another.
    Send,
    Win(Drawn<'a>),
    Duplicate(Drawn<'a>),
    /// The item that comes with an unlock.
    Token(Drawn<'a>),
    Milestone(Drawn<'a>),
    /// A part of a bundle.
    Prize,
    Limit,
    KeyUsedUp,
    KeyVoid,
    Drop,
    PickUp,
    Return,
    Creative,
    ClearInventory,
    Cancel,
    Revoke,
    /// A give that came after its own revoke.
    Blocked,
    /// A command has reached another server.
    Delivered,
    Void,
    Reissue,
    Import,
    Vote,
    Purchase,
    Craft,
    Ban,
    Pardon,
    Whitelist,
    Unwhitelist,
    /// One account's things became another's.
    Transfer,
    /// What an erased player still held.
    Erase,
    /// A plugin's transaction, in that plugin's own word.
    Plugin {
        plugin: &'a str,
        cause: &'a str,
    },
}

/// The words that the audit and the history give a meaning, and that a plugin therefore cannot use.
const RESERVED: &str = "start claim give take set clear open open-legacy win duplicate token milestone prize limit \
    key-used-up key-void drop pick-up picked-up-by-other return creative clear-inventory cancel revoke blocked \
    delivered void reissue reset import vote purchase craft ban pardon whitelist unwhitelist op deop transfer erase \
    cost refund offer reroll choose withdraw deposit send extra-prizes";

/// What a reel landed on.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    pub(crate) reward: &'a RewardId,
    pub(crate) tier: Option<&'a TierId>,
}

impl<'a> Reason<'a> {
    pub(crate) fn is_reserved(word: &str) -> bool {
        RESERVED.split(' ').any(|reserved| reserved == word)
    }

    pub(crate) fn word(self) -> &'a str {
        match self {
            Self::Start => "start",
            Self::Claim => "claim",
            Self::Give => "give",
            Self::Take => "take",
            Self::Set => "set",
            Self::Clear => "clear",
            Self::Open => "open",
            Self::OpenLegacy => "open-legacy",
            Self::ExtraPrizes => "extra-prizes",
            Self::Cost => "cost",
            Self::Refund => "refund",
            Self::Offer => "offer",
            Self::Reroll => "reroll",
            Self::Choose => "choose",
            Self::Withdraw => "withdraw",
            Self::Deposit => "deposit",
            Self::Send => "send",
            Self::Win(_) => "win",
            Self::Duplicate(_) => "duplicate",
            Self::Token(_) => "token",
            Self::Milestone(_) => "milestone",
            Self::Prize => "prize",
            Self::Limit => "limit",
            Self::KeyUsedUp => "key-used-up",
            Self::KeyVoid => "key-void",
            Self::Drop => "drop",
            Self::PickUp => "pick-up",
            Self::Return => "return",
            Self::Creative => "creative",
            Self::ClearInventory => "clear-inventory",
            Self::Cancel => "cancel",
            Self::Revoke => "revoke",
            Self::Blocked => "blocked",
            Self::Delivered => "delivered",
            Self::Void => "void",
            Self::Reissue => "reissue",
            Self::Import => "import",
            Self::Vote => "vote",
            Self::Purchase => "purchase",
            Self::Craft => "craft",
            Self::Ban => "ban",
            Self::Pardon => "pardon",
            Self::Whitelist => "whitelist",
            Self::Unwhitelist => "unwhitelist",
            Self::Transfer => "transfer",
            Self::Erase => "erase",
            Self::Plugin { cause, .. } => cause,
        }
    }

    pub(super) fn plugin(self) -> Option<&'a str> {
        match self {
            Self::Plugin { plugin, .. } => Some(plugin),
            _ => None,
        }
    }

    pub(super) fn drawn(self) -> Option<Drawn<'a>> {
        match self {
            Self::Win(drawn) | Self::Duplicate(drawn) | Self::Token(drawn) | Self::Milestone(drawn) => {
                Some(drawn)
            }
            _ => None,
        }
    }
}
