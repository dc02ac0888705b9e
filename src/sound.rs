//! The game's sounds, synthesised from a few notes each.

use std::f32::consts::TAU;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 44_100;
/// A note fades in over this many seconds, or it would begin with a click.
const ATTACK: f32 = 0.004;
/// The strength of a note's first harmonics. The odd ones make it reedy, like an arcade's.
const HARMONICS: [f32; 5] = [1.0, 0.15, 0.25, 0.0, 0.08];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// Dots take turns at two pitches.
    LowDot,
    HighDot,
    Capsule,
    Catch,
    Win,
    Loss,
    Draw,
    Cross,
    Nought,
}

/// A pitch that slides evenly, and dies away.
struct Note {
    start: f32,
    seconds: f32,
    /// At its start and its end, in semitones above middle C.
    pitch: (f32, f32),
    loudness: f32,
}

fn slide(from: f32, to: f32, seconds: f32, loudness: f32) -> Note {
    Note { start: 0.0, seconds, pitch: (from, to), loudness }
}

/// Notes that begin `beat` seconds apart. The last is held.
fn tune(pitches: &[f32], beat: f32, bend: f32) -> Vec<Note> {
    let note = |(index, &pitch): (usize, &f32)| {
        let beats = if index + 1 == pitches.len() { 4.0 } else { 1.6 };
        Note { start: index as f32 * beat, ..slide(pitch, pitch + bend, beats * beat, 0.3) }
    };
    pitches.iter().enumerate().map(note).collect()
}

impl Sound {
    fn notes(self) -> Vec<Note> {
        match self {
            Self::LowDot => vec![slide(7.0, 9.0, 0.07, 0.18)],
            Self::HighDot => vec![slide(12.0, 14.0, 0.07, 0.18)],
            Self::Capsule => vec![slide(-12.0, 12.0, 0.4, 0.25), slide(-5.0, 19.0, 0.4, 0.15)],
            Self::Catch => tune(&[12.0, 19.0, 24.0, 31.0], 0.045, 0.0),
            Self::Win => tune(&[0.0, 7.0, 14.0, 12.0, 16.0, 21.0, 24.0], 0.11, 0.0),
            Self::Loss => tune(&[10.0, 6.0, 1.0, -5.0], 0.17, -2.0),
            Self::Draw => tune(&[5.0, 7.0], 0.14, 0.0),
            Self::Cross => vec![slide(16.0, 14.0, 0.1, 0.25)],
            Self::Nought => vec![slide(7.0, 9.0, 0.14, 0.25)],
        }
    }

    /// One channel, between -1 and 1, at a `volume` from 0 to 1.
    pub fn samples(self, volume: f32) -> Vec<f32> {
        let in_samples = |seconds: f32| (seconds * SAMPLE_RATE as f32) as usize;
        // The ear hears a square law as even steps.
        let gain = volume * volume;
        let mut samples = Vec::new();
        for note in self.notes() {
            let (first, length) = (in_samples(note.start), in_samples(note.seconds));
            samples.resize(samples.len().max(first + length), 0.0);
            let mut phase = 0.0;
            for (index, sample) in samples[first..first + length].iter_mut().enumerate() {
                let share = index as f32 / length as f32;
                let pitch = note.pitch.0 + (note.pitch.1 - note.pitch.0) * share;
                phase = (phase + hertz(pitch) / SAMPLE_RATE as f32).fract();
                let envelope = (share * note.seconds / ATTACK).min(1.0) * (1.0 - share).powi(2);
                *sample += gain * note.loudness * envelope * wave(phase);
            }
        }
        samples
    }
}

fn hertz(semitones: f32) -> f32 {
    261.63 * (semitones / 12.0).exp2()
}

fn wave(phase: f32) -> f32 {
    let partial =
        |(number, strength): (u8, f32)| strength * (TAU * f32::from(number) * phase).sin();
    (1..).zip(HARMONICS).map(partial).sum()
}

#[cfg(test)]
mod tests {
    use super::Sound::*;

    #[test]
    fn every_sound_is_audible_and_neither_clips_nor_clicks() {
        for sound in [LowDot, HighDot, Capsule, Catch, Win, Loss, Draw, Cross, Nought] {
            let samples = sound.samples(1.0);
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..0.7).contains(&peak), "{sound:?}: {peak}");
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01);
        }
    }
}
