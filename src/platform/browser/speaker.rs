//! Playing sounds through Web Audio.

use wasm_bindgen::prelude::*;

use crate::sound::SAMPLE_RATE;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(samples: Vec<f32>, rate: u32);
}

/// Starts a sound, over any that are playing.
pub fn play(samples: Vec<f32>) {
    play_sound(samples, SAMPLE_RATE);
}
