//! The file formats that Footlight reads, from bytes to plain data.
