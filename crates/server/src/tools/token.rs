//! `token`.

#[derive(clap::Subcommand)]
pub(crate) enum Token {}

pub(crate) fn token(_: keyfall_host::Hub, token: Token) -> anyhow::Result<()> {
    match token {}
}
