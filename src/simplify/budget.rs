//! A bound on the work of one call.

use std::cell::Cell;

const BASE: usize = 50_000_000;
const FOR_EACH_RULE: usize = 1_000;

/// Steps that are left. Once they run out, the remaining rules stay as they are.
pub struct Budget {
    left: Cell<usize>,
    was_short: Cell<bool>,
}

impl Budget {
    pub fn for_rules(count: usize) -> Self {
        Self { left: Cell::new(BASE + FOR_EACH_RULE * count), was_short: Cell::new(false) }
    }

    /// Whether the steps could be paid for.
    pub fn spend(&self, steps: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(steps));
        !self.is_spent()
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// Records that one question was left open, although steps remain for others.
    pub fn give_up(&self) {
        self.was_short.set(true);
    }

    pub fn was_short(&self) -> bool {
        self.was_short.get() || self.is_spent()
    }
}
