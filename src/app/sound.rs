//! Which sound a move makes.

use bevy::prelude::*;

use super::Phase;
use super::history::History;
use super::messages::{MovePlayed, PlaySound};
use super::playback::Playback;
use super::scenes::tictactoe::Players;
use super::settings::Settings;
use crate::pacman::{self, State};
use crate::platform::speaker;
use crate::sound::Sound;
use crate::tictactoe::{self, Board, Mark};

/// Above this many moves a second, the dots would merge into a buzz.
const FASTEST_DOTS: f32 = 25.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (sound_pacman, sound_tictactoe).in_set(Phase::React));
}

/// Sends the sounds to the speaker. The tests leave this out.
pub fn output(app: &mut App) {
    let play = |mut sounds: MessageReader<PlaySound>| {
        sounds.read().for_each(|asked| speaker::play(asked.sound.samples(asked.volume)));
    };
    app.add_systems(Update, play.in_set(Phase::Render));
}

/// A frame makes one sound, that of its last event.
fn sound_pacman(
    mut played: MessageReader<MovePlayed<State>>,
    history: Res<History<State>>,
    playback: Res<Playback<State>>,
    settings: Res<Settings>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let sound = |event: &pacman::Event| match event {
        pacman::Event::AteDot(_) if playback.speed > FASTEST_DOTS => None,
        pacman::Event::AteDot(_) if history.position().food_left().is_multiple_of(2) => {
            Some(Sound::LowDot)
        }
        pacman::Event::AteDot(_) => Some(Sound::HighDot),
        pacman::Event::AteCapsule(_) => Some(Sound::Capsule),
        pacman::Event::AteGhost(_) => Some(Sound::Catch),
        pacman::Event::Won => Some(Sound::Win),
        pacman::Event::Died => Some(Sound::Loss),
    };
    let last = played.read().flat_map(|played| &played.events).filter_map(sound).last();
    sounds.write_batch(last.and_then(|sound| settings.at_volume(sound)));
}

fn sound_tictactoe(
    mut played: MessageReader<MovePlayed<Board>>,
    players: Res<Players>,
    settings: Res<Settings>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let sound = |event: &tictactoe::Event| match event {
        tictactoe::Event::Marked(_, Mark::X) => Sound::Cross,
        tictactoe::Event::Marked(_, Mark::O) => Sound::Nought,
        tictactoe::Event::Won(mark) if players.beats_person(*mark) => Sound::Loss,
        tictactoe::Event::Won(_) => Sound::Win,
        tictactoe::Event::Drawn => Sound::Draw,
    };
    let last = played.read().flat_map(|played| &played.events).map(sound).last();
    sounds.write_batch(last.and_then(|sound| settings.at_volume(sound)));
}
