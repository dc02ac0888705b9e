//! The order in which waiting nodes leave: a stack, a queue or a priority queue.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::search::Strategy;

/// A node's number. Nodes are numbered in the order they are made.
pub(super) type NodeNumber = u32;

pub(super) enum Frontier {
    Stack(Vec<NodeNumber>),
    Queue(VecDeque<NodeNumber>),
    Priority(Box<CalendarQueue>),
}

impl Frontier {
    pub fn new(strategy: Strategy) -> Self {
        match strategy {
            Strategy::DepthFirst => Self::Stack(Vec::new()),
            Strategy::UniformCost | Strategy::Greedy | Strategy::AStar => {
                Self::Priority(Box::new(CalendarQueue::new()))
            }
            _ => Self::Queue(VecDeque::new()),
        }
    }

    /// Lower priorities leave first, then lower `tie`, then lower numbers.
    #[inline(always)]
    pub fn push(&mut self, node: NodeNumber, priority: f64, tie: f32) {
        match self {
            Self::Stack(stack) => stack.push(node),
            Self::Queue(queue) => queue.push_back(node),
            Self::Priority(calendar) => calendar.push(node, priority, tie),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeNumber> {
        match self {
            Self::Stack(stack) => stack.pop(),
            Self::Queue(queue) => queue.pop_front(),
            Self::Priority(calendar) => calendar.pop(),
        }
    }
}

/// Priority, tie-breaker and node number, packed so that integers compare as the three do.
type Key = u128;

const DAYS: usize = 4096;
const DAYS_PER_UNIT: f64 = 1024.0;
const NONE: u32 = u32::MAX;

/// Brown's calendar queue, a bucket queue whose buckets are called days, backed by a heap.
///
/// Path search mostly adds priorities just above the one that left last. Those go, in constant
/// time, to the end of the list for their "day", a narrow range of priorities. Whatever falls
/// outside the calendar or would unsort its list goes to the heap, so any order of pushes is right.
pub(super) struct CalendarQueue {
    /// The first and last entry of each day's list.
    days: Vec<(u32, u32)>,
    /// One bit per day that has entries.
    busy: [u64; DAYS / 64],
    today: i64,
    len: usize,
    /// Keys, each with the next entry of its list. Free entries form a list too.
    entries: Vec<(Key, u32)>,
    free: u32,
    overflow: BinaryHeap<Reverse<Key>>,
}

impl CalendarQueue {
    fn new() -> Self {
        let days = vec![(0, 0); DAYS];
        let busy = [0; DAYS / 64];
        Self {
            days,
            busy,
            today: 0,
            len: 0,
            entries: Vec::new(),
            free: NONE,
            overflow: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    fn push(&mut self, node: NodeNumber, priority: f64, tie: f32) {
        let key = Key::from(sortable(priority)) << 64
            | Key::from(sortable(tie.into()) >> 32) << 32
            | Key::from(node);
        let date = (priority * DAYS_PER_UNIT) as i64;
        if self.len == 0 {
            self.today = date;
        }
        let day = date as usize % DAYS;
        let is_busy = self.busy[day / 64] >> (day % 64) & 1 == 1;
        let last = self.days[day].1 as usize;
        let in_range = date >= self.today && date.abs_diff(self.today) < DAYS as u64;
        if !in_range || (is_busy && self.entries[last].0 > key) {
            return self.overflow.push(Reverse(key));
        }
        if self.free == NONE {
            self.free = self.entries.len() as u32;
            self.entries.push((0, NONE));
        }
        let entry = self.free;
        self.free = std::mem::replace(&mut self.entries[entry as usize], (key, NONE)).1;
        if is_busy {
            self.entries[last].1 = entry;
            self.days[day].1 = entry;
        } else {
            self.days[day] = (entry, entry);
            self.busy[day / 64] |= 1 << (day % 64);
        }
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeNumber> {
        if self.len > 0 {
            let day = self.advance_to_busy_day();
            let entry = self.days[day].0;
            let (key, next) = self.entries[entry as usize];
            if self.overflow.peek().is_none_or(|other| key < other.0) {
                self.days[day].0 = next;
                self.busy[day / 64] &= !(u64::from(next == NONE) << (day % 64));
                self.entries[entry as usize].1 = std::mem::replace(&mut self.free, entry);
                self.len -= 1;
                return Some(key as NodeNumber);
            }
        }
        self.overflow.pop().map(|key| key.0 as NodeNumber)
    }

    #[inline(always)]
    fn advance_to_busy_day(&mut self) -> usize {
        loop {
            let day = self.today as usize % DAYS;
            let ahead = self.busy[day / 64] >> (day % 64);
            if ahead != 0 {
                self.today += i64::from(ahead.trailing_zeros());
                return self.today as usize % DAYS;
            }
            self.today += 64 - (day % 64) as i64;
        }
    }
}

/// Bits that sort as the number does.
#[inline(always)]
fn sortable(number: f64) -> u64 {
    let bits = (number + 0.0).to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}
