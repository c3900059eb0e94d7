//! Footlight's window, gamepads, wall clock, folders and log.
