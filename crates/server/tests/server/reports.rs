//! Reports on the console and the command line, and moving and erasing accounts.
