//! The player's files: nothing is lost or leaked, whatever the disk, the game or the system does.

pub mod child;
mod failing;
mod files;
#[cfg(feature = "net")]
mod guesses;
mod programs;
mod secrets;

use crate::stage::{Stage, game, stage};
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{Storage, Ticket};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Kept<T>(T);

impl<T: serde::de::DeserializeOwned> SaveData for Kept<T> {}

fn save<T: Serialize + serde::de::DeserializeOwned>(
    cx: &mut Context,
    slot: &str,
    value: T,
) -> Ticket {
    cx.saves().save(slot, Save::new(&Kept(value)).unwrap().without_thumbnail()).unwrap()
}

fn load<T: serde::de::DeserializeOwned>(cx: &mut Context, slot: &str) -> Option<T> {
    cx.saves().load::<Kept<T>>(slot).unwrap().map(|loaded| loaded.data.0)
}

fn over(storage: &(impl Storage + Clone + 'static)) -> Harness {
    game(8, 8).data(storage.clone()).test(stage(|_| {}))
}

fn with<T>(game: &mut Harness, code: impl FnOnce(&mut Context) -> T) -> T {
    game.in_screen(|_: &mut Stage, cx| code(cx))
}

fn text(files: &MemoryFiles, name: &str) -> String {
    String::from_utf8(files.get(name).unwrap_or_default()).unwrap()
}

/// Files whose next reads or writes can be made to fail, and whose writes wait while the gate is held.
#[derive(Clone, Default)]
struct Disk {
    files: MemoryFiles,
    failures: Arc<AtomicU32>,
    bad_reads: Arc<AtomicU32>,
    writes: Arc<AtomicU32>,
    gate: Arc<Mutex<()>>,
}

impl Storage for Disk {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.bad_reads.try_update(Relaxed, Relaxed, |left| left.checked_sub(1)) {
            Ok(_) => Err(Error::new(format!("{name}: it is in use"))),
            Err(_) => Ok(self.files.get(name)),
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        let _gate = self.gate.lock();
        if self.failures.try_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
            return Err(Error::new(format!("{name}: the disk is full")));
        }
        self.writes.fetch_add(1, Relaxed);
        self.files.write(name, bytes)
    }

    fn remove(&mut self, name: &str) -> Result {
        Storage::remove(&mut self.files, name)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Storage::list(&self.files, folder)
    }

    fn now(&self) -> std::time::SystemTime {
        self.files.now()
    }

    fn reopen(&self) -> Option<Box<dyn Storage>> {
        Some(Box::new(self.clone()))
    }
}
