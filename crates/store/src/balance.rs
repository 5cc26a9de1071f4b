//! What balances of keys and of money have in common.

use std::fmt::Display;

use keyfall_core::{CrateId, Currency, Keys, Money};

use crate::StoreError;
use crate::error::{Result, within};
use crate::holder::Holder;
use crate::ledger::Asset;
use crate::sql::Sql;

/// What a balance is counted in.
pub(crate) trait Amount: Copy + Ord + Display {
    /// What tells one holder's balances apart.
    type Scope: Display;

    const MAX: Self;

    /// What the stored arguments of a ref begin with, which can never change.
    const REF_PREFIX: &'static str;

    fn held(sql: &dyn Sql, holder: &Holder, scope: &Self::Scope) -> Result<Self>;

    fn asset(self, scope: &Self::Scope) -> Asset<'_>;

    fn describe(self, scope: &Self::Scope) -> String;

    /// Refuses a give of nothing.
    fn check_gift(self) -> Result<()>;

    fn checked_add(self, other: Self) -> Option<Self>;

    fn checked_sub(self, other: Self) -> Option<Self>;
}

impl Amount for Keys {
    type Scope = CrateId;

    const MAX: Self = Self::MAX;
    const REF_PREFIX: &'static str = "";

    fn held(sql: &dyn Sql, holder: &Holder, crate_id: &CrateId) -> Result<Self> {
        holder.keys(sql, crate_id)
    }

    fn asset(self, crate_id: &CrateId) -> Asset<'_> {
        Asset::Keys(crate_id, self)
    }

    fn describe(self, crate_id: &CrateId) -> String {
        format!("{self} {crate_id} keys")
    }

    fn check_gift(self) -> Result<()> {
        within("keys to give", self.get(), 1..=Self::MAX.get())
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_sub(other)
    }
}

impl Amount for Money {
    type Scope = Currency;

    const MAX: Self = Self::MAX;
    const REF_PREFIX: &'static str = "money-";

    fn held(sql: &dyn Sql, holder: &Holder, currency: &Currency) -> Result<Self> {
        holder.money(sql, currency)
    }

    fn asset(self, currency: &Currency) -> Asset<'_> {
        Asset::Money(currency, self)
    }

    fn describe(self, currency: &Currency) -> String {
        format!("{self} {currency}")
    }

    fn check_gift(self) -> Result<()> {
        if self == Self::ZERO {
            return Err(StoreError::Invalid("the money to give must be more than 0".into()));
        }
        Ok(())
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_sub(other)
    }
}

/// A stored number of hundredths as money, which a damaged row may have put out of range.
pub(crate) fn hundredths_text(hundredths: i64) -> String {
    let sign = if hundredths < 0 { "-" } else { "" };
    match Money::from_hundredths(hundredths.unsigned_abs()) {
        Some(money) => format!("{sign}{money}"),
        None => format!("{hundredths} hundredths"),
    }
}
