//! Sorts items by student, as the class's arrangement says.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_model::{SubmissionLayout, nearest};

use super::Class;
use super::handed::{Home, SubmittedFile};
use super::layout::{self, Arrangement, FolderKind};
use super::names::{self, Download};
use super::tree::{Item, Kind};

pub struct Sorted<'a> {
    pub homes: Vec<Home<'a>>,
    /// Files that are nobody's.
    pub strays: Vec<&'a Path>,
    pub layout: SubmissionLayout,
}

/// Whose an item is.
struct Owner {
    /// The step that names the student.
    step: usize,
    /// How many steps lead to the student's room.
    room_depth: usize,
    name: String,
    /// Equal for all of one student's items in a room.
    key: OsString,
    number: Option<String>,
    /// The item's path, had the student a folder.
    inside: Vec<String>,
}

impl Owner {
    /// For a name that is typed anew for each file, and so not always alike.
    fn typed(step: usize, name: &str, inside: Vec<String>) -> Self {
        Self {
            step,
            room_depth: step,
            name: name.to_owned(),
            key: key_of(name).into(),
            number: None,
            inside,
        }
    }
}

fn key_of(name: &str) -> String {
    names::words(name).join("_")
}

pub fn sort<'a>(class: &Class, items: &'a [Item], arrangement: Arrangement) -> Sorted<'a> {
    let reader = Reader::new(class, items, arrangement);
    let mut homes: BTreeMap<(PathBuf, OsString), Home> = BTreeMap::new();
    let mut strays = Vec::new();
    let owners = Vec::from_iter(items.iter().map(|item| reader.owner_of(item)));
    let rooms: HashSet<Vec<String>> = (items.iter().zip(&owners))
        .filter(|(_, owner)| owner.is_some())
        .flat_map(|(item, _)| {
            (1..=reader.level).flat_map(|depth| item.names().get(..depth).map(<[_]>::to_vec))
        })
        .collect();
    for (item, owner) in items.iter().zip(owners) {
        let Some(owner) = owner.or_else(|| reader.outside_the_rooms(item, &rooms)) else {
            if !matches!(item.kind, Kind::Folder) {
                strays.push(item.path.as_path());
            }
            continue;
        };
        let room = item.steps[..owner.room_depth].iter();
        let room: PathBuf = room.map(|step| &step.spelling).collect();
        let home = homes.entry((room.clone(), owner.key)).or_insert(Home {
            name: owner.name,
            spelling: item.steps[owner.step].spelling.clone(),
            room,
            number: owner.number,
            files: Vec::new(),
        });
        home.files.push(SubmittedFile {
            item,
            inside: owner.inside,
            own_folder: item.folder_at(owner.step),
            is_zipped: item.steps[owner.step..].iter().any(|step| step.is_zip),
        });
    }
    Sorted {
        homes: homes.into_values().collect(),
        strays,
        layout: reader.layout,
    }
}

struct Reader<'a> {
    class: &'a Class<'a>,
    arrangement: Arrangement,
    layout: SubmissionLayout,
    /// Most names go on after the problem, as in `ID_PROBLEM_NAME`.
    has_problem_in_middle: bool,
    /// The keys of the students who put a problem into a file's name.
    known: HashSet<String>,
    /// How many folders lie around the students' entries.
    level: usize,
    kinds: BTreeMap<Vec<String>, FolderKind>,
    /// Most of those entries are sources.
    is_flat: bool,
}

impl<'a> Reader<'a> {
    fn new(class: &'a Class, items: &[Item], arrangement: Arrangement) -> Self {
        let level = arrangement.level(items);
        let mut reader = Self {
            class,
            arrangement,
            layout: layout_of(items, arrangement),
            has_problem_in_middle: false,
            known: HashSet::new(),
            level,
            kinds: layout::kinds_of_folders(class, items, level, arrangement),
            is_flat: layout_of(items, Arrangement::Entries { level })
                == SubmissionLayout::FlatNames,
        };

        let is_loose = |item: &&Item| item.is_source() && item.steps.len() == level + 1;
        let loose = items.iter().filter(is_loose);
        let files: Vec<String> = loose.map(|item| item.steps[level].name()).collect();
        let stems = || files.iter().map(|file| class.split_source_name(file).0);
        let in_middle = stems()
            .filter_map(|stem| names::around_problem(stem, &class.all_problems))
            .filter(|around| !around.before.is_empty() && !around.after.is_empty());
        reader.has_problem_in_middle = in_middle.count() * 2 > files.len();
        let named = stems().filter_map(|stem| reader.student_and_work(stem));
        reader.known = named.map(|(student, _)| key_of(&student)).collect();
        reader
    }

    /// Students hand in in different ways, so what the class's arrangement does not explain is tried by the others.
    fn owner_of(&self, item: &Item) -> Option<Owner> {
        let level = self.level;
        let usual = match self.arrangement {
            Arrangement::ByProblem => self.below_problem(item),
            Arrangement::Canvas => self.of_download(item, names::of_canvas),
            _ => None,
        };
        if let Some(owner) = usual.or_else(|| self.of_download(item, names::of_moodle)) {
            return Some(owner);
        }

        let top = item.steps.get(level)?;
        let is_loose = item.is_file() && item.steps.len() == level + 1;
        let kind = self.kinds.get(&item.names()[..=level]).copied();
        match (self.arrangement, kind) {
            (Arrangement::ByRule, _) if is_loose && names::of_canvas(&top.name()).is_some() => {
                self.of_download(item, names::of_canvas)
            }
            _ if is_loose => self.of_loose_file(item, level),
            (_, Some(FolderKind::OfProblem)) => self.below_problem(item),
            (_, Some(FolderKind::Room)) if item.is_file() && item.steps.len() == level + 2 => {
                self.of_loose_file(item, level + 1)
            }
            (_, Some(FolderKind::Room)) => of_folder(item, level + 1),
            (Arrangement::ByRule, _) | (_, Some(FolderKind::ByRule)) => of_folder(item, level),
            (Arrangement::Entries { .. }, _) | (_, Some(FolderKind::WithSources)) => {
                self.of_named_folder(item, level).or(of_folder(item, level))
            }
            _ => None,
        }
    }

    /// Where most students are in rooms, a few may lie beside the rooms.
    fn outside_the_rooms(&self, item: &Item, rooms: &HashSet<Vec<String>>) -> Option<Owner> {
        let way = item.names();
        let step = (0..self.level.min(way.len())).find(|step| !rooms.contains(&way[..=*step]))?;
        if !item.is_source() {
            return None;
        }
        let (stem, _) = self.class.split_source_name(way.last()?);
        if way.len() == step + 1 {
            self.student_and_work(stem)?;
            return self.of_loose_file(item, step);
        }
        if self.class.is_any_problem(&way[step]) {
            return self.below_problem(item);
        }
        let names_a_problem =
            |name: &str| self.class.is_any_problem(names::without_copy_mark(name));
        let is_homework =
            names_a_problem(stem) || way[step + 1..].iter().any(|it| names_a_problem(it));
        of_folder(item, step).filter(|_| is_homework)
    }

    /// Splits `ID_NAME_PROBLEM` and its kin. What follows a problem at the end stays with it.
    fn student_and_work(&self, stem: &str) -> Option<(String, String)> {
        let around = names::around_problem(stem, &self.class.all_problems)?;
        let problem = around.problem.to_owned();
        match (around.before, around.after) {
            ("", "") => None,
            (student, "") | ("", student) => Some((student.into(), problem)),
            (before, after) if self.has_problem_in_middle => {
                Some((format!("{before}_{after}"), problem))
            }
            (student, after) => Some((student.into(), format!("{problem}_{after}"))),
        }
    }

    fn of_loose_file(&self, item: &Item, step: usize) -> Option<Owner> {
        let name = item.steps[step].name();
        let (stem, extensions) = self.class.split_source_name(&name);
        let owner = |student: &str, work: &str| {
            Some(Owner::typed(
                step,
                student,
                vec![format!("{work}{extensions}")],
            ))
        };
        let is_meant_as_source = item.is_source() || extensions.matches('.').count() > 1;
        if let Some((student, work)) = self.student_and_work(stem)
            && (is_meant_as_source || self.known.contains(&key_of(&student)))
        {
            return owner(&student, &work);
        }

        let words = names::words(stem);
        for count in (1..=words.len()).rev() {
            let student = words[..count].join("_");
            if self.known.contains(&student) {
                return owner(&student, stem);
            }
        }
        if !is_meant_as_source || !self.is_flat || self.class.is_usual_stem(stem) {
            return None;
        }
        match (stem.rsplit_once(['_', '-', ' ']), &self.class.problems[..]) {
            (Some((student, typo)), problems)
                if !self.known.is_empty() && nearest(typo, problems).is_some() =>
            {
                owner(student, typo)
            }
            (_, [only]) => owner(stem, only),
            _ => owner(stem, stem),
        }
    }

    /// In a folder or a zip that is called as a loose file would be.
    fn of_named_folder(&self, item: &Item, step: usize) -> Option<Owner> {
        let mut inside = item.names().get(step..)?.to_vec();
        let (student, work) = self.student_and_work(names::without_copy_mark(inside.first()?))?;
        inside[0] = work;
        Some(Owner::typed(step, &student, inside))
    }

    fn below_problem(&self, item: &Item) -> Option<Owner> {
        let way = item.names();
        let room_depth = self.class.problem_folder_in(&way)?;
        let (problem, step) = (&way[room_depth], room_depth + 1);
        let mut inside = [&way[room_depth..step], &way[step + 1..]].concat();
        let mut stem = way[step].as_str();
        if item.is_file() && way.len() == step + 1 {
            let extensions;
            (stem, extensions) = self.class.split_source_name(stem);
            if !item.is_source() && extensions.matches('.').count() < 2 {
                return None;
            }
            inside = vec![format!("{problem}{extensions}")];
        }
        if self.class.is_usual_stem(stem) {
            return None;
        }
        let student = match names::around_problem(stem, &[problem]) {
            Some(around) if around.before.is_empty() => around.after,
            Some(around) => around.before,
            None => stem,
        };
        Some(Owner {
            room_depth,
            ..Owner::typed(step, student, inside)
        })
    }

    fn of_download(&self, item: &Item, read: fn(&str) -> Option<Download>) -> Option<Owner> {
        let way = item.names();
        let mut steps = way.iter().enumerate();
        let (step, download) = steps.find_map(|(step, name)| Some((step, read(name)?)))?;
        let mut inside = Vec::from_iter(download.file.map(|file| self.as_uploaded(&file)));
        inside.extend_from_slice(&way[step + 1..]);
        Some(Owner {
            step,
            room_depth: step,
            key: format!("{}_{}", download.student, download.number).into(),
            name: download.student,
            number: Some(download.number),
            inside,
        })
    }

    fn as_uploaded(&self, file: &str) -> String {
        let (stem, extension) = names::split_extension(file);
        if self.arrangement != Arrangement::Canvas || self.class.is_any_problem(stem) {
            return file.to_owned();
        }
        format!("{}{extension}", names::without_upload_number(stem))
    }
}

/// In a folder or a zip that is called after its student alone.
fn of_folder(item: &Item, step: usize) -> Option<Owner> {
    let own = item.steps.get(step)?;
    if item.is_file() && item.steps.len() == step + 1 {
        return None;
    }
    let mut name = own.name();
    let mut key = own.spelling.clone();
    if own.is_zip && names::without_copy_mark(&name) != name {
        name = names::without_copy_mark(&name).to_owned();
        key = name.clone().into();
    }
    Some(Owner {
        step,
        room_depth: step,
        name,
        key,
        number: None,
        inside: item.names().split_off(step + 1),
    })
}

fn layout_of(items: &[Item], arrangement: Arrangement) -> SubmissionLayout {
    let level = match arrangement {
        Arrangement::Entries { level } => level,
        Arrangement::ByRule => return SubmissionLayout::StudentFolders,
        Arrangement::ByProblem => return SubmissionLayout::ProblemFolders,
        Arrangement::Moodle => return SubmissionLayout::Moodle,
        Arrangement::Canvas => return SubmissionLayout::Canvas,
    };
    let (mut sources, mut zips, mut folders) = (0, 0, 0);
    for item in items.iter().filter(|item| item.steps.len() == level + 1) {
        match item.kind {
            Kind::Source => sources += 1,
            Kind::OtherFile => {}
            _ if item.steps[level].is_zip => zips += 1,
            _ => folders += 1,
        }
    }
    if sources > zips + folders {
        SubmissionLayout::FlatNames
    } else if zips > folders {
        SubmissionLayout::StudentZips
    } else {
        SubmissionLayout::StudentFolders
    }
}
