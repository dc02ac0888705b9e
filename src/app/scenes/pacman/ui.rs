//! The Pacman scene's interface: its panels and its keys.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Context, Key, Ui};

use super::browser::Browser;
use super::session::Session;
use super::{Pacman, analysis, overlay, panel};
use crate::app::Scene;
use crate::app::desk::{Desk, Request};
use crate::app::render::board;
use crate::app::ui::timeline::{Command, Series, Timeline};
use crate::app::ui::{inspector, widgets};
use crate::grid::Direction;
use crate::pacman::{AgentKind, Setup};
use crate::search::Game;

/// A search shorter than this is not worth mentioning.
const NOTICEABLE: Duration = Duration::from_millis(250);

pub fn show(
    mut contexts: EguiContexts,
    mut scene: ResMut<Pacman>,
    mut desk: ResMut<Desk>,
) -> Result {
    let (context, scene) = (contexts.ctx_mut()?, &mut *scene);
    let mut root = desk.root(context);
    keys(context, scene, &mut desk);
    let mut setup = scene.session.setup.clone();
    widgets::side(&mut root, |ui| {
        widgets::tabs(ui, &mut scene.inspecting);
        if scene.inspecting {
            analysis::show(ui, &scene.session, &mut scene.analysis, &mut setup.pacman, &mut desk);
        } else {
            panel::show(ui, scene, &mut setup, &mut desk);
        }
    });
    adopt(scene, setup, &mut desk);
    header(&mut root, scene);
    if let Some((_, explorer)) = scene.analysis.explorer.as_mut().filter(|_| scene.shows_tree) {
        desk.area = root.available_rect_before_wrap();
        explorer.show(&mut root, Some(board::thumbnail));
    } else {
        transport(&mut root, scene, &mut desk);
        widgets::caption(&mut root, &caption(scene));
        let area = scene.view.show(&mut root, true);
        desk.area = area.viewport.rect;
        overlay::annotate(&area, &scene.session, scene.analysis.verdict(&scene.session));
    }
    scene.browser.take_if(|browser| !browser.show(context, &mut desk));
    Ok(())
}

/// Takes on what the user changed in the panel. Another seed or number of ghosts is another game.
fn adopt(scene: &mut Pacman, setup: Setup, desk: &mut Desk) {
    let old = &scene.session.setup;
    if (setup.seed, setup.ghost_count) != (old.seed, old.ghost_count) {
        scene.start(Session::new(setup, 0));
    } else if (&setup.pacman, &setup.ghosts) != (&old.pacman, &old.ghosts) {
        scene.session.change(setup);
    } else {
        return;
    }
    desk.settings.remember(&scene.session.setup);
    desk.animating = true;
}

fn keys(context: &Context, scene: &mut Pacman, desk: &mut Desk) {
    use Direction::{East, North, South, West};
    let setup = &scene.session.setup;
    let (pacman, ghost) = (
        (setup.pacman.kind == AgentKind::Keyboard).then_some(0),
        setup.ghosts.first_is_steered.then_some(1),
    );
    let ways = [
        (Key::ArrowLeft, Key::A, West),
        (Key::ArrowRight, Key::D, East),
        (Key::ArrowUp, Key::W, North),
        (Key::ArrowDown, Key::S, South),
    ];
    let bindings = ways.into_iter().flat_map(|(arrow, letter, way)| {
        [(arrow, pacman.or(ghost), way), (letter, ghost.or(pacman), way)]
    });
    for (key, player, way) in bindings.chain([(Key::Q, pacman, Direction::Stop)]) {
        if let Some(player) = player.filter(|_| widgets::pressed(context, key) && !scene.shows_tree)
        {
            scene.session.steer(player, way);
        }
    }

    if widgets::pressed(context, Key::L) {
        scene.browser = Some(Browser::default());
    }
    if widgets::pressed(context, Key::E) {
        desk.requests.push(Request::Go(Scene::Editor));
    }
    if widgets::pressed_with_command(context, Key::S) {
        panel::save_replay(scene, desk);
    }
}

fn header(root: &mut Ui, scene: &mut Pacman) {
    let Pacman { session, analysis, shows_tree, inspecting, .. } = scene;
    let search = analysis.verdict(session).and_then(|verdict| {
        Some(inspector::cost(verdict.search.as_ref()?.generated, verdict.seconds))
    });
    let subtitle = [session.setup.level.name.clone()]
        .into_iter()
        .chain(search)
        .collect::<Vec<_>>()
        .join("  ·  ");
    widgets::header(root, &format!("Score {}", session.state.score()), &subtitle, |ui| {
        if widgets::toggle(
            ui,
            shows_tree,
            "Search tree",
            "Browse the search behind this move",
            Some(Key::T),
        ) && *shows_tree
        {
            session.seek(session.cursor);
            *inspecting = true;
        }
        if session.setup.pacman.kind == AgentKind::Keyboard {
            widgets::toggle(
                ui,
                &mut analysis.hinting,
                "Hint",
                "Show what expectimax would do",
                Some(Key::H),
            );
        }
        if session.cursor < session.reached
            && !session.playing
            && widgets::button(
                ui,
                "Carry on",
                "Forget the later moves, and play on from here",
                Some(Key::C),
            )
        {
            session.branch(true);
            session.playing = !session.is_steered();
        }
        let waited = session.thinking_since.elapsed();
        if session.is_thinking() && waited < NOTICEABLE {
            crate::app::jobs::wake_soon();
        } else if session.is_thinking()
            && widgets::cancellable(ui, &format!("Searching for {} s", waited.as_secs()))
        {
            session.cancel();
        }
    });
}

fn transport(root: &mut Ui, scene: &mut Pacman, desk: &mut Desk) {
    let session = &mut scene.session;
    let score = |round: usize| {
        Some(round.checked_sub(1).map_or(0.0, |last| session.entries[last].score.into()))
    };
    let value = |round: usize| {
        session.entries.get(round).and_then(|entry| {
            Some(
                entry
                    .reference
                    .as_ref()
                    .map_or(&entry.round.verdict, |reference| &reference.verdict)
                    .search
                    .as_ref()?
                    .value,
            )
        })
    };
    let falls_short = |&round: &usize| {
        session.entries[round].reference.as_ref().is_some_and(|reference| {
            reference.shortfall(session.entries[round].round.verdict.action) > 0.0
        })
    };
    let marks: Vec<usize> = (0..session.reached).filter(falls_short).collect();
    let timeline = Timeline {
        position: session.cursor,
        length: session.reached,
        playing: session.playing,
        unit: "move",
        speed: (scene.forced_speed.as_mut().unwrap_or(&mut desk.settings.speed), 1.0..=500.0),
        series: &[
            Series { name: "score", value: &score },
            Series { name: "search value", value: &value },
        ],
        marks: &marks,
    };
    match timeline.show(root) {
        Some(Command::PlayOrPause) => session.play_or_pause(),
        Some(Command::Forward) => session.step(),
        Some(Command::Seek(round)) => session.seek(round),
        Some(Command::Restart) => *session = Session::new(session.setup.clone(), session.game),
        None => return,
    }
    desk.animating = true;
}

fn caption(scene: &Pacman) -> String {
    let session = &scene.session;
    let played = session
        .entries
        .get(session.inspected())
        .filter(|_| session.inspected() < session.reached)
        .map(|entry| entry.round.verdict.action);
    match scene.analysis.verdict(session) {
        _ if session.halted => {
            "Stopped. Press Space to try again, or change the settings.".to_owned()
        }
        _ if session.is_over() && session.state.outcome().is_none() && session.is_hopeless() => {
            "This game cannot be won, so it stops here.".to_owned()
        }
        Some(verdict)
            if played.is_some_and(|played| played != verdict.action) && !session.playing =>
        {
            format!("The move played was {}. {}", played.unwrap_or_default(), verdict.reason)
        }
        Some(verdict) => verdict.reason.clone(),
        None if session.is_over() => {
            "Press R to play again, or drag the timeline to see how it went.".to_owned()
        }
        None if session.is_steered() && !session.playing => {
            "Steer with the arrows or WASD. Space pauses, and H gives a hint.".to_owned()
        }
        None => String::new(),
    }
}
