//! Finds the addresses of sites and servers in a folded line.

use std::collections::HashSet;
use std::net::Ipv4Addr;

/// What makes `name.ending` an address by itself. Endings that are common words, such as `es` and `it`, are left
/// out, since players often type no space after a full stop.
const ENDINGS: [&str; 34] = [
    "com", "net", "org", "gg", "io", "co", "me", "tv", "cc", "eu", "uk", "ru", "br", "mx", "ar", "cl", "fr",
    "nl", "pl", "tk", "ml", "ga", "cf", "pw", "xyz", "biz", "info", "dev", "app", "pro", "club", "site",
    "online", "host",
];
const DOTS: [&str; 12] = [
    " (dot) ",
    "(dot)",
    " [dot] ",
    "[dot]",
    " (punto) ",
    "(punto)",
    " (.) ",
    "(.)",
    " [.] ",
    "[.]",
    " . ",
    "。",
];

#[derive(Default)]
pub(super) struct Links {
    allowed: HashSet<String>,
}

impl Links {
    /// Allows a domain, and all below it.
    pub(super) fn allow(&mut self, written: &str) -> Result<(), String> {
        let domain = written.split_once("://").map_or(written, |(_, rest)| rest).trim().trim_end_matches('/');
        let domain = domain.trim_start_matches("*.").trim_start_matches("www.");
        if !domain.contains('.') || domain.split('.').any(str::is_empty) || !domain.chars().all(is_in_host) {
            return Err("write a domain alone, like example.com, without a path or a port".to_owned());
        }
        self.allowed.insert(domain.to_owned());
        Ok(())
    }

    /// Whether the line has an address that is not allowed.
    pub(super) fn are_in(&self, line: &str) -> bool {
        let line = DOTS.iter().fold(line.to_owned(), |line, dot| line.replace(dot, ".")).replace("..", " ");
        let mut end = 0;
        line.split_inclusive(|c| !is_in_host(c)).any(|piece| {
            let (before, run) = (&line[..end], piece.trim_end_matches(|c| !is_in_host(c)));
            let (host, after) = (run.trim_matches(['.', '-']), &line[end + run.len()..]);
            end += piece.len();
            is_address(before, host, after) && !self.allows(host)
        })
    }

    fn allows(&self, host: &str) -> bool {
        let parents = host.match_indices('.').map(|(dot, _)| &host[dot + 1..]);
        parents.chain([host]).any(|domain| self.allowed.contains(domain))
    }
}

fn is_in_host(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '.' | '-')
}

fn is_address(before: &str, host: &str, after: &str) -> bool {
    let Some((_, ending)) = host.rsplit_once('.') else { return false };
    let has_port = after.strip_prefix(':').is_some_and(|port| port.starts_with(|c: char| c.is_ascii_digit()));
    let could_end = ending.len() > 1 && ending.chars().all(char::is_alphabetic);
    before.ends_with("://")
        || host.starts_with("www.")
        || host.parse::<Ipv4Addr>().is_ok()
        || host.split('.').skip(1).any(|label| ENDINGS.contains(&label))
        || (could_end && (has_port || after.starts_with('/')))
}
