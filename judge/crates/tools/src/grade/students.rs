//! Decides who has a row, and under which name.

use std::collections::HashMap;
use std::path::PathBuf;

use judge_model::{Error, Listing, Message, Result, StudentRecord, Suggestion, message, text};
use judge_os::files;

use super::handed::Home;
use super::names;
use super::roster::{Listed, Match, Roster};

const MOST_NAMED: usize = 5;

pub struct Person<'a> {
    /// No other row has it.
    pub name: String,
    pub record: StudentRecord,
    pub home: Home<'a>,
    /// Something that may be theirs or another's.
    pub disputed: Option<PathBuf>,
}

/// Gives each home a name that no other has, although rooms, encodings and escapes can make two read alike.
pub fn by_own_names<'a>(homes: Vec<Home<'a>>, warnings: &mut Vec<Message>) -> Vec<Person<'a>> {
    let shown = shown_names(&homes);
    let mut named: Vec<(String, Home)> = shown.into_iter().zip(homes).collect();
    // A folder that is spelled just as it is shown comes first, and so keeps its name.
    let is_respelled = |(name, home): &(String, Home)| home.spelling != name.as_str();
    named.sort_by(|a, b| {
        text::natural_order(&a.0, &b.0).then_with(|| is_respelled(a).cmp(&is_respelled(b)))
    });

    let shown: Vec<&str> = named.iter().map(|(name, _)| name.as_str()).collect();
    let distinct = text::distinct(&shown);
    let mut people = Vec::new();
    for ((shared, home), name) in named.into_iter().zip(distinct) {
        if name != shared {
            warnings.push(message!(
                "EngineWarning-StudentRenamed",
                shared,
                folder = text::shell_word(&home.spelling),
                name
            ));
        }
        let (id, own_name) = names::id_and_name(&home.name);
        people.push(Person {
            name,
            record: StudentRecord {
                id,
                name: own_name,
                ..StudentRecord::default()
            },
            home,
            disputed: None,
        });
    }
    people
}

/// Namesakes get their room, or their number on the platform.
fn shown_names(homes: &[Home]) -> Vec<String> {
    let mut namesakes: HashMap<&str, Vec<&Home>> = HashMap::new();
    for home in homes {
        namesakes.entry(&home.name).or_default().push(home);
    }
    let shown = |home: &Home| {
        let (name, namesakes) = (&home.name, &namesakes[home.name.as_str()]);
        let is_in_other_rooms = namesakes.iter().any(|other| other.room != home.room);
        text::printable(match &home.number {
            Some(number) if namesakes.len() > 1 => format!("{name} ({number})"),
            _ if is_in_other_rooms => format!("{}/{name}", files::file_name(&home.room)),
            _ => name.clone(),
        })
    };
    homes.iter().map(shown).collect()
}

/// Everyone on the list, in its order.
pub fn by_roster<'a>(
    homes: Vec<Home<'a>>,
    roster: &Roster,
    warnings: &mut Vec<Message>,
) -> Vec<Person<'a>> {
    let mut people: Vec<Person> = roster
        .labels()
        .into_iter()
        .zip(&roster.students)
        .map(without_files)
        .collect();
    let matches = matches_of(&homes, roster);
    for (home, found) in homes.into_iter().zip(matches) {
        let paths: Vec<PathBuf> = home.paths().map(PathBuf::from).collect();
        match found {
            Match::One(index) => {
                people[index].home.files.extend(home.files);
                people[index].home.room = home.room;
            }
            Match::Nobody => {
                let unknown = paths
                    .into_iter()
                    .map(|path| message!("ClassWarning-NotOnRoster", path));
                warnings.extend(unknown);
            }
            Match::Unclear(indices) => {
                let names: Vec<&str> = indices.iter().map(|&it| people[it].name.as_str()).collect();
                let students = Listing::of(&names, MOST_NAMED);
                for index in indices {
                    people[index].disputed = paths.first().cloned();
                }
                for path in paths {
                    warnings.push(message!("ClassWarning-UnclearOwner", path, students));
                }
            }
        }
    }
    people
}

/// Of two namesakes whom a platform or their rooms tell apart, the list may have only one.
fn matches_of(homes: &[Home], roster: &Roster) -> Vec<Match> {
    let find = |home: &Home| roster.find(&home.name, home.number.as_deref());
    let mut matches: Vec<Match> = homes.iter().map(find).collect();
    let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
    for (home, found) in matches.iter().enumerate() {
        if let Match::One(student) = found {
            claims.entry(*student).or_default().push(home);
        }
    }
    for (student, claimants) in claims {
        for &index in &claimants {
            let home = &homes[index];
            let has_rival = claimants.iter().any(|&it| home.is_other_than(&homes[it]));
            if has_rival && !roster.is_by_id(&home.name, home.number.as_deref(), student) {
                matches[index] = Match::Unclear(vec![student]);
            }
        }
    }
    matches
}

fn without_files<'a>((name, listed): (String, &Listed)) -> Person<'a> {
    Person {
        record: StudentRecord {
            id: listed.id.clone(),
            name: listed.name.clone(),
            group: listed.group.clone(),
            ..StudentRecord::default()
        },
        home: Home {
            name: name.clone(),
            spelling: name.clone().into(),
            room: PathBuf::new(),
            number: Some(listed.number.clone()).filter(|it| !it.is_empty()),
            files: Vec::new(),
        },
        name,
        disputed: None,
    }
}

/// The name that was typed in full, or the only one that has the typed words.
pub fn find<'a>(typed: &str, all: &[&'a str]) -> Result<&'a str> {
    if let Some(exact) = all.iter().find(|name| **name == typed) {
        return Ok(exact);
    }
    let wanted = names::words(typed);
    let has_them = |name: &&str| {
        let own = names::words(name);
        !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
    };
    let found: Vec<&str> = all.iter().copied().filter(has_them).collect();
    let typed = typed.to_owned();
    Err(Error::usage(match found[..] {
        [only] => return Ok(only),
        [] => message!(
            "ClassError-UnknownStudent",
            suggestion = Suggestion::for_typo(&typed, all),
            typed
        ),
        _ => message!(
            "ClassError-SeveralStudents",
            names = Listing::of(&found, MOST_NAMED),
            typed
        ),
    }))
}
