//! The writer, the ledger, migrations and the audit.
