//! Which cases wait on which subtasks.

use std::collections::BTreeSet;

use super::Group;

/// Groups are numbered as [`Group::groups`] lists them. Where no group needs another, it is empty.
#[derive(Debug, Default)]
pub struct Needs {
    /// For each group, all that it needs, directly or not.
    needed: Vec<Vec<usize>>,
    /// For each case, the groups that list it.
    homes: Vec<Vec<usize>>,
    /// For each group, itself and those above it.
    lineage: Vec<Vec<usize>>,
}

impl Needs {
    pub fn new(scoring: Option<&Group>, case_count: usize) -> Self {
        let groups = scoring.map(Group::groups).unwrap_or_default();
        if groups.iter().all(|group| group.requires.is_empty()) {
            return Self::default();
        }

        let mut homes = vec![Vec::new(); case_count];
        let mut lineage = vec![Vec::new(); groups.len()];
        for (number, group) in groups.iter().enumerate() {
            for position in group.own_cases().flatten() {
                homes[position].push(number);
            }
            // The groups below one follow it in the list.
            for below in &mut lineage[number..number + group.groups().len()] {
                below.push(number);
            }
        }

        let direct: Vec<Vec<usize>> = lineage
            .iter()
            .map(|lineage| required_by(lineage, &groups))
            .collect();
        let needed = (0..groups.len())
            .map(|group| reachable_from(group, &direct))
            .collect();
        Self {
            needed,
            homes,
            lineage,
        }
    }

    /// The number of a group that needs itself.
    pub fn circle(&self) -> Option<usize> {
        (0..self.needed.len()).find(|group| self.needed[*group].contains(group))
    }

    /// Running cases by rising stage runs each after those that it waits on.
    pub fn stage(&self, position: usize) -> usize {
        let homes = self.homes(position).iter();
        homes
            .map(|&home| self.needed[home].len())
            .min()
            .unwrap_or(0)
    }

    /// The groups that fail when this case does.
    pub fn failed_by(&self, position: usize) -> impl Iterator<Item = usize> {
        let homes = self.homes(position).iter();
        homes.flat_map(|&home| self.lineage[home].iter().copied())
    }

    /// Whether no subtask that holds this case can still score.
    pub fn rules_out(&self, position: usize, failed: &BTreeSet<usize>) -> bool {
        let homes = self.homes(position);
        let is_blocked = |&home: &usize| self.blocker(home, failed).is_some();
        !homes.is_empty() && homes.iter().all(is_blocked)
    }

    /// The first failed group that this one needs.
    pub(super) fn blocker(&self, group: usize, failed: &BTreeSet<usize>) -> Option<usize> {
        let needed = self.needed.get(group)?;
        needed.iter().copied().find(|other| failed.contains(other))
    }

    fn homes(&self, position: usize) -> &[usize] {
        self.homes.get(position).map_or(&[], Vec::as_slice)
    }
}

/// The groups that any of `askers` names in its `requires`.
fn required_by(askers: &[usize], groups: &[&Group]) -> Vec<usize> {
    let mut required = Vec::new();
    for &asker in askers {
        for name in &groups[asker].requires {
            required.extend(groups.iter().position(|group| group.name == *name));
        }
    }
    required
}

/// All that one or more steps along `direct` lead to, in rising order.
fn reachable_from(start: usize, direct: &[Vec<usize>]) -> Vec<usize> {
    let mut reached = BTreeSet::new();
    let mut open = direct[start].clone();
    while let Some(next) = open.pop() {
        if reached.insert(next) {
            open.extend(&direct[next]);
        }
    }
    reached.into_iter().collect()
}
