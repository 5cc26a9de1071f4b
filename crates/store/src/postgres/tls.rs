//! TLS, with the meanings that PostgreSQL's own client gives to `sslmode` and `sslrootcert`.
//!
//! Only the default differs: a database on another machine has to prove who it is.

use std::path::PathBuf;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::UrlError;

/// Each level checks all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
enum Level {
    Disable,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Tls {
    level: Level,
    /// The authorities to trust, in place of the public ones.
    pub(super) root: Option<PathBuf>,
    /// Whether the URL said nothing of TLS.
    is_default: bool,
}

impl Tls {
    pub(super) fn new(mode: Option<&str>, root: Option<&str>, is_local: bool) -> Result<Self, UrlError> {
        let file = root.filter(|root| *root != "system").map(PathBuf::from);
        let level = match mode.map(str::to_ascii_lowercase).as_deref() {
            Some("disable") => Level::Disable,
            Some("verify-full") => Level::VerifyFull,
            None if root.is_some() || !is_local => Level::VerifyFull,
            // Whoever names an authority expects it to be checked.
            Some("prefer" | "require" | "verify-ca") if file.is_some() => Level::VerifyCa,
            None | Some("prefer") if root.is_none() => Level::Prefer,
            Some("require") if root.is_none() => Level::Require,
            // A public authority signs for anyone, so its signature proves nothing without the name.
            Some("prefer" | "require" | "verify-ca") => {
                return Err(UrlError(
                    "name your authority's file in sslrootcert, or use sslmode=verify-full".into(),
                ));
            }
            _ => {
                return Err(UrlError(
                    "sslmode must be disable, prefer, require, verify-ca or verify-full".into(),
                ));
            }
        };
        Ok(Self { level, root: file, is_default: mode.is_none() && root.is_none() })
    }

    /// Adds the way out to a failure that the default has caused.
    pub(super) fn explain(&self, failure: String) -> String {
        if !(self.is_default && self.level == Level::VerifyFull && failure.contains("TLS")) {
            return failure;
        }
        format!(
            "{failure}. A database on another machine needs a certificate that can be verified: name its authority \
             with ?sslrootcert=FILE in the URL, or on a private network add ?sslmode=prefer"
        )
    }

    pub(super) fn mode(&self) -> SslMode {
        match self.level {
            Level::Disable => SslMode::Disable,
            Level::Prefer => SslMode::Prefer,
            _ => SslMode::Require,
        }
    }

    pub(super) fn connector(&self) -> Result<MakeRustlsConnect, String> {
        #[expect(
            deprecated,
            reason = "it lacks post-quantum key exchange, but builds with a C compiler alone"
        )]
        let provider = Arc::new(ring::default_provider());
        let algorithms = provider.signature_verification_algorithms;
        let mut verifier =
            Verifier { level: self.level, roots: RootCertStore::empty(), listed: Vec::new(), algorithms };
        match &self.root {
            _ if self.level < Level::VerifyCa => {}
            None => verifier.roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
            Some(file) => {
                verifier.listed = CertificateDer::pem_file_iter(file)
                    .and_then(Iterator::collect)
                    .map_err(|error| format!("cannot read sslrootcert {}: {error}", file.display()))?;
                if verifier.roots.add_parsable_certificates(verifier.listed.clone()).0 == 0 {
                    return Err(format!("sslrootcert {} holds no PEM certificate", file.display()));
                }
            }
        }
        let mut config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| error.to_string())?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }
}

#[derive(Debug)]
struct Verifier {
    level: Level,
    roots: RootCertStore,
    /// A server's self-signed certificate is trusted by being in `sslrootcert` itself.
    listed: Vec<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let parsed = ParsedCertificate::try_from(certificate)?;
        if self.level >= Level::VerifyCa && !self.listed.contains(certificate) {
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                &self.roots,
                intermediates,
                now,
                self.algorithms.all,
            )?;
        }
        if self.level == Level::VerifyFull {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
