//! An observer that works out the expected line (the principal variation) and the odds of winning
//! and losing.

use crate::search::{Arrival, Decision, Game, Observer, Outcome, Outlook, Role, TIE};

/// A node on the path from the root, with what its children have told it so far.
struct Frame<A> {
    arrival: Arrival<A>,
    /// The probability and value of the child that the line follows.
    followed: Option<(f64, f64)>,
    /// The line is kept last move first, so that a parent extends it with a push.
    outlook: Outlook<A>,
}

pub(crate) struct OutlookObserver<A> {
    /// Frames past `depth` are kept for their buffers.
    frames: Vec<Frame<A>>,
    depth: usize,
    root_choices: Vec<Outlook<A>>,
}

impl<A> Default for OutlookObserver<A> {
    fn default() -> Self {
        Self { frames: Vec::new(), depth: 0, root_choices: Vec::new() }
    }
}

impl<A: Copy + PartialEq> OutlookObserver<A> {
    pub fn annotate(self, decision: &mut Decision<A>) {
        for (choice, mut outlook) in decision.choices.iter_mut().zip(self.root_choices) {
            outlook.line.reverse();
            if Some(choice.action) == decision.action {
                decision.line.clone_from(&outlook.line);
            }
            choice.outlook = Some(outlook);
        }
    }
}

impl<G: Game> Observer<G> for OutlookObserver<G::Action> {
    #[inline]
    fn enter(&mut self, game: &G, arrival: Arrival<G::Action>) {
        if self.depth == self.frames.len() {
            let outlook = Outlook { line: Vec::new(), win: 0.0, loss: 0.0 };
            self.frames.push(Frame { arrival, followed: None, outlook });
        }
        let frame = &mut self.frames[self.depth];
        frame.arrival = arrival;
        frame.followed = None;
        frame.outlook.line.clear();
        frame.outlook.win = f64::from(game.outcome() == Some(Outcome::Win));
        frame.outlook.loss = f64::from(game.outcome() == Some(Outcome::Loss));
        self.depth += 1;
    }

    #[inline]
    fn leave(&mut self, value: f64) {
        self.depth -= 1;
        let [.., parent, child] = &mut self.frames[..=self.depth] else { return };
        child.outlook.line.extend(child.arrival.action);
        if self.depth == 1 {
            self.root_choices.push(child.outlook.clone());
        }
        let role = parent.arrival.role;
        let probability = child.arrival.probability;
        let follow = parent.followed.is_none_or(|(likeliest, best)| {
            probability > likeliest + TIE
                || (probability > likeliest - TIE && role.prefers(value, best))
        });
        if role == Role::Chance {
            parent.outlook.win += probability * child.outlook.win;
            parent.outlook.loss += probability * child.outlook.loss;
        } else if follow {
            parent.outlook.win = child.outlook.win;
            parent.outlook.loss = child.outlook.loss;
        }
        if follow {
            parent.followed = Some((probability, value));
            std::mem::swap(&mut parent.outlook.line, &mut child.outlook.line);
        }
    }
}
