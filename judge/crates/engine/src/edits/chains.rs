//! Writes a source of C or C++ in which a variable chooses one of many edits, and reads what the compiler made of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Edit, Editable, UnitKind};

/// Each edit's text has lines of its own from this one on, so that an error tells whose it is.
const FIRST_LINE_OF_EDITS: usize = 1_000_000;
pub const LINES_PER_EDIT: usize = 1000;
/// With an edit's index, this is in the executable only if the edit's code is.
const MARK: &str = "judge_mark:";

const DECLARATIONS: &str = "\nextern signed judge_edit;\nextern const char *volatile judge_mark;\n";

/// The source's macros still hold here, so it avoids common words such as `int`.
const CHOOSER: &str = r#"
#define JUDGE_QUOTED(words) #words
#define JUDGE_SYMBOL(prefix) JUDGE_QUOTED(prefix) "getenv"
char *judge_getenv(const char *) __asm__(JUDGE_SYMBOL(__USER_LABEL_PREFIX__));
signed judge_edit;
const char *volatile judge_mark;
__attribute__((constructor(101))) static void judge_choose_edit(void) {
    const char *judge_digit = judge_getenv("JUDGE_EDIT");
    while (*judge_digit) judge_edit = judge_edit * 10 + *judge_digit++ - 48;
}
"#;

/// The part of a source that is written once more for an edit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// By its index.
    Unit(usize),
    /// A function's, by its start and its end.
    Body(usize, usize),
}

/// `held` has the part of each edit, by the edit's index.
pub fn write(source: &Editable, edits: &[Edit], held: &BTreeMap<usize, Part>) -> String {
    let mut by_part: BTreeMap<Part, Vec<(usize, &Edit)>> = BTreeMap::new();
    for (&index, &part) in held {
        by_part
            .entry(part)
            .or_default()
            .push((index, &edits[index]));
    }

    let start = source.end_of_includes();
    let mut changes = vec![(start..start, DECLARATIONS.to_owned())];
    for (part, edits) in by_part {
        match part {
            Part::Unit(unit) => {
                let (range, kind) = (source.units[unit].range.clone(), source.units[unit].kind);
                changes.push((range.clone(), of_unit(&source.text, range, kind, &edits)));
            }
            Part::Body(start, end) => {
                let [before, after] = around_body(&source.text, start..end, &edits);
                changes.extend([(start..start, before), (end..end, after)]);
            }
        }
    }
    changes.sort_by_key(|(range, _)| range.start);
    Edit(changes).apply(&source.text) + CHOOSER
}

fn of_unit(text: &str, range: Range<usize>, kind: UnitKind, edits: &[(usize, &Edit)]) -> String {
    let choice = |code: &str| match kind {
        UnitKind::Statement => format!("{{{code}}}"),
        UnitKind::Condition => format!("(({code})?1:0)"),
        UnitKind::Step => format!("(void)({code})"),
        UnitKind::Value => format!("({code})"),
    };
    let is_statement = kind == UnitKind::Statement;
    let mut chain = String::from(if is_statement { "{" } else { "(" });
    for &(index, edit) in edits {
        let is_chosen = format!("judge_edit=={index}&&({},1)", marking(index));
        let edited = choice(&edit.apply_within(text, range.clone()));
        chain += &line_marker(first_line_of(index));
        chain += &match is_statement {
            true => format!("if({is_chosen}){edited}else"),
            false => format!("{is_chosen}?{edited}:"),
        };
    }
    chain + &line_marker(1) + &choice(&text[range]) + if is_statement { "}" } else { ")" }
}

/// The copies come last, so that one which returns another type than the original is the one to be blamed.
fn around_body(text: &str, body: Range<usize>, edits: &[(usize, &Edit)]) -> [String; 2] {
    let unchosen = Vec::from_iter(edits.iter().map(|(it, _)| format!("judge_edit!={it}")));
    let mut copies = String::new();
    for (position, &(index, edit)) in edits.iter().enumerate() {
        copies += &(line_marker(first_line_of(index)) + "else ");
        if position + 1 < edits.len() {
            copies += &format!("if(judge_edit=={index})");
        }
        let edited = edit.apply_within(text, body.clone());
        copies += &format!("{{{};{edited}}}", marking(index));
    }
    let before = format!("{{if({})", unchosen.join("&&"));
    [before, copies + &line_marker(1) + "}"]
}

fn marking(index: usize) -> String {
    format!("judge_mark=\"{MARK}{index}\"")
}

fn first_line_of(index: usize) -> usize {
    FIRST_LINE_OF_EDITS + index * LINES_PER_EDIT
}

/// The 3 makes it a system header, whose warnings would otherwise crowd out the errors.
fn line_marker(line: usize) -> String {
    format!("\n# {line} \"edited\" 3\n")
}

/// The edits that a compiler's words blame.
pub fn blamed_in(words: &str) -> BTreeSet<usize> {
    let is_blame = |line: &&str| {
        ["error", "required from here", "in expansion of"]
            .iter()
            .any(|it| line.contains(it))
    };
    let numbers = words
        .lines()
        .filter(is_blame)
        .flat_map(|line| line.split(':').skip(1).take(2));
    let edit_at = |line: &str| {
        let offset = line
            .parse::<usize>()
            .ok()?
            .checked_sub(FIRST_LINE_OF_EDITS)?;
        Some(offset / LINES_PER_EDIT)
    };
    numbers.filter_map(edit_at).collect()
}

/// The edits whose code the compiler kept. It drops a template or an inline function that nothing calls.
pub fn kept_in(executable: &[u8]) -> BTreeSet<usize> {
    let edit_at = |at: usize| {
        let digits = executable[at + MARK.len()..].split(|it| *it == 0).next()?;
        str::from_utf8(digits).ok()?.parse().ok()
    };
    memchr::memmem::find_iter(executable, MARK)
        .filter_map(edit_at)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_far_down_a_copy_blames_its_own_edit() {
        let words = format!("edited:{}:9: error: no match", first_line_of(7) + 40);
        assert_eq!(blamed_in(&words), BTreeSet::from([7]));
    }
}
