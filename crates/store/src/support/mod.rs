//! What staff ask of the database: moving and erasing accounts, and reports.
