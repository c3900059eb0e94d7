//! Footlight's engine: loop, modules, screens, input, assets, settings and replays.
