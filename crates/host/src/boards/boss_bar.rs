//! A bar at the top of the screen that stays, beside the one that an effect may show.

use std::sync::Arc;

use keyfall_config::{BarColor, BarOverlay, Styled, Values};
use keyfall_wire::messages::StandingBar;
use keyfall_wire::{Shared, Writer};

use super::caption::{Caption, Form, render_line};
use crate::clock::now;
use crate::placeholders::Text;
use crate::players::Player;

/// One of the things that a [`BossBar`] says.
#[derive(Clone, Debug)]
pub struct BarMessage {
    /// Above the bar.
    pub text: Text,
    /// The colour of the bar.
    pub color: BarColor,
    /// How the bar is divided.
    pub overlay: BarOverlay,
    /// How full the bar is, from 0 to 1.
    pub progress: f32,
}

/// A boss bar that shows its messages in turn. Clones are cheap.
#[derive(Clone)]
pub struct BossBar {
    messages: Arc<[(Caption<Option<Bar>>, BarMessage)]>,
    ticks: u32,
}

impl BossBar {
    /// Each message stays for `ticks`. One that is left out gives its time to the next.
    pub fn new(messages: Vec<BarMessage>, ticks: u32) -> Self {
        let messages = messages.into_iter().map(|message| (Caption::new([&message.text]), message));
        Self { messages: messages.collect(), ticks: ticks.max(1) }
    }

    /// From the one whose time it is.
    fn in_turn(&self, now: i64) -> impl Iterator<Item = &(Caption<Option<Bar>>, BarMessage)> {
        let (count, turns) = (self.messages.len(), (now / i64::from(self.ticks)) as usize);
        self.messages.iter().cycle().skip(turns % count.max(1)).take(count)
    }
}

/// A message with its values.
struct Bar {
    text: Styled,
    change_text: Shared<StandingBar>,
    progress: f32,
    style: (BarColor, BarOverlay),
}

impl Bar {
    fn new(message: &BarMessage, locale: &str, values: &Values) -> Option<Self> {
        let text = render_line(&message.text, locale, values)?;
        let change_text = Shared::new(StandingBar::Text(text.clone()));
        let (progress, style) = (message.progress.clamp(0.0, 1.0), (message.color, message.overlay));
        Some(Self { text, change_text, progress, style })
    }

    fn replace(&self, old: Option<&Self>, out: &mut Writer<'_>) {
        let (color, overlay) = self.style;
        let Some(old) = old else {
            return out.write(&StandingBar::Show(self.text.clone(), self.progress, color, overlay));
        };
        if old.text != self.text {
            out.write(&self.change_text);
        }
        if old.progress != self.progress {
            out.write(&StandingBar::Progress(self.progress));
        }
        if old.style != self.style {
            out.write(&StandingBar::Style(color, overlay));
        }
    }
}

/// The bar that a client has.
#[derive(Default)]
pub(super) struct Shown(Option<Arc<Form<Option<Bar>>>>);

impl Shown {
    pub(super) fn follow(&mut self, wanted: Option<&BossBar>, reader: Player<'_>, out: &mut Writer<'_>) {
        for (caption, message) in wanted.into_iter().flat_map(|bar| bar.in_turn(now(reader.world()))) {
            let make = |values: &Values| Bar::new(message, reader.locale(), values);
            let Some(new) = caption.newer(self.0.as_deref(), reader, make) else { return };
            if let Some(bar) = &new.made {
                bar.replace(self.0.as_ref().and_then(|old| old.made.as_ref()), out);
                self.0 = Some(new);
                return;
            }
        }
        if self.0.take().is_some() {
            out.write(&StandingBar::Hide);
        }
    }
}
