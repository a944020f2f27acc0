//! A source that the compiler rejects, and that an older standard accepts.

use judge_model::{Cause, Mistake, OldConstruct, Result, text};
use judge_run::run::Worker;

use super::Suspect;
use super::own_files::OwnFiles;
use crate::build::Builder;

/// What GCC or Clang says, and the newest standard by which it would not.
const SIGNS: [(&str, &str, Option<OldConstruct>); 10] = [
    ("'gets'", "gnu++11", Some(OldConstruct::Gets)),
    (
        "'operator>>'",
        "gnu++17",
        Some(OldConstruct::ReadingIntoPointer),
    ),
    (
        "and 'char *')",
        "gnu++17",
        Some(OldConstruct::ReadingIntoPointer),
    ),
    ("is ambiguous", "gnu++14", None),
    ("ISO C++17", "gnu++14", None),
    ("random_shuffle", "gnu++14", None),
    ("'concept'", "gnu++17", None),
    ("'requires'", "gnu++17", None),
    ("char8_t", "gnu++17", None),
    ("<brace-enclosed initializer list>", "gnu++17", None),
];

fn first_error(words: &str) -> Option<&str> {
    words.lines().find(|line| line.contains(" error: "))
}

/// The standard that is worth one more build.
pub fn older_one_for(words: &str) -> Option<(&'static str, Option<OldConstruct>)> {
    let error = first_error(words)?.replace(['‘', '’'], "'");
    let (_, standard, construct) = SIGNS.iter().find(|(sign, ..)| error.contains(sign))?;
    Some((standard, *construct))
}

pub fn find(
    builder: &Builder,
    worker: &mut Worker,
    suspect: &Suspect,
    words: &str,
) -> Result<Option<Cause>> {
    let Some((standard, construct)) = older_one_for(words) else {
        return Ok(None);
    };
    let request = suspect.request.by_standard(standard);
    let Ok(program) = builder.prepare_with(worker, &request)? else {
        return Ok(None);
    };

    // The complaint has the user's names already, and places are found by the copies' names.
    let as_copies = program.real_names.iter();
    let as_copies = as_copies.filter_map(|(copy, name)| {
        let rest = first_error(words)?.strip_prefix(name.as_str())?;
        Some(format!("{}{rest}", text::name_of(copy.as_os_str())))
    });
    let files = OwnFiles::of(builder, &request, &program);
    let place = as_copies
        .into_iter()
        .find_map(|error| files.place_in(&error));
    let standard = standard.replace("gnu", "c");
    let mistake = Mistake::OlderStandard {
        standard,
        construct,
    };
    Ok(place.map(|place| files.cause_at(place, mistake)))
}
