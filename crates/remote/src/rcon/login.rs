//! Slows down password guessing.
//!
//! The logins of one address take turns, and a wrong password keeps the turn for [`PENALTY`]. The password
//! is looked at only during the turn, so a guesser learns nothing sooner by hanging up or by opening more
//! connections. Turns are first come, first served, so a right password waits only for the guesses already
//! in line. Nothing is remembered of an address that has nobody in line.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::time::sleep;

use super::{Access, Passwords};
use crate::connection_limit::Origin;

pub(super) const PENALTY: Duration = Duration::from_millis(500);

type Line = Arc<tokio::sync::Mutex<()>>;

pub(super) struct Logins {
    passwords: Passwords,
    lines: Mutex<HashMap<Origin, Line>>,
}

impl Logins {
    pub(super) fn new(passwords: Passwords) -> Self {
        Self { passwords, lines: Mutex::default() }
    }

    /// Must be awaited to its end even if the client has left: cancelling would lift the penalty.
    pub(super) async fn attempt(&self, ip: IpAddr, password: &[u8]) -> Option<Access> {
        let _turn = self.line(ip.into()).lock_owned().await;
        let access = self.passwords.access(password);
        if access.is_none() {
            sleep(PENALTY).await;
        }
        access
    }

    fn line(&self, origin: Origin) -> Line {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.retain(|_, line| Arc::strong_count(line) > 1);
        Arc::clone(lines.entry(origin).or_default())
    }
}

#[cfg(test)]
mod tests {
    use tokio::join;
    use tokio::time::Instant;

    use super::*;

    fn logins() -> Logins {
        Logins::new(Passwords::new("pw".into(), None).unwrap())
    }

    async fn wait(logins: &Logins, host: u8, password: &str) -> Duration {
        let start = Instant::now();
        logins.attempt([192, 0, 2, host].into(), password.as_bytes()).await;
        start.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn parallel_guesses_take_turns_and_delay_only_their_own_address() {
        let logins = logins();
        let waits = join!(
            biased;
            wait(&logins, 1, "a"),
            wait(&logins, 1, "b"),
            wait(&logins, 1, "pw"),
            wait(&logins, 1, "c"),
            wait(&logins, 2, "pw"),
        );
        assert_eq!(waits, (PENALTY, PENALTY * 2, PENALTY * 2, PENALTY * 3, Duration::ZERO));
    }

    #[tokio::test(start_paused = true)]
    async fn past_guesses_cost_neither_memory_nor_the_right_password() {
        let logins = logins();
        for host in 0..200 {
            wait(&logins, host % 100, "guess").await;
        }
        assert_eq!(wait(&logins, 99, "pw").await, Duration::ZERO);
        assert_eq!(logins.lines.lock().unwrap().len(), 1);
    }
}
