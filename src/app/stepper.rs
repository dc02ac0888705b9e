//! Playing a recorded search, step by step.

use super::messages::Transport;

#[derive(Default)]
pub struct Stepper {
    position: f64,
    length: usize,
    pub playing: bool,
    /// Steps per second.
    pub speed: f32,
}

impl Stepper {
    /// Paused at the end.
    pub fn new(length: usize) -> Self {
        let speed = (length as f32 / 8.0).clamp(1.5, 200_000.0);
        Self { position: length as f64, length, playing: false, speed }
    }

    pub fn position(&self) -> usize {
        self.position as usize
    }

    /// How far it is on the way to the next position, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.playing { self.position.fract() as f32 } else { 0.0 }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn is_at_end(&self) -> bool {
        self.position() >= self.length
    }

    pub fn seek(&mut self, position: usize) {
        self.position = position.min(self.length) as f64;
        self.playing = false;
    }

    pub fn replay(&mut self) {
        self.position = 0.0;
        self.playing = true;
    }

    pub fn obey(&mut self, command: Transport) {
        match command {
            Transport::PlayOrPause if !self.is_at_end() => self.playing = !self.playing,
            Transport::PlayOrPause | Transport::Restart => self.replay(),
            Transport::Forward if self.is_at_end() => self.seek(0),
            Transport::Forward => self.seek(self.position() + 1),
            Transport::Seek(position) => self.seek(position),
            Transport::SetSpeed(speed) => self.speed = speed,
        }
    }

    /// Returns whether it is moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if self.playing {
            self.position =
                (self.position + f64::from(seconds * self.speed)).min(self.length as f64);
            self.playing = !self.is_at_end();
        }
        self.playing
    }
}
