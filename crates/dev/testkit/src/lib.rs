//! A whole Keyfall server inside a test: real files, a real database and real packets, but no socket and
//! no waiting. Time passes only when the test says so.
//!
//! ```no_run
//! # use keyfall_testkit::TestServer;
//! # let plugins = ();
//! let mut server = TestServer::new(plugins);
//! let alex = server.join("Alex");
//! server.open(alex, "emotes", 1);
//! server.quit(alex);
//! assert_eq!(server.account("Alex").unlocked("emotes").len(), 1);
//! ```
//!
//! It skips the login handshake and the checks on incoming bytes, which only a client on a socket can test.
//! Its clients apply the game's rules for chunks, light, entities and the loading screen, and panic at a broken one.
//! Every call panics when it cannot do what it says, as a test should. It knows no plugin but
//! `admin` and `lobby`, which every server has.

mod boards;
mod census;
mod client;
mod input;
mod moving;
mod picture;
mod pointing;
mod presence;
mod scene;
mod sections;
mod server;
mod terrain;
mod view;

pub use boards::Boards;
pub use keyfall_wire::Version;
pub use moving::Motion;
pub use picture::Picture;
pub use scene::{Entities, Kind, Shown};
pub use server::{Books, TestPlayer, TestServer};
pub use view::{Item, View, Window};
