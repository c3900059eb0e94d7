//! When a save was made.

use chrono::{DateTime, Datelike, FixedOffset, SecondsFormat, Timelike};
use footlight_core::Storage;
use std::fmt;
use std::time::SystemTime;

/// When a save was made, by the player's clock. It prints as `2026-03-01 18:05`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveTime(DateTime<FixedOffset>);

impl SaveTime {
    /// The year, the month from 1, and the day from 1.
    pub fn date(self) -> (i32, u32, u32) {
        (self.0.year(), self.0.month(), self.0.day())
    }

    /// The hour, the minute and the second.
    pub fn clock(self) -> (u32, u32, u32) {
        (self.0.hour(), self.0.minute(), self.0.second())
    }

    /// The seconds since 1970 began, in UTC.
    pub fn unix_seconds(self) -> i64 {
        self.0.timestamp()
    }

    /// A clock that is far off must not give a time that cannot be read back.
    pub(crate) fn now(storage: &dyn Storage) -> Self {
        const YEAR_9999: u128 = 253_370_764_800_000;
        let since = storage.now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let time = DateTime::from_timestamp_millis(since.as_millis().min(YEAR_9999) as i64);
        let (time, zone) =
            (time.unwrap_or_default(), FixedOffset::east_opt(storage.utc_offset() / 60 * 60));
        Self(zone.map_or(time.fixed_offset(), |zone| time.with_timezone(&zone)))
    }

    pub(crate) fn to_rfc3339(self) -> String {
        self.0.to_rfc3339_opts(SecondsFormat::Millis, false)
    }

    pub(crate) fn from_rfc3339(text: &str) -> Option<Self> {
        DateTime::parse_from_rfc3339(text).ok().map(Self)
    }
}

impl fmt::Display for SaveTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((year, month, day), (hour, minute, _)) = (self.date(), self.clock());
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
    }
}

impl fmt::Debug for SaveTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_rfc3339())
    }
}
