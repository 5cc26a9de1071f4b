//! The framework's refusals, in a player's words.

use keyfall_characters::{CharacterError, InputFault, PoolFault, Refusal, RuleError};
use keyfall_config::Values;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;

use crate::catalogue::Game;

/// Why a charm cannot be put on.
pub(crate) fn list(game: &Game, charm: &str, refusal: &Refusal) -> Phrase {
    let values = Values::new().with("charm", charm);
    match refusal {
        Refusal::SameName { name } => game.phrase("wear-same-name", values.with("name", name)),
        Refusal::ListCap { label, max } => {
            game.phrase("wear-cap", values.with("kind", label).with("max", *max))
        }
        Refusal::ListFull { max } => game.phrase("wear-full", values.with("max", *max)),
        Refusal::WrongType | Refusal::NotInList => game.phrase("wear-retired", values),
    }
}

/// Why a character cannot be saved.
pub(crate) fn character(game: &Game, player: Player<'_>, error: &CharacterError) -> Phrase {
    match error {
        CharacterError::Pool { pool: id, fault } => pool(game, id, *fault),
        CharacterError::Input { input: id, fault } => input(game, id, fault),
        CharacterError::Rule(error) => rule(game, player, error),
    }
}

pub(crate) fn pool(game: &Game, id: &str, fault: PoolFault) -> Phrase {
    let key = match fault {
        PoolFault::PointBuyBudget | PoolFault::BudgetTotal => "scores-over-budget",
        PoolFault::RollMissing => "scores-not-rolled",
        _ => "scores-invalid",
    };
    let label = game.framework.pools().iter().find(|pool| pool.id == id).map_or(id, |pool| &pool.label);
    game.phrase(key, Values::new().with("pool", label).with("code", fault.to_string()))
}

pub(crate) fn input(game: &Game, id: &str, fault: &InputFault) -> Phrase {
    let values = Values::new().with("input", game.framework.input(id).map_or(id, |input| &input.label));
    match fault {
        InputFault::Missing => game.phrase("input-missing", values.with("id", id)),
        InputFault::Unknown(_) => game.phrase("input-unknown", values),
        InputFault::Range(range) => {
            game.phrase("input-range", values.with("min", *range.start()).with("max", *range.end()))
        }
        InputFault::Option(options) => {
            game.phrase("input-option", values.with("options", options.join(", ")))
        }
        InputFault::Text => game.phrase("input-text", values),
    }
}

/// Only the owner can mend a rule, so the log hears of it too.
pub(crate) fn rule(game: &Game, player: Player<'_>, error: &RuleError) -> Phrase {
    tracing::warn!("A rule failed for the character of {}: {error}", player.name());
    game.phrase("rule-failed", Values::new().with("rule", &error.file))
}
