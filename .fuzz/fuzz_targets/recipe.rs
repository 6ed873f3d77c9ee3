#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spritefx_fuzz::targets::recipe(bytes));
