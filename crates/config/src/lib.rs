//! Reads what an owner writes: YAML with positions, text markup, and item, effect and menu definitions.
//!
//! The crate must not know Valence, players, sockets or storage. Bytes go in; plain values and a
//! [`Report`] of what is wrong come out. A reader never stops at a mistake: it reports it and carries on
//! with a default, so that one check shows every mistake of a file.
//!
//! ```
//! use keyfall_config::{Context, Document, Values};
//!
//! let cx = Context::default();
//! let file = Document::parse("hello.yml", b"greeting: '{primary}Hello, %player%!'\nrepaet: 2", &cx);
//! let greeting = file.root().get("greeting").template().unwrap_or_default();
//! let repeat = file.root().get("repeat").integer_in(1..=9).unwrap_or(1);
//! file.warn_unknown_keys();
//!
//! assert_eq!(greeting.render(&Values::new().with("player", "Alex")).plain(), "Hello, Alex!");
//! assert_eq!(repeat, 1);
//! assert_eq!(
//!     cx.report.diagnostics()[0].to_string(),
//!     r#"hello.yml:2:1: warning: unknown key "repaet"; did you mean "repeat"?"#
//! );
//! ```

mod bounded;
mod effect;
mod item;
mod languages;
mod menu;
mod names;
mod permissions;
mod report;
mod spelling;
mod text;
mod yaml;

pub use bounded::read_bounded;
pub use effect::{BarColor, BarOverlay, Effect, Firework, FireworkShape, Particle, Sound, SoundCategory};
pub use item::{Head, ItemDef, Picture};
#[doc(hidden)]
pub use menu::Offered;
pub use menu::{Actions, Click, Contents, Menu, Row, Section};
pub use names::Names;
pub use report::{Diagnostic, Location, Report};
pub use spelling::{closest, is_near_miss, suggest};
pub use text::{Rgb, Run, Styled, Template, Theme, Value, Values};
pub use yaml::{Context, Document, Edit, EditError, Node, Yaml, edit_yaml, encode_like};

// For Keyfall's own crates and tests: no part of the plugin API.
#[doc(hidden)]
pub use self::{
    effect::{ActionBar, BossBar, Title},
    languages::ByLanguage,
    menu::{Button, Cell, Layout, MenuSounds, Pages, Step},
    permissions::{Groups, Rule, RuleError, Verdict},
    report::Spot,
    spelling::quoted,
    text::{Message, Pattern},
    yaml::{FILE_BYTES_MAX, decode, decode_text, parse_bool, parse_duration, parse_number, write_atomically},
};
