//! A complete game engine that builds quickly, and whose games can be tested and replayed.
