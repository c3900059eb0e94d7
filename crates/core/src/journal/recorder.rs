//! Streams the journal to a file while the game runs.

use super::Record;
use super::binary::Encoder;
use std::io::{self, Write};

/// Writes a run's replay as it happens. A tick's input is written before the tick runs, so even a
/// process that is killed leaves a replay that plays.
pub struct Recorder {
    name: String,
    /// `None` once writing has failed.
    sink: Option<Box<dyn Write>>,
    encoder: Encoder,
    pub(crate) checks: bool,
    failure: Option<io::Error>,
    /// The bytes that it may still write.
    room: u64,
}

crate::opaque_debug!(Recorder);

impl Recorder {
    /// Records to `sink`, which messages will call `name`. It costs next to nothing.
    pub fn new(name: &str, sink: impl Write + 'static) -> Self {
        let sink = Some(Box::new(sink) as _);
        let (name, encoder) = (name.to_owned(), Encoder::new());
        Self { name, sink, encoder, checks: false, failure: None, room: u64::MAX }
    }

    /// Stops recording before it has written more than `bytes`. What it has by then still plays.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { room: bytes, ..self }
    }

    /// Also records hashes of the state, by which a replay finds the tick where it diverges. With
    /// them, a failure to write makes the run fail when it ends; without, it is only warned of.
    #[must_use]
    pub fn with_checks(self) -> Self {
        Self { checks: true, ..self }
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.sink.is_some()
    }

    pub(crate) fn add(&mut self, tick: u64, record: &Record) {
        if self.sink.is_some() && (self.checks || !matches!(record, Record::StateHash(_))) {
            self.encoder.add(tick, record);
        }
    }

    pub(crate) fn branch(&mut self, records: u64, tick: u64) {
        if self.sink.is_some() {
            self.encoder.branch(records, tick);
        }
    }

    pub(crate) fn flush(&mut self) {
        let Some(sink) = &mut self.sink else { return };
        let bytes = self.encoder.seal();
        let room = self.room.checked_sub(bytes.len() as u64).map(|room| self.room = room);
        let room = room.ok_or_else(|| io::Error::other("it has reached its limit"));
        if let Err(error) = room.and_then(|()| sink.write_all(bytes)).and_then(|()| sink.flush()) {
            log::warn!("{}: recording has stopped: {error}", self.name);
            (self.sink, self.failure) = (None, Some(error));
        }
        self.encoder.taken();
    }

    /// Ends the recording before `tick`, while the run goes on.
    pub(crate) fn stop(&mut self, tick: u64, cause: &str) {
        self.add(tick, &Record::End);
        self.flush();
        if self.sink.take().is_some() {
            log::info!("{}: recording has stopped: {cause}", self.name);
        }
    }

    pub(crate) fn finish(mut self) -> crate::Result {
        self.flush();
        let failure = self.failure.filter(|_| self.checks);
        failure.map_or(Ok(()), |error| Err(crate::Error::from(error).context(&self.name)))
    }
}
