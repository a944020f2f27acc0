//! Finds out how a class's files are arranged, most of them at least.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::Item;
use super::{Class, names};

/// Where in an item's path its student is named.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// Some student has `STUDENT/PROBLEM.ext`, so the class was given that rule.
    ByRule,
    /// Each folder, zip or file that is so many folders down is a student's.
    Entries {
        level: usize,
    },
    /// `PROBLEM/STUDENT.ext`.
    ByProblem,
    Moodle,
    Canvas,
}

impl Arrangement {
    /// How many folders lie around the students' entries.
    pub fn level(self, items: &[Item]) -> usize {
        let step_of = |is_download: fn(&str) -> bool| {
            let mut ways = items.iter().map(Item::names);
            ways.find_map(|way| way.iter().position(|name| is_download(name)))
        };
        let level = match self {
            Self::Entries { level } => Some(level),
            Self::Moodle => step_of(|name| names::of_moodle(name).is_some()),
            Self::Canvas => step_of(|name| names::of_canvas(name).is_some()),
            Self::ByRule | Self::ByProblem => None,
        };
        level.unwrap_or(0)
    }
}

/// What a folder among the students' entries is.
#[derive(Clone, Copy)]
pub enum FolderKind {
    /// It holds `STUDENT.ext`.
    OfProblem,
    /// It holds students' entries in turn.
    Room,
    /// It holds `PROBLEM.ext`.
    ByRule,
    WithSources,
}

/// By the names that lead to each folder. One without sources has no kind.
pub fn kinds_of_folders(
    class: &Class,
    items: &[Item],
    level: usize,
    arrangement: Arrangement,
) -> BTreeMap<Way, FolderKind> {
    let sources = items
        .iter()
        .filter(|item| item.is_source() && item.steps.len() > level + 1);
    let ways: Vec<Way> = sources.map(Item::names).collect();
    let mut folders: BTreeMap<&[String], Vec<&[String]>> = BTreeMap::new();
    for way in &ways {
        let (folder, inside) = way.split_at(level + 1);
        folders.entry(folder).or_default().push(inside);
    }

    let kind_of = |folder: &[String], inside: &[&[String]]| {
        let names_student =
            |way: &&[String]| !class.is_usual_stem(names::split_extension(&way[0]).0);
        let is_by_problem = arrangement == Arrangement::ByProblem;
        if class.is_any_problem(&folder[level])
            && (is_by_problem || inside.iter().any(names_student))
        {
            Some(FolderKind::OfProblem)
        } else if is_by_problem
            && inside
                .iter()
                .any(|way| class.problem_folder_in(way).is_some())
        {
            None
        } else if names::is_room(&folder[level]) && holds_students(class, inside, true) {
            Some(FolderKind::Room)
        } else if !matches!(arrangement, Arrangement::Entries { .. })
            && inside
                .iter()
                .any(|way| class.problem_by_rule(way).is_some())
        {
            Some(FolderKind::ByRule)
        } else {
            Some(FolderKind::WithSources)
        }
    };
    let folders = folders.into_iter();
    folders
        .filter_map(|(folder, inside)| Some((folder.to_vec(), kind_of(folder, &inside)?)))
        .collect()
}

/// The names on the way to a source.
pub type Way = Vec<String>;

pub fn find(class: &Class, items: &[Item]) -> Arrangement {
    let sources = items.iter().filter(|item| item.is_source());
    let mut ways: Vec<Way> = sources.map(Item::names).collect();
    if ways.is_empty() && class.takes_outputs.contains(&true) {
        ways.extend(items.iter().filter(|item| item.is_file()).map(Item::names));
        // Outputs are called after cases, so their names tell nothing about students.
        for way in &mut ways {
            way.pop();
            way.push("main".into());
        }
    }
    let most_have = |is_it: fn(&str) -> bool| {
        let has_it = |way: &&Way| way.iter().any(|name| is_it(name));
        is_most(ways.iter().filter(has_it).count(), ways.len())
    };

    if most_have(|name| names::of_moodle(name).is_some()) {
        Arrangement::Moodle
    } else if items.iter().any(|item| follows_rule(class, item)) {
        Arrangement::ByRule
    } else if most_have(|name| names::of_canvas(name).is_some()) {
        Arrangement::Canvas
    } else if is_by_problem(class, &ways) {
        Arrangement::ByProblem
    } else {
        let mut level = 0;
        while holds_only_groups(class, &ways, level, folder_count(items, level)) {
            level += 1;
        }
        Arrangement::Entries { level }
    }
}

fn is_most(part: usize, whole: usize) -> bool {
    part * 2 > whole
}

fn follows_rule(class: &Class, item: &Item) -> bool {
    if !item.is_source() || item.steps.iter().any(|step| step.is_zip) {
        return false;
    }
    let way = item.names();
    // `sum/sum.cpp` is rather the teacher's own, among the students' `sum/NAME.cpp`.
    class.problem_by_rule(&way[1..]).is_some() && class.problem_called(&way[0]).is_none()
}

/// Whether students are told apart by what follows a problem's folder, and not by what leads to it.
fn is_by_problem(class: &Class, ways: &[Way]) -> bool {
    let (mut above, mut below, mut count) = (BTreeSet::new(), BTreeSet::new(), 0);
    for way in ways {
        let Some(step) = class.problem_folder_in(way) else {
            continue;
        };
        let name = names::split_extension(&way[step + 1]).0;
        above.insert(&way[..step]);
        if !class.is_usual_stem(name) {
            below.insert(name);
            count += 1;
        }
    }
    let is_at_top = above.iter().all(|folders| folders.is_empty());
    is_most(count, ways.len()) && (is_at_top || below.len() > above.len())
}

/// With zips, and those that hold no source.
fn folder_count(items: &[Item], level: usize) -> usize {
    let is_counted = |item: &&Item| item.steps.len() == level + 1 && !item.is_file();
    items.iter().filter(is_counted).count()
}

/// Whether the entries at this level are rooms, or one folder around everything.
fn holds_only_groups(class: &Class, ways: &[Way], level: usize, folder_count: usize) -> bool {
    let mut folders: BTreeMap<&[String], Vec<&[String]>> = BTreeMap::new();
    let mut loose_count = 0;
    for way in ways {
        if way.len() > level + 1 {
            let (folder, inside) = way.split_at(level + 1);
            folders.entry(folder).or_default().push(inside);
        } else if way.len() == level + 1 {
            loose_count += 1;
        }
    }

    let in_folders: usize = folders.values().map(Vec::len).sum();
    if loose_count >= in_folders {
        return false;
    }
    let is_group = |(folder, inside): &(&&[String], &Vec<&[String]>)| {
        let may_be_group = folder_count == 1 || names::is_room(&folder[level]);
        holds_students(class, inside, may_be_group)
    };
    folders.iter().filter(is_group).count() * 2 >= folders.len()
}

/// `inside` has the ways from one folder to its sources.
fn holds_students(class: &Class, inside: &[&[String]], may_be_group: bool) -> bool {
    let is_own = |way: &[String]| match way {
        [file] => class.is_usual_stem(names::split_extension(file).0),
        [folder, _] => class.problem_called(folder).is_some(),
        _ => false,
    };
    let own_count = inside.iter().filter(|way| is_own(way)).count();
    if own_count * 2 >= inside.len() {
        return false;
    }

    // One student hands in one file for a problem, so several for one are several students'.
    let mut owners: BTreeMap<Option<String>, BTreeSet<&str>> = BTreeMap::new();
    for way in inside {
        let stem = names::split_extension(&way[way.len() - 1]).0;
        let around = names::around_problem(stem, &class.all_problems);
        let problem = around.map(|around| around.problem.to_lowercase());
        if way.len() > 1 || problem.is_some() {
            owners.entry(problem).or_default().insert(&way[0]);
        }
    }
    let is_crowded = owners.values().any(|owners| owners.len() > 1);
    is_crowded || may_be_group && (inside.len() > 1 || !owners.is_empty())
}
