//! The tree of a problem's subtasks and cases. Shards store it, so its fields are a format.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

/// A subtask, or the whole problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub aggregate: Aggregate,
    /// What it is worth, where that does not follow from its members.
    pub max_score: Option<f64>,
    /// Groups whose cases must all pass before its own are run.
    pub requires: Vec<String>,
    pub passes: Passes,
    /// Members after the first failing one do not count.
    pub stops_at_failure: bool,
    /// It scores nothing unless it passes.
    pub all_or_nothing: bool,
    /// Its score is rounded down to whole points.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rounds_down: bool,
    /// The problem's scorer gets these, and gives the group's score in place of `aggregate`.
    #[serde(skip)]
    pub grader_args: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Member {
    Case {
        /// Absent for a case that a filter left out.
        position: Option<usize>,
        worth: f64,
        /// What it earns when it fails.
        consolation: f64,
    },
    Group(Group),
}

impl Member {
    pub fn case(position: usize, worth: f64) -> Self {
        Self::Case {
            position: Some(position),
            worth,
            consolation: 0.0,
        }
    }

    pub fn worth(&self) -> f64 {
        match self {
            Self::Case { worth, .. } => *worth,
            Self::Group(group) => group.worth(),
        }
    }
}

/// How a group's score follows from its members' scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aggregate {
    #[default]
    Sum,
    Min,
    Max,
    Average,
}

impl Aggregate {
    pub fn of(self, scores: impl ExactSizeIterator<Item = f64>) -> f64 {
        let count = scores.len().max(1) as f64;
        match self {
            Self::Sum => scores.sum(),
            Self::Average => scores.sum::<f64>() / count,
            Self::Min => scores.reduce(f64::min).unwrap_or(0.0),
            Self::Max => scores.reduce(f64::max).unwrap_or(0.0),
        }
    }
}

/// When a group counts as passed for its own and its parent's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Passes {
    #[default]
    All,
    Any,
    Always,
}

impl Group {
    /// A subtask whose cases count equally.
    pub fn subtask(name: String, score: f64, aggregate: Aggregate, positions: &[usize]) -> Self {
        let worth = if aggregate == Aggregate::Sum {
            score / positions.len() as f64
        } else {
            score
        };
        let members = positions
            .iter()
            .map(|&position| Member::case(position, worth))
            .collect();
        Self {
            name,
            members,
            aggregate,
            max_score: Some(score),
            ..Self::default()
        }
    }

    /// A problem that is worth the sum of its subtasks.
    pub fn sum_of(subtasks: Vec<Self>) -> Self {
        Self {
            members: subtasks.into_iter().map(Member::Group).collect(),
            ..Self::default()
        }
    }

    /// `moved` has each case's new position, or none if the case is gone.
    pub fn renumber(&mut self, moved: &[Option<usize>]) {
        for member in &mut self.members {
            match member {
                Member::Case { position, .. } => *position = position.and_then(|old| moved[old]),
                Member::Group(group) => group.renumber(moved),
            }
        }
    }

    /// Itself and every group below it, each before its own members.
    pub fn groups(&self) -> Vec<&Self> {
        let mut groups = vec![self];
        for member in &self.members {
            if let Member::Group(group) = member {
                groups.extend(group.groups());
            }
        }
        groups
    }

    /// The subtasks that list a case themselves.
    pub fn homes_of(&self, position: usize) -> Vec<&Self> {
        let mut groups = self.groups();
        groups.retain(|group| group.own_cases().any(|own| own == Some(position)));
        groups
    }

    /// The positions of all its cases that were chosen.
    pub fn positions(&self) -> HashSet<usize> {
        self.all_cases().into_iter().flatten().collect()
    }

    /// The positions of the cases that it lists itself, with none for one that was left out.
    pub(super) fn own_cases(&self) -> impl Iterator<Item = Option<usize>> {
        self.members.iter().filter_map(|member| match member {
            Member::Case { position, .. } => Some(*position),
            Member::Group(_) => None,
        })
    }

    /// Those, and the cases of every group below it.
    pub(super) fn all_cases(&self) -> Vec<Option<usize>> {
        let groups = self.groups().into_iter();
        groups.flat_map(Self::own_cases).collect()
    }

    pub fn worth(&self) -> f64 {
        match self.max_score {
            Some(stated) => stated,
            None => self.aggregate.of(self.members.iter().map(Member::worth)),
        }
    }
}
