//! The codes of what `check` finds without drawing.

const CODES: &str = "
EFX1000 EFX1001 EFX1002 EFX1003 EFX1004 EFX2001 EFX2002 EFX2003 EFX2004 EFX2005 EFX2100 EFX2101 EFX2102 EFX2103
EFX2104 EFX2105 EFX2106 EFX2107 EFX2108 EFX2201 EFX2202 EFX2203 EFX2204 EFX2205 EFX2206 EFX2207 EFX2208 EFX2209
EFX2210 EFX2211 EFX2300 EFX2301 EFX2302 EFX2400 EFX2401 EFX2402 EFX2403 EFX2404 EFX2406 EFX2407 EFX2500 EFX2501
EFX2600 EFX2601 EFX2602 EFX2604 EFX2605 EFX2606 EFX2607 EFX3000 EFX3100 EFX3101 EFX3102 EFX3200 EFX3300 EFX3301
EFX3302 EFX3303 EFX3304 EFX3305 always-defined blend-factors cc-local chunks file glsl hidden-pass include-cycle
internal layer limit lost-member missing-asset never-filled no-script no-shader old-pragma reads scope script shadertoy
sprite-texture target unknown-key unknown-value unseen-macro unsupported uv-attribute value webgl2";

pub fn codes() -> impl Iterator<Item = &'static str> {
    CODES.split_whitespace()
}
