# The currencies that players hold and shops charge. A price or an `eco` command that names none means coins.
# Balances are kept under a currency's key: one that you delete here is hidden, and returns with its key.
currencies:
  coins:
    # How an amount is written. Amounts are exact to two decimals.
    format: '%amount:comma% %amount:coin|coins%'
  gems:
    format: '%amount:comma% %amount:gem|gems%'
