//! The point at which a student's game search leaves the reference, and how things stand there.

use crate::search::Role;

/// Alpha or beta.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    pub value: f64,
    /// The node that set it, and that node's level.
    pub source: Option<(usize, u32)>,
    /// What it would be without that node.
    pub without_source: f64,
}

impl Bound {
    const fn open(value: f64) -> Self {
        Self { value, source: None, without_source: value }
    }

    /// The bound once a child of `here` has this value.
    pub fn tightened(self, value: f64, here: &Departure) -> Self {
        let tightest = |one: f64, other: f64| combine(here.role, &[one, other]);
        let source = Some((here.node, here.level));
        if source == self.source {
            Self { value: tightest(self.value, value), ..self }
        } else if tightest(self.value, value) == self.value {
            Self { without_source: tightest(self.without_source, value), ..self }
        } else {
            Self { value, source, without_source: self.value }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub alpha: Bound,
    pub beta: Bound,
}

impl Bounds {
    pub const NONE: Self =
        Self { alpha: Bound::open(f64::NEG_INFINITY), beta: Bound::open(f64::INFINITY) };

    /// The one that can cut a node of this role.
    pub fn against(self, role: Role) -> Bound {
        if role == Role::Max { self.beta } else { self.alpha }
    }
}

/// What the student's search did at a node, where the reference does not.
#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    /// It raised, or never returned.
    Failed,
    MovedAs {
        agent: u32,
    },
    TookMovesOf {
        agent: u32,
    },
    PlayedIllegalMove,
    WentDeeper {
        child: usize,
    },
    StoppedShort,
    EvaluatedInnerNode,
    LeftUnevaluated,
    ReadScore,
    Reordered {
        first: usize,
        expected: usize,
    },
    /// `searched` children come before the one that it left out.
    Skipped {
        child: usize,
        searched: usize,
    },
    /// It made a child that the reference prunes, and perhaps searched it too.
    Unpruned {
        child: usize,
        is_searched: bool,
    },
    Valued {
        given: f64,
    },
    /// What `getAction` returned is not the best move.
    Chose,
}

#[derive(Clone, Debug)]
pub struct Departure {
    pub act: Act,
    pub node: usize,
    pub level: u32,
    pub role: Role,
    pub bounds: Bounds,
    /// The true values of the node's children so far.
    pub values: Vec<f64>,
    pub line: Option<u32>,
}

impl Departure {
    /// The node's value by its children so far.
    pub fn value(&self) -> f64 {
        combine(self.role, &self.values)
    }

    pub fn cut(&self) -> Cut {
        Cut::new(self.role, self.level, self.bounds)
    }
}

pub fn combine(role: Role, values: &[f64]) -> f64 {
    let values = values.iter().copied();
    match role {
        Role::Max => values.fold(f64::NEG_INFINITY, f64::max),
        Role::Min => values.fold(f64::INFINITY, f64::min),
        _ => values.clone().sum::<f64>() / values.len() as f64,
    }
}

/// A kind of cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub role: Role,
    pub is_from_root: bool,
    pub is_from_parent: bool,
}

impl Cut {
    fn new(role: Role, level: u32, bounds: Bounds) -> Self {
        let source = bounds.against(role).source.map(|(_, level)| level);
        Self {
            role,
            is_from_root: source == Some(0),
            is_from_parent: source == level.checked_sub(1),
        }
    }
}
