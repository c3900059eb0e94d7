//! BMFont files.
