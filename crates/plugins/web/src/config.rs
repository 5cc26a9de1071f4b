//! `web` in `config/server.yml`, and this plugin's messages.

use std::net::SocketAddr;

use axum::http::Uri;
use keyfall_config::{Node, Values};
use keyfall_host::files::{Loader, Messages, Phrase};
use keyfall_host::settings::Section;
use valence::prelude::*;

const PORT: u16 = 8765;

#[derive(Resource)]
pub(crate) struct Config {
    pub(crate) port: PortSettings,
    messages: Messages,
}

#[derive(Clone, PartialEq)]
pub(crate) struct PortSettings {
    pub(crate) opens_at_start: bool,
    pub(crate) bind: SocketAddr,
    /// What browsers call the port when a proxy stands before it, such as `https://hub.example.org`.
    pub(crate) url: Option<String>,
}

impl Config {
    pub(crate) fn load(world: &World, loader: &Loader<'_>) -> Self {
        let port = loader.server_file(|file| PortSettings::read(&file.section("web")));
        let running = world.get_resource::<Self>().map(|running| &running.port);
        Self {
            port: loader.until_restart("web", port, running),
            messages: loader.messages(&["server", "money", "web"], &[]),
        }
    }
}

impl PortSettings {
    fn read(web: &Section<'_>) -> Self {
        Self {
            opens_at_start: web.get("enabled").bool().unwrap_or_default(),
            bind: web.address(PORT),
            url: read_origin(&web.get("url")),
        }
    }
}

/// In the form in which a browser sends it as `Origin`.
fn read_origin(node: &Node<'_>) -> Option<String> {
    let written = node.string().map(|url| url.trim().to_lowercase()).filter(|url| !url.is_empty())?;
    let uri = written.parse::<Uri>().ok().filter(|uri| uri.path() == "/" && uri.query().is_none());
    let origin = uri.and_then(|uri| match (uri.scheme_str()?, uri.host()?, uri.port_u16()) {
        (scheme @ "https", host, None | Some(443)) | (scheme @ "http", host, None | Some(80)) => {
            Some(format!("{scheme}://{host}"))
        }
        (scheme @ ("https" | "http"), host, Some(port)) => Some(format!("{scheme}://{host}:{port}")),
        _ => None,
    });
    if origin.is_none() {
        node.error(format!(
            "{written:?} will not do here; write an address without a path, like https://hub.example.org"
        ));
    }
    origin
}

pub(crate) fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<Config>().messages.phrase(key, values)
}
