//! The text above and below the list of players.

use std::sync::Arc;

use keyfall_config::{Styled, Values};
use keyfall_wire::messages::TabListFrame;
use keyfall_wire::{Shared, Writer};

use super::caption::{Caption, Form, render};
use crate::files::server_phrase;
use crate::placeholders::Text;
use crate::players::Player;

/// The header and the footer of the tab list. Clones are cheap.
#[derive(Clone)]
pub struct TabList(Arc<Layout>);

struct Layout {
    header: Option<Vec<Text>>,
    footer: Option<Vec<Text>>,
    caption: Caption<Shared<TabListFrame>>,
}

impl TabList {
    /// Each is a list of lines, or `None` for the one in `messages/<language>/server.yml`.
    pub fn new(header: Option<Vec<Text>>, footer: Option<Vec<Text>>) -> Self {
        let caption = Caption::new(header.iter().chain(&footer).flatten());
        Self(Arc::new(Layout { header, footer, caption }))
    }
}

/// The header and the footer that a client has.
#[derive(Default)]
pub(super) struct Shown(Option<Arc<Form<Shared<TabListFrame>>>>);

impl Shown {
    pub(super) fn follow(&mut self, TabList(layout): &TabList, reader: Player<'_>, out: &mut Writer<'_>) {
        let frame = |values: &Values| {
            let [header, footer] =
                [(&layout.header, "tab-header"), (&layout.footer, "tab-footer")].map(|part| match part {
                    (Some(lines), _) => {
                        Styled::join_lines(lines.iter().filter_map(|it| render(it, reader.locale(), values)))
                    }
                    (None, key) => {
                        server_phrase(reader.world(), key, Values::new()).render_in(reader.locale())
                    }
                });
            Shared::new(TabListFrame { header, footer })
        };
        let Some(new) = layout.caption.newer(self.0.as_deref(), reader, frame) else { return };
        if self.0.as_ref().is_none_or(|old| old.made != new.made) {
            out.write(&new.made);
        }
        self.0 = Some(new);
    }
}
