//! What a move brings about.

use super::{END_POINTS, FOOD_POINTS, GHOST_POINTS, State};
use crate::grid::{Cell, Direction};
use crate::search::{Game, Outcome};

/// Something that happens in a move, besides the step itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    AteDot(Cell),
    AteCapsule(Cell),
    /// Pacman caught the scared ghost with this index.
    AteGhost(usize),
    Won,
    Died,
}

impl Event {
    /// What it adds to the score.
    pub fn points(self) -> i32 {
        match self {
            Self::AteDot(_) => FOOD_POINTS,
            Self::AteCapsule(_) => 0,
            Self::AteGhost(_) => GHOST_POINTS,
            Self::Won => END_POINTS,
            Self::Died => -END_POINTS,
        }
    }
}

impl State {
    /// Makes a legal move, and adds what it brings about to `events`.
    pub(crate) fn apply_with_events(&mut self, action: Direction, events: &mut Vec<Event>) {
        let mover = self.turn();
        let (dots, capsules) = (self.food_left(), self.capsules_left());
        let timers: Vec<u8> = self.ghosts().iter().map(|ghost| ghost.scared).collect();
        self.apply(action);

        let cell = self.pacman().at.cell();
        let ate_capsule = self.capsules_left() < capsules;
        events.extend((self.food_left() < dots).then_some(Event::AteDot(cell)));
        events.extend(ate_capsule.then_some(Event::AteCapsule(cell)));
        for (index, (ghost, timer)) in self.ghosts().iter().zip(timers).enumerate() {
            // Only being caught ends a ghost's fright before its timer does.
            let timer = timer.saturating_sub(u8::from(mover == index + 1));
            if (timer > 0 || ate_capsule) && ghost.scared == 0 {
                events.push(Event::AteGhost(index));
            }
        }
        events.extend(
            self.outcome().map(|end| if end == Outcome::Win { Event::Won } else { Event::Died }),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::Layout;
    use crate::search::{Uniform, sample};

    #[test]
    fn the_events_of_a_move_account_for_its_points() {
        let layout = Layout::parse("%%%%%%%\n%Po.oG%\n%o%o%o%\n%.oG.o%\n%%%%%%%").unwrap();
        let start = State::new(layout.into(), 2);
        let mut kinds = std::collections::HashSet::new();
        for seed in 0..300 {
            let (mut state, mut rng) = (start.clone(), crate::seed::rng(&[seed]));
            while let Some(action) = sample(&state, &Uniform, &mut rng) {
                let mut expected = state.score() - i32::from(state.turn() == 0);
                let mut events = Vec::new();
                state.apply_with_events(action, &mut events);
                for event in events {
                    kinds.insert(std::mem::discriminant(&event));
                    // Two ghosts that catch him at once each cost their points.
                    let times = if event == Event::Died {
                        (expected - state.score()) / END_POINTS
                    } else {
                        1
                    };
                    expected += event.points() * times.max(1);
                }
                assert_eq!(state.score(), expected, "seed {seed}");
            }
        }
        assert_eq!(kinds.len(), 5);
    }
}
