//! The art and levels of hop. There is no code.
