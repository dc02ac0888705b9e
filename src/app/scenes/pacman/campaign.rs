//! The campaign's stages, ready to show, and which games count towards a best score.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::Options;
use super::game::CurrentGame;
use crate::app::history::History;
use crate::app::messages::Notify;
use crate::app::progress::{Best, Challenge, Progress};
use crate::pacman::{CAMPAIGN, Ending, Setup, Stage, State};
use crate::support::text::capitalised;

pub static STAGES: LazyLock<Vec<ReadyStage>> = LazyLock::new(|| {
    let ready = |(index, stage): (usize, &'static Stage)| {
        let setup = stage.setup();
        ReadyStage { index, stage, challenge: Challenge::of(&setup), start: setup.start(), setup }
    };
    CAMPAIGN.iter().enumerate().map(ready).collect()
});

pub struct ReadyStage {
    pub index: usize,
    pub stage: &'static Stage,
    pub setup: Setup,
    pub start: State,
    pub challenge: Challenge,
}

impl ReadyStage {
    /// The first that has not been won, or else the one with the fewest stars.
    pub fn next_up(progress: &Progress) -> &'static Self {
        STAGES.iter().min_by_key(|ready| ready.stars(progress)).unwrap_or(&STAGES[0])
    }

    pub fn title(&self) -> String {
        format!("{}. {}", self.index + 1, capitalised(self.stage.name))
    }

    pub fn stars(&self, progress: &Progress) -> u8 {
        progress.best(&self.challenge).map_or(0, |best| best.stars)
    }
}

/// What a game means for the player's best scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// An agent or a recording plays, or two people do.
    Watched,
    /// A person is playing it from its start, without help.
    Counts,
    /// With hints, or with a move taken back.
    Practice,
    /// It counted, and has ended.
    Recorded { earlier_best: Option<i32>, stars: u8 },
}

pub(super) fn record_result(
    mut commands: Commands,
    mut game: ResMut<CurrentGame>,
    mut progress: ResMut<Progress>,
    history: Res<History<State>>,
    options: Res<Options>,
) {
    if game.standing != Standing::Counts || history.length() == 0 {
        return;
    }
    if options.hints || options.shows_tree {
        game.standing = Standing::Practice;
        return;
    }
    let score = history.position().score();
    let stars = match Ending::of(history.position()) {
        Ending::Unfinished => return,
        Ending::Loss => 0,
        Ending::Win => game.stage().map_or(0, |ready| ready.stage.stars(score)),
    };
    let earlier_best = progress.best(&game.challenge).map(|best| best.score);
    game.standing = Standing::Recorded { earlier_best, stars };
    let (level, challenge) = (game.setup.level.name.clone(), game.challenge.clone());
    commands.report(progress.record(Best { level, challenge, score, stars }));
}
