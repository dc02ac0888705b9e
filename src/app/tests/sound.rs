use bevy::prelude::*;

use super::{Tester, by_hand};
use crate::app::Phase;
use crate::app::messages::PlaySound;
use crate::sound::Sound::{self, *};

#[derive(Resource, Default)]
struct Heard(Vec<PlaySound>);

fn listen(window: &mut Tester) {
    let hear = |mut asked: MessageReader<PlaySound>, mut heard: ResMut<Heard>| {
        heard.0.extend(asked.read());
    };
    window.app.init_resource::<Heard>().add_systems(Update, hear.in_set(Phase::Render));
}

fn heard(window: &Tester) -> Vec<Sound> {
    window.resource::<Heard>().0.iter().map(|asked| asked.sound).collect()
}

#[test]
fn each_event_has_its_sound_and_a_seek_has_none() {
    let mut window = by_hand("%%%%%%%%%%%%%\n%P..o    . G%\n%%%%%%%%%%%%%");
    listen(&mut window);
    window.keys("Right");
    window.until_title("won");
    window.keys("Home End 2 Up Enter");
    window.until_title("move 2");
    assert_eq!(heard(&window), [LowDot, HighDot, Capsule, Catch, Win, Cross, Nought]);
}

#[test]
fn mute_silences_the_games_and_is_remembered() {
    let mut window = by_hand("%%%%\n%P.%\n%%%%");
    window.click("Options");
    window.click("Mute");
    let mut window = window.restart();
    listen(&mut window);
    window.keys("2 Up Enter");
    window.until_title("move 2");
    assert_eq!(heard(&window), []);
    window.keys("m Up Enter");
    window.expect("The sound is on.");
    assert_eq!(window.resource::<Heard>().0[0], PlaySound { sound: Cross, volume: 0.6 });
}
