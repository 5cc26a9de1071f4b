//! A player without a socket, as the test kit has them.

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::Result;
use bytes::BytesMut;
use keyfall_core::PlayerName;
use keyfall_wire::{Encoding, Rewriter, Rewriting};
use valence::client::{ClientConnection, ReceivedPacket};

use crate::{Arrival, Link, login};

struct Local {
    inner: Box<dyn ClientConnection>,
    rewriting: Rewriting,
}

impl Arrival {
    /// An offline-mode player. `connection` is sent what a socket would be, and its packets are not checked.
    pub fn local(
        name: PlayerName,
        encoding: Encoding,
        rewriter: &Arc<Rewriter>,
        connection: Box<dyn ClientConnection>,
    ) -> Self {
        let connection = Box::new(Local { inner: connection, rewriting: rewriter.start(encoding) });
        let profile = login::offline_profile(name, Ipv4Addr::LOCALHOST.into());
        Self { profile, encoding, connection, link: Link::default() }
    }
}

impl ClientConnection for Local {
    fn try_send(&mut self, bytes: BytesMut) -> Result<()> {
        let mut frames = Vec::new();
        self.rewriting.rewrite(&bytes, &mut frames).expect("every packet of Valence's can be rewritten");
        self.inner.try_send(frames[..].into())
    }

    fn try_recv(&mut self) -> Result<Option<ReceivedPacket>> {
        self.inner.try_recv()
    }

    fn len(&self) -> usize {
        self.inner.len()
    }
}
