//! RCON has no status, so a command's fate is read from its reply, in any case and any colour.

use super::Failure;

/// How the game and EssentialsX say that the player is not on that server.
const ABSENT: &[&str] = &["No player was found", "No entity was found", "Error: Player not found"];

/// How the game's refusals begin, and those of Bukkit, EssentialsX and Keyfall. A test holds these two lists against
/// the game's own texts.
#[rustfmt::skip]
const REFUSAL_STARTS: &[&str] = &[
    "An entity is required", "An internal error", "An unexpected error", "A player is required",
    "Can't ", "Cannot ", "Could not ", "Couldn't ", "Error:", "Expected ", "Failed to ", "Found no ",
    "Incomplete ", "Incorrect ", "Invalid ", "Missing ", "Nothing changed", "Only ", "Too many ", "Unable to ",
    "Unclosed ", "Unexpected ", "Unknown ",
    "No advancement ", "No blocks ", "No bossbar ", "No chunks ", "No items ", "No new recipes ", "No recipes ",
    "No relevant ", "No schedules ", "No targets ",
    "Enable only ", "Reload failed", "Target ", "That player ", "That position ", "The source ", "The target ", "There is no ", "Test failed",
    "Block ", "Element '", "Entity ", "Option '", "Property '", "Resulting NBT ", "Selector not ", "Tags aren't ",
    "This argument ", "Player is ", "Players can't ", "You can only ", "You cannot ", "You must ",
];

/// For refusals that begin with a name.
#[rustfmt::skip]
const REFUSAL_PARTS: &[&str] = &[
    " already exists", " already present ", " can only stack ", " cannot be ", " cannot support ",
    " couldn't start ", " does not contain ", " has no modifier ", " has wrong type ", " is already ",
    " is higher than the maximum ", " is not a container", " is not a valid ", " is not enabled", " is not holding ", " is not marked ",
    " is not in spectator ", " is not riding ", " is read-only", " must be at least ", " must be non-negative",
    " must not be ", " shouldn't be ", " too far away ", " was not visible ",
];

/// How an owner's plugins begin their replies. These are tried before the words that Keyfall knows, and a reply that
/// matches nothing is a success.
#[derive(Clone, Debug, Default)]
pub struct Replies {
    /// The command did nothing, and may work later.
    pub retry: Vec<String>,
    /// The command did nothing, and will not work.
    pub fail: Vec<String>,
    /// The command needs no more attention, though the reply may read like a refusal.
    pub delivered: Vec<String>,
}

impl Replies {
    /// What became of the command that got this reply.
    pub fn judge(&self, reply: &str) -> Result<(), Failure> {
        let reply = without_colors(reply);
        let lower = reply.to_lowercase();
        if starts_with_any(&lower, &self.retry) {
            Err(Failure::Deferred(reply))
        } else if starts_with_any(&lower, &self.fail) {
            Err(Failure::Refused(reply))
        } else if starts_with_any(&lower, &self.delivered) {
            Ok(())
        } else if starts_with_any(&lower, ABSENT) {
            Err(Failure::Deferred(reply))
        } else if is_refusal(&lower) {
            Err(Failure::Refused(reply))
        } else {
            Ok(())
        }
    }
}

/// Whether the server has no such command, so that nothing was run.
pub(super) fn is_unknown_command(reply: &str) -> bool {
    starts_with_any(
        &without_colors(reply).to_lowercase(),
        &["Unknown or incomplete command", "Unknown command"],
    )
}

fn is_refusal(lower: &str) -> bool {
    // A success may quote anything in brackets or after a colon, as in `Gave 1 [What cannot be broken]`.
    let unquoted = lower.split('[').next().and_then(|text| text.split(": ").next()).unwrap_or(lower);
    starts_with_any(lower, REFUSAL_STARTS)
        || REFUSAL_PARTS.iter().any(|part| unquoted.contains(part))
        || lower.ends_with("<--[here]")
}

fn starts_with_any(lower: &str, starts: &[impl AsRef<str>]) -> bool {
    starts.iter().any(|start| lower.starts_with(&start.as_ref().to_lowercase()))
}

pub(super) fn without_colors(text: &str) -> String {
    let mut pieces = text.split('§');
    let first = pieces.next().unwrap_or_default().chars();
    first.chain(pieces.flat_map(|piece| piece.chars().skip(1))).collect::<String>().trim().to_owned()
}
