//! Walking the reference search beside a student's record, to the first point at which they part.

use super::departure::{Act, Bounds, Cut, Departure};
use super::record::{Event, Kind, Record};
use crate::grade::finding::Standard;
use crate::lecture::Tree;
use crate::search::{Role, TIE};

/// How a search did on one tree.
#[derive(Clone)]
pub struct Judgement {
    /// Whether the states that it made or the move that it chose are wrong.
    pub is_wrong: bool,
    /// The values that its functions return only ever explain a wrong search, and never make one
    /// wrong, since a right one may return them in any form.
    pub departure: Option<Departure>,
    /// The cuts that it made as it should, where only one node's bound allows them.
    pub cuts: Vec<Cut>,
}

pub fn judge(tree: &Tree, record: &Record, standard: Standard) -> Judgement {
    let mut walk = Walk {
        tree,
        record,
        standard,
        first_wrong_value: None,
        first_score_read: None,
        cuts: Vec::new(),
    };
    let departure = walk.root().err().map(|departure| walk.blame_failure(*departure));
    let (is_wrong, departure) = match (departure, walk.first_score_read) {
        (None, Some(score_read)) => (true, Some(score_read)),
        (departure, _) => (departure.is_some(), walk.first_wrong_value.or(departure)),
    };
    Judgement { is_wrong, departure, cuts: walk.cuts }
}

struct Walk<'a> {
    tree: &'a Tree,
    record: &'a Record,
    standard: Standard,
    first_wrong_value: Option<Departure>,
    first_score_read: Option<Departure>,
    cuts: Vec<Cut>,
}

type Step<T> = Result<T, Box<Departure>>;

/// Ends the walk at `here`.
fn depart<T>(here: &Departure, act: Act, line: Option<u32>) -> Step<T> {
    Err(Box::new(Departure { act, line, ..here.clone() }))
}

impl Walk<'_> {
    fn root(&mut self) -> Step<()> {
        // With only one move, a right search need not look any further.
        if let [only] = self.tree.branches_of(0)
            && self.standard != Standard::CoursesChoices
            && self.record.returned.as_str() == Some(&only.action)
            && self.generations(0).next().is_none()
        {
            return Ok(());
        }
        let here = self.search(0, 0, Bounds::NONE)?;
        let is_best = |&place: &usize| here.values[place] >= here.value() - TIE;
        let mut best = (0..here.values.len()).filter(is_best);
        let is_chosen = |place: usize| {
            self.record.returned.as_str() == Some(&self.tree.branches_of(0)[place].action)
        };
        let is_right = match self.standard {
            Standard::CoursesChoices => best.next().is_some_and(is_chosen),
            _ => best.any(is_chosen),
        };
        let last_return = self.record.all(Kind::Return, 0).next_back();
        if is_right {
            Ok(())
        } else {
            depart(&here, Act::Chose, last_return.and_then(|(_, event)| event.line))
        }
    }

    /// A search that failed has left the rest undone for that reason.
    fn blame_failure(&self, departure: Departure) -> Departure {
        let Some(failure) = &self.record.failure else { return departure };
        let is_last_event = |event: &Event| event.node == departure.node;
        let asked_last = self.record.events.iter().rfind(|event| event.kind != Kind::Return);
        let is_undone = match departure.act {
            // The usual end of a search that takes the max of no moves.
            Act::LeftUnevaluated => !asked_last.is_some_and(|event| {
                event.kind == Kind::Moves
                    && is_last_event(event)
                    && self.tree.nodes[event.node].outcome.is_some()
            }),
            Act::Skipped { .. } | Act::Chose => true,
            _ => false,
        };
        if is_undone {
            Departure { act: Act::Failed, line: failure.line, ..departure }
        } else {
            departure
        }
    }

    /// Checks a node and all below it. The result holds the values of its children, or its own.
    fn search(&mut self, node: usize, level: u32, bounds: Bounds) -> Step<Departure> {
        let tree = self.tree;
        let role = tree.algorithm.role((level % tree.agents) as usize);
        let mut here = Departure {
            act: Act::Failed,
            node,
            level,
            role,
            bounds,
            values: Vec::new(),
            line: None,
        };
        if tree.nodes[node].outcome.is_some() || level == tree.depth * tree.agents {
            self.check_leaf(&here)?;
            here.values.extend(tree.nodes[node].value);
            return Ok(here);
        }
        self.check_expansion(&here)?;
        let children: Vec<usize> = self.children(node).collect();
        for (place, &child) in children.iter().enumerate() {
            if self.record.first(Kind::Generate, child).is_none()
                || self.is_only_made(&children, place)
            {
                return depart(
                    &here,
                    Act::Skipped { child, searched: place },
                    self.last_line(node),
                );
            }
            let value = self.search(child, level + 1, here.bounds)?.value();
            here.values.push(value);
            if self.is_cut(&here, here.bounds.against(role).value) {
                self.check_cut(&here, &children[place + 1..])?;
                break;
            }
            match role {
                Role::Max => here.bounds.alpha = here.bounds.alpha.tightened(value, &here),
                Role::Min => here.bounds.beta = here.bounds.beta.tightened(value, &here),
                _ => {}
            }
        }
        self.check_value(&Departure { bounds, ..here.clone() });
        Ok(here)
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.tree.branches_of(node).iter().map(|branch| branch.to as usize)
    }

    /// Whether a child was made along with its siblings, and then left out of the search.
    fn is_only_made(&self, children: &[usize], place: usize) -> bool {
        place > 0
            && self.record.has_visited(children[0])
            && !self.record.has_visited(children[place])
    }

    /// Each time that a child of the node was made, in order.
    fn generations(&self, node: usize) -> impl Iterator<Item = (usize, &Event)> {
        let events = self.record.events.iter().enumerate();
        events.filter(move |(_, event)| {
            event.kind == Kind::Generate && self.children(node).any(|child| child == event.node)
        })
    }

    /// The returns of the functions that searched all of a node's children, the innermost first.
    fn returns(&self, node: usize) -> impl Iterator<Item = &Event> {
        // Some searches go through a node twice, and the first time will do.
        let times = self
            .children(node)
            .filter_map(|child| Some(self.record.first(Kind::Generate, child)?.0));
        let times: Vec<usize> = times.collect();
        let (first, last) = (times.iter().copied().min(), times.iter().copied().max());
        let covers = move |(time, event): &(usize, &Event)| {
            first.zip(last).is_none_or(|(first, last)| event.since <= first && *time > last)
        };
        let returns = self.record.all(Kind::Return, node).filter(covers).map(|(_, event)| event);
        returns.filter(|event| !event.values.is_empty())
    }

    /// The line at which the search left a node.
    fn last_line(&self, node: usize) -> Option<u32> {
        let last = || {
            let made = self.generations(node).last().map(|(_, event)| event);
            made.or(self.record.events.iter().rfind(|event| event.node == node))
        };
        self.returns(node).next().or_else(last)?.line
    }

    fn check_leaf(&mut self, here: &Departure) -> Step<()> {
        let (record, node) = (self.record, here.node);
        if let Some((_, event)) = self.generations(node).next() {
            return depart(here, Act::WentDeeper { child: event.node }, event.line);
        }
        self.check_legality(here)?;
        let Some(evaluation) = record.evaluation_of(node) else {
            let asked = record.first(Kind::Moves, node).and_then(|(_, event)| event.line);
            return depart(
                here,
                Act::LeftUnevaluated,
                self.returns(node)
                    .next()
                    .map_or(asked.or(self.last_line(node)), |event| event.line),
            );
        };
        // At the end of a game, the score is as good as any evaluation.
        let is_at_depth = self.tree.nodes[node].outcome.is_none();
        if is_at_depth && record.has_evaluation && evaluation.kind == Kind::Score {
            let departure =
                Departure { act: Act::ReadScore, line: evaluation.line, ..here.clone() };
            self.first_score_read.get_or_insert(departure);
        }
        Ok(())
    }

    fn check_legality(&self, here: &Departure) -> Step<()> {
        let has_no_such_agent = |(_, event): &(usize, &Event)| event.agent == self.tree.agents;
        let is_over = self.tree.nodes[here.node].outcome.is_some();
        if let Some((_, event)) =
            self.record.all(Kind::Moves, here.node).find(has_no_such_agent).filter(|_| !is_over)
        {
            return depart(here, Act::TookMovesOf { agent: event.agent }, event.line);
        }
        let Some((_, illegal)) = self.record.first(Kind::Illegal, here.node) else { return Ok(()) };
        depart(here, Act::PlayedIllegalMove, illegal.line)
    }

    /// Checks whose moves were played at an inner node, and in what order.
    fn check_expansion(&self, here: &Departure) -> Step<()> {
        let (record, node) = (self.record, here.node);
        let turn = here.level % self.tree.agents;
        if let Some((_, event)) = self.generations(node).find(|(_, event)| event.agent != turn) {
            return depart(here, Act::MovedAs { agent: event.agent }, event.line);
        }
        let is_expanded = self.generations(node).next().is_some();
        match record.evaluation_of(node) {
            Some(event) if !is_expanded => return depart(here, Act::StoppedShort, event.line),
            // The course's trees have no value at an inner node.
            Some(event) if self.standard == Standard::CoursesChoices => {
                return depart(here, Act::EvaluatedInnerNode, event.line);
            }
            _ => {}
        }
        // Anyone's moves will do to see whether the game is over, so only the ones in use count.
        if record.all(Kind::Moves, node).all(|(_, event)| event.agent != turn)
            && let Some((_, event)) = record.all(Kind::Moves, node).next_back()
            && (is_expanded || record.failure.is_some())
        {
            return depart(here, Act::TookMovesOf { agent: event.agent }, event.line);
        }
        self.check_legality(here)?;
        if self.tree.algorithm.prunes() || self.standard == Standard::CoursesChoices {
            self.check_order(here)?;
        }
        Ok(())
    }

    /// Children are numbered in the order of their moves.
    fn check_order(&self, here: &Departure) -> Step<()> {
        let first_touch = |child: usize, is_visit: bool| {
            let events = self.record.events.iter().enumerate();
            let mut events = events.filter(|(_, event)| event.node == child);
            events.find(|(_, event)| (event.kind != Kind::Generate) == is_visit)
        };
        for is_visit in [false, true] {
            let touched: Vec<_> =
                self.children(here.node).filter_map(|child| first_touch(child, is_visit)).collect();
            if let Some(&[(_, expected), (_, first)]) =
                touched.windows(2).find(|pair| pair[0].0 > pair[1].0)
            {
                let act = Act::Reordered { first: first.node, expected: expected.node };
                return depart(
                    here,
                    act,
                    self.record.first(Kind::Generate, first.node).and_then(|(_, event)| event.line),
                );
            }
        }
        Ok(())
    }

    fn is_cut(&self, here: &Departure, bound: f64) -> bool {
        match here.role {
            Role::Max => self.tree.algorithm.cuts(here.value(), bound),
            _ => self.tree.algorithm.cuts(bound, here.value()),
        }
    }

    fn check_cut(&mut self, here: &Departure, pruned: &[usize]) -> Step<()> {
        if let Some((_, event)) =
            pruned.iter().find_map(|&child| self.record.first(Kind::Generate, child))
        {
            let act = Act::Unpruned {
                child: event.node,
                is_searched: self.record.has_visited(event.node),
            };
            return depart(here, act, event.line);
        }
        let has_one_source = !self.is_cut(here, here.bounds.against(here.role).without_source);
        self.cuts.extend((!pruned.is_empty() && has_one_source).then(|| here.cut()));
        Ok(())
    }

    fn check_value(&mut self, here: &Departure) {
        // Negamax returns a value with its sign turned.
        let is_right = |given: &f64| (given.abs() - here.value().abs()).abs() <= TIE;
        let returns: Vec<&Event> = self.returns(here.node).collect();
        if let Some(innermost) = returns.first().filter(|_| self.first_wrong_value.is_none())
            && !returns.iter().any(|event| event.values.iter().any(is_right))
        {
            let act = Act::Valued { given: innermost.values[0] };
            self.first_wrong_value = Some(Departure { act, line: innermost.line, ..here.clone() });
        }
    }
}
