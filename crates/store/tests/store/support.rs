//! Moving and erasing accounts, and reports.
