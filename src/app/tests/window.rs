use bevy::prelude::*;

use super::Tester;
use crate::app::desktop::window::Fit;
use crate::app::diagnostics::Diagnostics;
use crate::app::messages::Animating;
use crate::launch::Opening;

const USUAL: Vec2 = Vec2::new(1280.0, 760.0);

#[test]
fn a_new_window_fits_its_screen_at_any_scaling() {
    for screen in
        [[1366.0, 768.0], [1920.0, 1080.0], [2560.0, 1440.0], [3840.0, 2160.0]].map(Vec2::from)
    {
        for scale in [1.0, 1.25, 1.5, 2.0, 3.0] {
            for wanted in [USUAL, 4.0 * USUAL, Vec2::ZERO] {
                let fit = Fit::new(wanted, screen, scale);
                assert!(
                    (fit.size * fit.scale).cmple(screen).all(),
                    "{fit:?} on {screen} at {scale}"
                );
                assert!(fit.size.x >= 1024.0 && fit.size.y >= 640.0 && fit.scale <= scale);
            }
        }
    }
    assert_eq!(Fit::new(USUAL, Vec2::new(1920.0, 1080.0), 1.0), Fit { size: USUAL, scale: 1.0 });
    assert_eq!(Fit::new(USUAL, Vec2::new(3840.0, 2160.0), 2.0), Fit { size: USUAL, scale: 2.0 });
}

#[test]
fn f3_switches_the_figures_on_and_off() {
    let mut window = Tester::new(Opening::Usual);
    for is_on in [true, false] {
        window.tap(KeyCode::F3, bevy::input::keyboard::Key::F3);
        window.settle();
        assert_eq!(window.resource::<Diagnostics>().text.ends_with(" 0 jobs]"), is_on);
    }
}

#[test]
fn the_window_may_sleep_once_nothing_moves_in_the_scene_that_is_shown() {
    let mut window = Tester::new(super::game("pocket", "Reflex", ""));
    let is_awake = |window: &Tester| !window.resource::<Messages<Animating>>().is_empty();
    for start in ["Space", "2 Up Enter", "3 r", "4 r"] {
        window.keys(start);
        assert!(is_awake(&window), "{start}");
        window.keys("5");
        window.settle();
        assert!(!is_awake(&window), "{start}");
    }
}

#[test]
fn f11_and_the_menu_switch_full_screen() {
    let mut window = Tester::new(Opening::Usual);
    let is_windowed = |window: &mut Tester| {
        window.each(|window: &Window, _| window.mode == bevy::window::WindowMode::Windowed)[0]
    };
    window.keys("F11");
    assert!(!is_windowed(&mut window));
    window.click("Options");
    window.click("Full screen");
    assert!(is_windowed(&mut window));
}
