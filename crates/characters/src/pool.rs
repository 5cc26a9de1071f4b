//! Several numeric inputs that are filled in together, and the five ways to do so.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::input::Record;
use crate::{Inputs, Roll, Value};

/// A group of scores under one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pool {
    /// Its key under `pools`.
    pub id: String,
    /// The name that players see.
    pub label: String,
    /// The ids of its inputs.
    pub inputs: Vec<String>,
    /// The input whose value is the [name](Method::name) of the method. With several methods there is one.
    pub method_input: Option<String>,
    /// At least one, in the order of the file.
    pub methods: Vec<Method>,
}

/// A way to come by the scores of a [`Pool`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// These values, in any order.
    StandardArray(Vec<i64>),
    /// Each score has a price.
    PointBuy {
        /// The most that the prices may add up to.
        budget: i64,
        /// The range of each score.
        range: RangeInclusive<i64>,
        /// The price of every score in the range.
        costs: BTreeMap<i64, i64>,
    },
    /// Any scores in this range.
    Manual(RangeInclusive<i64>),
    /// The scores themselves are added up.
    Budget {
        /// The most that they may add up to.
        total: i64,
        /// The range of each score.
        range: RangeInclusive<i64>,
    },
    /// The totals that the server rolled, in any order.
    Roll(Roll),
}

/// How much of a budget some scores take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spending {
    /// The points used.
    pub spent: i64,
    /// The points left; below zero when the scores cost too much.
    pub remaining: i64,
}

/// Why a [`Pool`] is not satisfied. It displays as its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoolFault {
    /// No method is chosen.
    #[error("method.missing")]
    MethodMissing,
    /// The pool has no such method.
    #[error("method.unknown")]
    MethodUnknown,
    /// One of its inputs has no value.
    #[error("score.missing")]
    ScoreMissing,
    /// The scores are not the listed values.
    #[error("standardArray.values")]
    StandardArrayValues,
    /// A score is not a whole number in the range.
    #[error("pointBuy.range")]
    PointBuyRange,
    /// The scores cost more than the budget.
    #[error("pointBuy.budget")]
    PointBuyBudget,
    /// A score is not a whole number in the range.
    #[error("manual.range")]
    ManualRange,
    /// A score is not a whole number in the range.
    #[error("budget.range")]
    BudgetRange,
    /// The scores add up to more than the total.
    #[error("budget.total")]
    BudgetTotal,
    /// Nothing was rolled.
    #[error("roll.missing")]
    RollMissing,
    /// The record does not hold one total for each input.
    #[error("roll.count")]
    RollCount,
    /// The dice cannot give a total of the record.
    #[error("roll.total")]
    RollTotal,
    /// The scores are not the recorded totals.
    #[error("roll.mismatch")]
    RollMismatch,
    /// A preset chose `roll`.
    #[error("roll.preset")]
    RollPreset,
}

impl Pool {
    /// The method that `inputs` choose. Defaults are not filled in.
    pub fn method(&self, inputs: &Inputs) -> Result<&Method, PoolFault> {
        if let [only] = self.methods.as_slice() {
            return Ok(only);
        }
        let name = self.method_input.as_ref().and_then(|id| inputs.get(id)).map(Value::to_string);
        let name = name.filter(|name| !name.is_empty()).ok_or(PoolFault::MethodMissing)?;
        self.methods.iter().find(|method| method.name() == name).ok_or(PoolFault::MethodUnknown)
    }

    /// What `inputs` spend, if their method has a budget. A score that is absent or has no price counts nothing.
    pub fn spending(&self, inputs: &Inputs) -> Option<Spending> {
        let method = self.method(inputs).ok()?;
        let (Method::PointBuy { budget: limit, .. } | Method::Budget { total: limit, .. }) = method else {
            return None;
        };
        let spent = self.inputs.iter().filter_map(|id| method.cost(inputs.get(id)?.whole()?)).sum();
        Some(Spending { spent, remaining: limit - spent })
    }

    pub(crate) fn check(&self, inputs: &Inputs, record: Record<'_>) -> Result<(), PoolFault> {
        let method = self.method(inputs)?;
        let rolled = match (method, record) {
            (Method::Roll(_), Record::Preset) => return Err(PoolFault::RollPreset),
            (Method::Roll(_), Record::Fresh(rolls) | Record::Kept(rolls)) => {
                rolls.get(&self.id).ok_or(PoolFault::RollMissing)?.iter().map(|it| it.total).collect()
            }
            _ => Vec::new(),
        };
        let scores = self.inputs.iter().map(|id| inputs.get(id).map(Value::whole));
        let scores: Vec<Option<i64>> = scores.collect::<Option<_>>().ok_or(PoolFault::ScoreMissing)?;

        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let within =
            |range: &RangeInclusive<i64>| scores.iter().all(|it| it.is_some_and(|it| range.contains(&it)));
        let are = |values: &[i64]| sorted(values.iter().copied().map(Some)) == sorted(scores.iter().copied());
        let affordable = || self.spending(inputs).is_some_and(|it| it.remaining >= 0);
        match method {
            Method::StandardArray(values) => require(are(values), PoolFault::StandardArrayValues),
            Method::Manual(range) => require(within(range), PoolFault::ManualRange),
            Method::PointBuy { range, .. } => {
                require(within(range), PoolFault::PointBuyRange)?;
                require(affordable(), PoolFault::PointBuyBudget)
            }
            Method::Budget { range, .. } => {
                require(within(range), PoolFault::BudgetRange)?;
                require(affordable(), PoolFault::BudgetTotal)
            }
            Method::Roll(roll) => {
                require(rolled.len() == scores.len(), PoolFault::RollCount)?;
                let is_kept = matches!(record, Record::Kept(_));
                require(is_kept || rolled.iter().all(|&total| roll.can_give(total)), PoolFault::RollTotal)?;
                require(are(&rolled), PoolFault::RollMismatch)
            }
        }
    }
}

fn sorted(scores: impl Iterator<Item = Option<i64>>) -> Vec<Option<i64>> {
    let mut scores: Vec<_> = scores.collect();
    scores.sort_unstable();
    scores
}

impl Method {
    /// Its key under `methods`, such as `pointBuy`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::StandardArray(_) => "standardArray",
            Self::PointBuy { .. } => "pointBuy",
            Self::Manual(_) => "manual",
            Self::Budget { .. } => "budget",
            Self::Roll(_) => "roll",
        }
    }

    /// The range in which a player picks each score, unless the method hands out values to assign.
    /// The input's own range applies as well.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::PointBuy { range, .. } | Self::Manual(range) | Self::Budget { range, .. } => {
                Some(range.clone())
            }
            Self::StandardArray(_) | Self::Roll(_) => None,
        }
    }

    /// What one score takes from the budget, if the method has one and the score has a price.
    pub fn cost(&self, score: i64) -> Option<i64> {
        match self {
            Self::PointBuy { costs, .. } => costs.get(&score).copied(),
            Self::Budget { .. } => Some(score),
            _ => None,
        }
    }
}
