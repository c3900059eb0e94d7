//! Pictures in each format.
