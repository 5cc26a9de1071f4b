//! The time that a thread has used, and its priority.

pub(crate) use self::system::Thread;

#[cfg(target_os = "linux")]
mod system {
    use std::time::Duration;

    use rustix::process::{Pid, setpriority_process};
    use rustix::time::{ClockId, clock_gettime};

    /// The unit of the times in `/proc`.
    const TICK: Duration = Duration::from_millis(10);
    const LOWEST_PRIORITY: i32 = 19;

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Thread(Pid);

    impl Thread {
        pub(crate) fn current() -> Self {
            Self(rustix::thread::gettid())
        }

        /// The processor time of the thread that asks.
        pub(crate) fn own_time() -> Duration {
            clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
        }

        /// The same time, more coarsely, for another thread to read.
        pub(crate) fn time(self) -> Option<Duration> {
            let path = format!("/proc/self/task/{}/stat", self.0.as_raw_nonzero());
            let stat = std::fs::read_to_string(path).ok()?;
            let mut times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).map(str::parse::<u32>);
            let (user, system) = (times.next()?.ok()?, times.next()?.ok()?);
            Some(TICK * user + TICK * system)
        }

        pub(crate) fn demote(self) {
            // Where this is forbidden, the thread only competes as it did before.
            let _ = setpriority_process(Some(self.0), LOWEST_PRIORITY);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Thread;

    impl Thread {
        pub(crate) fn current() -> Self {
            Self
        }

        pub(crate) fn own_time() -> Duration {
            static START: LazyLock<Instant> = LazyLock::new(Instant::now);
            START.elapsed()
        }

        pub(crate) fn time(self) -> Option<Duration> {
            None
        }

        pub(crate) fn demote(self) {}
    }
}
