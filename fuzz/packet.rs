//! The packets of online play, past their checksum.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    footlight_net::is_packet_body(bytes);
});
