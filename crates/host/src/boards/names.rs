//! How a player's name looks to everyone: over their head, and in the tab list.

use std::sync::Arc;

use keyfall_config::{Styled, Values};
use keyfall_wire::messages::{DressName, ListName, NameTag};

use super::caption::{Caption, Form, render_line};
use crate::crowd::Names;
use crate::placeholders::Text;
use crate::players::Player;

/// Stands in for the name in a name tag, to find what comes before it and after it.
const NAME: char = '\u{fffc}';
/// All viewers get the same bytes, so names are in the server's language.
const LOCALE: &str = "";

/// The look of the name of each player to whom it is [shown](super::show), as all others see it. Clones are cheap.
#[derive(Clone)]
pub struct NameFormat(Arc<Layout>);

struct Layout {
    tag: Option<Text>,
    listed: Option<Text>,
    caption: Caption<Look>,
}

#[derive(Default)]
struct Look {
    tag: Option<NameTag>,
    listed: Option<Styled>,
}

impl NameFormat {
    /// The name over a player's head, and the one in the tab list. `None` leaves it plain.
    ///
    /// The game itself draws the name in a `tag`, so that must hold `%player%`. The name there takes the nearest of
    /// the game's sixteen colours, and no decoration.
    pub fn new(tag: Option<Text>, listed: Option<Text>) -> Self {
        let caption = Caption::new(tag.iter().chain(&listed));
        Self(Arc::new(Layout { tag, listed, caption }))
    }
}

impl Layout {
    fn look(&self, values: &Values) -> Look {
        let tag = self.tag.as_ref().and_then(|text| {
            let whole = render_line(text, LOCALE, &values.clone().with("player", NAME.to_string()))?;
            let (prefix, color, suffix) = whole.split_once(NAME)?;
            Some(NameTag { prefix, color, suffix })
        });
        Look { tag, listed: self.listed.as_ref().and_then(|text| render_line(text, LOCALE, values)) }
    }
}

/// The look that the crowd was last given.
#[derive(Default)]
pub(super) struct Shown(Option<Arc<Form<Look>>>);

impl Shown {
    /// Returns the player's names if they may have changed.
    pub(super) fn follow(&mut self, wanted: Option<&NameFormat>, player: Player<'_>) -> Option<Names> {
        let Some(NameFormat(layout)) = wanted else {
            return self.0.take().map(|_| names(&Look::default(), player));
        };
        let new = layout.caption.newer(self.0.as_deref(), player, |values| layout.look(values))?;
        Some(names(&self.0.insert(new).made, player))
    }
}

fn names(look: &Look, player: Player<'_>) -> Names {
    // Without a name of its own, the list would show the tag.
    let listed = look.listed.clone().or_else(|| look.tag.as_ref().map(|_| Styled::literal(player.name())));
    let tag = look.tag.clone().map(|tag| DressName::new(player.name(), tag));
    Names::new(tag, ListName(player.account().uuid, listed))
}
