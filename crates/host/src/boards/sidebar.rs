//! The panel at the right of the screen.

use std::sync::Arc;

use keyfall_wire::messages::{AddRow, CloseSidebar, OpenSidebar, RemoveRow, Row, SidebarLine, SidebarTitle};
use keyfall_wire::{Shared, Writer};

use super::caption::{Caption, Form, render_line};
use crate::placeholders::Text;
use crate::players::Player;

type Title = Shared<SidebarTitle>;
/// `None` for one that is left out.
type Line = Option<Shared<SidebarLine>>;

/// A title and some lines at the right of the screen. Clones are cheap.
#[derive(Clone)]
pub struct Sidebar(Arc<Layout>);

struct Layout {
    title: (Caption<Title>, Text),
    /// From the bottom up.
    rows: Vec<(Caption<Line>, Text)>,
}

impl Sidebar {
    /// The most lines that the game shows.
    pub const LINES_MAX: usize = Row::COUNT;

    /// Lines past [`LINES_MAX`](Self::LINES_MAX) are dropped.
    pub fn new(title: Text, lines: Vec<Text>) -> Self {
        let rows = lines.into_iter().take(Self::LINES_MAX).rev().map(|line| (Caption::new([&line]), line));
        Self(Arc::new(Layout { title: (Caption::new([&title]), title), rows: rows.collect() }))
    }
}

/// The sidebar that a client has.
#[derive(Default)]
pub(super) struct Shown {
    title: Option<Arc<Form<Title>>>,
    rows: [Option<Arc<Form<Line>>>; Row::COUNT],
}

impl Shown {
    pub(super) fn follow(&mut self, wanted: Option<&Sidebar>, reader: Player<'_>, out: &mut Writer<'_>) {
        let Some(Sidebar(layout)) = wanted else {
            if self.title.take().is_some() {
                self.follow_rows(&[], reader, out);
                out.write(&CloseSidebar);
            }
            return;
        };
        self.follow_title(&layout.title, reader, out);
        self.follow_rows(&layout.rows, reader, out);
    }

    fn follow_title(&mut self, wanted: &(Caption<Title>, Text), reader: Player<'_>, out: &mut Writer<'_>) {
        let (caption, text) = wanted;
        let Some(new) = caption.newer(self.title.as_deref(), reader, |values| {
            Shared::new(SidebarTitle(render_line(text, reader.locale(), values).unwrap_or_default()))
        }) else {
            return;
        };
        match &self.title {
            None => out.write(&OpenSidebar(&new.made.message().0)),
            Some(old) if old.made != new.made => out.write(&new.made),
            Some(_) => {}
        }
        self.title = Some(new);
    }

    fn follow_rows(&mut self, wanted: &[(Caption<Line>, Text)], reader: Player<'_>, out: &mut Writer<'_>) {
        for (shown, row) in self.rows.iter_mut().zip((0..).map(Row)) {
            let new = match wanted.get(usize::from(row.0)) {
                Some((caption, text)) => {
                    let Some(new) = caption.newer(shown.as_deref(), reader, |values| {
                        Some(Shared::new(SidebarLine(row, render_line(text, reader.locale(), values)?)))
                    }) else {
                        continue;
                    };
                    Some(new)
                }
                None => None,
            };
            match [&*shown, &new].map(|form| form.as_ref().and_then(|form| form.made.as_ref())) {
                [None, Some(line)] => {
                    out.write(&AddRow(row));
                    out.write(line);
                }
                [Some(old), Some(line)] if old != line => out.write(line),
                [Some(_), None] => out.write(&RemoveRow(row)),
                _ => {}
            }
            *shown = new;
        }
    }
}
