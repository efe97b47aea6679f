//! Excel's logic, which has three values, over tests that are only numbered.

/// What a test can come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Truth {
    No,
    Yes,
    Error,
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Self {
        if truth { Self::Yes } else { Self::No }
    }
}

/// Built through its functions, which work out the parts that are known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Logic {
    Known(Truth),
    Atom(usize),
    /// Excel's AND: an error wins even over FALSE.
    All(Vec<Logic>),
    /// A test, and what follows from each [`Truth`] of it.
    Case(Box<Logic>, Box<[Logic; 3]>),
}

pub const NO: Logic = Logic::Known(Truth::No);
pub const YES: Logic = Logic::Known(Truth::Yes);
pub const ERROR: Logic = Logic::Known(Truth::Error);

impl Logic {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut open, mut has_failed) = (Vec::new(), false);
        for part in parts {
            match part {
                ERROR => return ERROR,
                NO => has_failed = true,
                YES => {}
                _ => open.push(part),
            }
        }
        open.extend(has_failed.then_some(NO));
        if open.len() > 1 { Self::All(open) } else { open.pop().unwrap_or(YES) }
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::all(parts.into_iter().map(Self::negated)).negated()
    }

    pub fn case(self, no: Self, yes: Self, error: Self) -> Self {
        match self {
            YES => yes,
            ERROR => error,
            NO => no,
            _ if no == yes && no == error => no,
            Self::All(parts) if parts.last() == Some(&NO) && no == error => no,
            _ => Self::Case(Box::new(self), Box::new([no, yes, error])),
        }
    }

    pub fn negated(self) -> Self {
        self.case(YES, NO, ERROR)
    }

    /// Whether a rule with this test colours its cell.
    pub fn holds(self) -> Self {
        self.case(NO, YES, NO)
    }

    pub fn fails(self) -> Self {
        self.case(YES, NO, YES)
    }

    /// Both hold.
    pub fn and(self, other: Self) -> Self {
        self.case(NO, other.holds(), NO)
    }

    /// What is left once some atoms are known.
    pub fn given(&self, truth_of: &impl Fn(usize) -> Option<Truth>) -> Self {
        match self {
            Self::Known(_) => self.clone(),
            Self::Atom(atom) => truth_of(*atom).map_or(Self::Atom(*atom), Self::Known),
            Self::All(parts) => Self::all(parts.iter().map(|part| part.given(truth_of))),
            Self::Case(test, outcomes) => match test.given(truth_of) {
                Self::Known(truth) => outcomes[truth as usize].given(truth_of),
                test => {
                    test.case(outcomes[0].given(truth_of), outcomes[1].given(truth_of), outcomes[2].given(truth_of))
                }
            },
        }
    }

    /// Its atoms in reading order, with repeats.
    pub fn atoms(&self) -> Vec<usize> {
        let (mut atoms, mut pending) = (Vec::new(), vec![self]);
        while let Some(part) = pending.pop() {
            match part {
                Self::Known(_) => {}
                Self::Atom(atom) => atoms.push(*atom),
                Self::All(parts) => pending.extend(parts.iter().rev()),
                Self::Case(test, outcomes) => pending.extend(outcomes.iter().chain([&**test])),
            }
        }
        atoms
    }
}
