//! The PROXY protocol, by which a load balancer says where a connection came from before it relays the vote.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::IpNet;
use proxy_header::{Error, ParseConfig, ProxyHeader};

/// How the text form and the binary form begin. No RSA block starts so by chance.
const SIGNATURES: [&[u8]; 2] = [b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"];
const HEADER_BYTES_MAX: usize = 2048;

/// An address, or a range such as `10.0.0.0/8`, that may send a PROXY header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrustedProxy(IpNet);

impl TrustedProxy {
    pub(super) fn covers(&self, ip: IpAddr) -> bool {
        self.0.contains(&ip.to_canonical())
    }
}

impl FromStr for TrustedProxy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let range = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        range
            .map(Self)
            .map_err(|_| format!("{text:?} is no IP address; write it like 10.0.0.5 or 10.0.0.0/8"))
    }
}

/// What a connection has sent so far, before its vote.
#[derive(Debug, PartialEq)]
pub(super) enum Header {
    Absent,
    Partial,
    Invalid,
    /// A balancer's own health check names no `source`.
    Whole {
        length: usize,
        source: Option<SocketAddr>,
    },
}

impl Header {
    pub(super) fn find(received: &[u8]) -> Self {
        if !SIGNATURES.iter().any(|signature| received.starts_with(signature)) {
            return Self::Absent;
        }
        match ProxyHeader::parse(received, ParseConfig::default()) {
            Ok((header, length)) => {
                Self::Whole { length, source: header.proxied_address().map(|address| address.source) }
            }
            Err(Error::BufferTooShort) if received.len() < HEADER_BYTES_MAX => Self::Partial,
            Err(_) => Self::Invalid,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz::{hostile, repeatable};

    const TEXT: &[u8] = b"PROXY TCP4 192.0.2.9 192.0.2.1 56324 8192\r\n";
    const BINARY: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x09\xc0\0\x02\x01\xdc\x04\x20\0";

    #[test]
    fn both_forms_name_the_site() {
        for header in [TEXT, BINARY] {
            let source = Some(([192, 0, 2, 9], 56324).into());
            assert_eq!(
                Header::find(&[header, b"s:"].concat()),
                Header::Whole { length: header.len(), source }
            );
            assert_eq!(Header::find(&header[..header.len() - 1]), Header::Partial);
        }
    }

    #[test]
    fn a_header_has_a_limit() {
        let endless = [&BINARY[..14], &[255; HEADER_BYTES_MAX]].concat();
        assert_eq!(Header::find(&endless), Header::Invalid);
    }

    #[test]
    fn a_range_covers_its_addresses_however_the_socket_writes_them() {
        let covers =
            |proxy: &str, ip: &str| proxy.parse::<TrustedProxy>().unwrap().covers(ip.parse().unwrap());
        assert!(covers("10.0.0.0/8", "::ffff:10.1.2.3") && covers(" ::1 ", "::1"));
        assert!(!covers("10.0.0.5", "10.0.0.6"));
        assert!("proxy.example".parse::<TrustedProxy>().is_err());
    }

    proptest! {
        #![proptest_config(repeatable())]

        #[test]
        fn a_header_never_ends_past_what_came(bytes in prop_oneof![hostile(TEXT.into()), hostile(BINARY.into())]) {
            if let Header::Whole { length, .. } = Header::find(&bytes) {
                prop_assert!(length <= bytes.len());
            }
        }
    }
}
