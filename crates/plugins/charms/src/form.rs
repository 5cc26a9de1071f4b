//! The menu in which a character is made and edited. All of it is drawn from the framework.

use std::sync::Arc;

use keyfall_characters::{Input, InputKind, Method, Pool, Rolled};
use keyfall_config::{Contents, Menu, Row, Styled, Values};
use keyfall_host::files::Phrase;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::actions::Press;
use crate::catalogue::{Game, lines};
use crate::draft::{self, Draft};
use crate::profile::Profile;

pub(crate) const PATH: &str = "menus/charms/form.yml";

pub(crate) struct Form(Arc<Game>);

/// `charms:edit`
pub(crate) fn open(world: &mut World, press: &Press) -> Result<(), Phrase> {
    Player::get(world, press.player).map(|player| Profile::of(&press.game, player)).transpose()?;
    menus::open(world, press.player, Arc::new(Form(press.game.clone())));
    Ok(())
}

impl Screen for Form {
    fn menu(&self) -> &Menu {
        &self.0.form
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let (game, framework) = (&*self.0, &self.0.framework);
        let profile = Profile::of(game, player).unwrap_or_default();
        let page = Page { game, player, profile: &profile, draft: Draft::of(framework, &profile, player) };
        let values = Values::new()
            .with("framework", game.label(player, framework.name()))
            .with("is_new", profile.character.is_none())
            .with(
                "save",
                page.word(
                    if profile.character.is_none() { "form-create" } else { "form-save" },
                    Values::new(),
                ),
            )
            .with("unspent", draft::unspent(framework, &page.draft.inputs));
        Contents::new(values)
            .with_rows("methods", framework.pools().iter().flat_map(|pool| page.method_rows(pool)).collect())
            .with_rows("pools", framework.pools().iter().filter_map(|pool| page.pool_row(pool)).collect())
            .with_rows(
                "inputs",
                framework.inputs().iter().filter_map(|input| page.input_row(input)).collect(),
            )
    }
}

/// The form for one player at one moment.
struct Page<'a> {
    game: &'a Game,
    player: Player<'a>,
    profile: &'a Profile,
    draft: Draft<'a>,
}

impl Page<'_> {
    fn method_rows(&self, pool: &Pool) -> Vec<Row> {
        let Some(input) = &pool.method_input else { return Vec::new() };
        let row = |method: &Method| {
            let is_chosen = pool.method(&self.draft.inputs) == Ok(method);
            Row::new(
                if is_chosen { "chosen" } else { "item" },
                self.method_values(pool, method).with("input", input),
            )
        };
        pool.methods.iter().filter(|method| self.draft.offers(pool, method)).map(row).collect()
    }

    /// What is left to spend, or the button that rolls.
    fn pool_row(&self, pool: &Pool) -> Option<Row> {
        let method = pool.method(&self.draft.inputs).ok()?;
        let mut values = self.method_values(pool, method);
        let template = match method {
            Method::PointBuy { .. } | Method::Budget { .. } => "budget",
            Method::Roll(_) if self.profile.character.is_some() => "item",
            Method::Roll(_) if self.draft.totals(pool, method).is_none() => "roll",
            Method::Roll(_) => "reroll",
            Method::StandardArray(_) | Method::Manual(_) => "item",
        };
        let rolled = self.profile.record().get(&pool.id).filter(|_| matches!(method, Method::Roll(_)));
        values.set("rolls", lines(rolled.into_iter().flatten().map(|it| self.roll_line(it))));
        Some(Row::new(template, values))
    }

    fn input_row(&self, input: &Input) -> Option<Row> {
        if self.game.framework.pools().iter().any(|pool| pool.method_input.as_ref() == Some(&input.id)) {
            return None;
        }
        let pool = self.draft.pool_of(&input.id);
        let mut values = pool.map(|(pool, method)| self.method_values(pool, method)).unwrap_or_default();
        let template = match (&input.kind, pool) {
            (InputKind::Text, _) => "text",
            (InputKind::Choice(_), _) => "choice",
            (_, Some((pool, method @ (Method::StandardArray(_) | Method::Roll(_))))) => {
                self.draft.totals(pool, method).map(|_| "assigned")?
            }
            (_, Some((_, method @ (Method::PointBuy { .. } | Method::Budget { .. })))) => {
                let score = self.draft.score(&input.id);
                let can_rise = self.draft.range(input).is_some_and(|range| score < *range.end());
                let costs = method.cost(score + 1).zip(method.cost(score)).filter(|_| can_rise);
                values.set(
                    "cost",
                    costs.map_or_else(|| "-".to_owned(), |(next, now)| (next - now).to_string()),
                );
                "bought"
            }
            _ => "item",
        };
        if let Some(range) = self.draft.range(input) {
            values = values.with("min", *range.start()).with("max", *range.end());
        }
        let values = values
            .with("input", &input.id)
            .with("label", self.game.label(self.player, &input.label))
            .with("value", self.draft.inputs.get(&input.id)?.to_string())
            .with("amount", self.draft.score(&input.id).clamp(1, 64));
        Some(Row::new(template, values))
    }

    fn method_values(&self, pool: &Pool, method: &Method) -> Values {
        let mut terms = Values::new();
        if let Some(range) = method.range() {
            terms = terms.with("min", *range.start()).with("max", *range.end());
        }
        let (name, about) = match method {
            Method::StandardArray(values) => {
                terms.set("values", joined(values, ", "));
                ("method-standard-array-name", "method-standard-array-about")
            }
            Method::PointBuy { budget, .. } => {
                terms.set("budget", *budget);
                ("method-point-buy-name", "method-point-buy-about")
            }
            Method::Budget { total, .. } => {
                terms.set("budget", *total);
                ("method-budget-name", "method-budget-about")
            }
            Method::Manual(_) => ("method-manual-name", "method-manual-about"),
            Method::Roll(roll) => {
                let (min, max) = roll.totals().into_inner();
                terms = terms.with("dice", &roll.notation).with("min", min).with("max", max);
                ("method-roll-name", "method-roll-about")
            }
        };
        if let Some(spending) = pool.spending(&self.draft.inputs) {
            terms = terms.with("remaining", spending.remaining).with("spent", spending.spent);
        }
        let (name, about) = (self.word(name, Values::new()), self.word(about, terms.clone()));
        terms
            .with("pool", &pool.id)
            .with("pool_label", self.game.label(self.player, &pool.label))
            .with("method", method.name())
            .with("method_name", name)
            .with("method_about", about)
    }

    fn roll_line(&self, rolled: &Rolled) -> Styled {
        let values = Values::new()
            .with("total", rolled.total)
            .with("dice", joined(&rolled.dice, " "))
            .with("dropped", joined(&rolled.dropped, " "));
        self.word("roll-line", values)
    }

    fn word(&self, key: &'static str, values: Values) -> Styled {
        self.game.phrase(key, values).render_for(self.player)
    }
}

fn joined(numbers: &[impl ToString], between: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(between)
}
