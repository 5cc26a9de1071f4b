//! A lock that outlasts the writer's patience, while a shop sends orders that it will never send again.

use std::fs;
use std::sync::mpsc;

use rand::RngExt;

use super::disk::Fault;
use super::{Episode, host};
use crate::Spool;

impl Episode<'_> {
    pub(super) fn outage(&mut self) -> &'static str {
        let orders: Vec<_> = (0..self.rng.random_range(1..5)).map(|_| host::order(&mut self.rng)).collect();
        *self.site.fault.lock().unwrap() = Some(Fault::LockedForLong);
        let spool = self.open_spool();
        for order in &orders {
            let (acknowledge, acknowledged) = mpsc::channel();
            spool.submit(
                order.clone(),
                move || acknowledge.send(()).unwrap(),
                |_| panic!("the lock let it through"),
            );
            acknowledged.recv().unwrap();
        }
        drop(spool);
        self.store.flush();
        let left = fs::read(&self.site.spool).unwrap();
        *self.site.fault.lock().unwrap() = None;

        // The process may die once they are committed, and before their file is gone.
        let crashes = self.rng.random();
        if crashes {
            drop(self.open_spool());
            self.restart();
            fs::write(&self.site.spool, left).unwrap();
        }
        drop(self.open_spool());
        assert!(!self.site.spool.exists(), "the spool was not emptied");
        self.audit();
        for order in &orders {
            let (_, event) = self.model.give(order);
            self.count(event);
        }
        if crashes { "crashes with gives in the spool" } else { "long locks with gives in the spool" }
    }

    fn open_spool(&self) -> Spool {
        Spool::open(&self.site.spool, &self.store, drop).unwrap()
    }
}
