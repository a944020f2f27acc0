//! Reads a teacher's table, as text or as a workbook, into rows of cells.

mod workbook;

use std::path::Path;

use judge_model::{Error, MIB, Message, Result, message};
use judge_os::files;

use super::names;

pub const LARGEST: u64 = 4 * MIB;
/// Of those that split equally many lines, the last is taken: a comma may be part of a name.
const DELIMITERS: [u8; 4] = *b"|,;\t";
/// How `.xlsx`, `.ods` and `.xls` files start.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

#[derive(Default)]
pub struct Sheet {
    /// Only where the file has several.
    pub name: Option<String>,
    /// Those that hold anything.
    pub rows: Vec<Row>,
    /// Its kind of workbook does not tell 10% from 0.1.
    pub hides_percent_signs: bool,
}

impl Sheet {
    pub fn locate(&self, fault: Message) -> Message {
        match &self.name {
            Some(sheet) => message!("TableFault-InSheet", sheet, fault),
            None => fault,
        }
    }
}

/// In lower case, and without spaces or a remark in brackets.
pub fn heading(cell: &str) -> String {
    let before_remark = cell.split(['(', '（']).next().unwrap_or_default();
    names::words(before_remark).concat()
}

pub fn is_workbook(path: &Path) -> bool {
    WORKBOOK_STARTS.contains(&&files::head(path, 4)[..])
}

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// Text is one sheet.
pub fn read(path: &Path) -> Result<Vec<Sheet>> {
    if is_workbook(path) {
        return workbook::read(&files::read_limited(path, LARGEST)?)
            .map_err(|fault| Error::bad_file(path, fault));
    }
    Ok(vec![Sheet {
        rows: read_text(path)?,
        ..Sheet::default()
    }])
}

fn read_text(path: &Path) -> Result<Vec<Row>> {
    let text = files::read_text(path, LARGEST)?;
    // Chinese commas part cells only where that splits more lines, since a comment has them too.
    let narrowed = text.replace('，', ",").replace('；', ";");
    let split_count = |rows: &Vec<Row>| rows.iter().filter(|row| row.cells.len() > 1).count();
    let readings = [&narrowed, &text]
        .into_iter()
        .flat_map(|text| DELIMITERS.map(|it| rows_of(text, it)));
    let mut rows = readings.max_by_key(split_count).unwrap_or_default();
    if split_count(&rows) == 0 && rows.iter().any(|row| starts_with_id(row.cell(0))) {
        rows.iter_mut().for_each(split_at_space);
    }

    // Such a cell has swallowed the students below it.
    let has_many_lines = |row: &&Row| row.cells.iter().any(|cell| cell.contains('\n'));
    if text.matches('"').count() % 2 == 1
        && let Some(row) = rows.iter().find(has_many_lines)
    {
        return Err(Error::bad_file(
            path,
            message!("RosterFault-OpenQuote", line = row.line),
        ));
    }
    Ok(rows)
}

fn rows_of(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let (mut line, mut counted) = (1, 0);
    // With rows of any length, valid text gives no error.
    for record in reader.records().flatten() {
        // The reader's position is before the empty lines that it skipped.
        let start = record.position().map_or(counted, |at| at.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        let cells = record.iter().map(plain).collect();
        rows.push(Row { line, cells });
    }
    rows.retain(|row| row.filled() > 0 && !is_remark(row.cell(0)));
    rows
}

fn is_remark(cell: &str) -> bool {
    cell.starts_with("sep=") || cell.starts_with("# ")
}

/// Without padding, and what keeps a spreadsheet from dropping zeros: `'007` and `="007"`.
fn plain(cell: &str) -> String {
    let is_blank =
        |character: char| character.is_whitespace() || "\u{feff}\u{200b}".contains(character);
    let mut cell = cell.trim_matches(is_blank);
    for opening in ["=\"", "\""] {
        if let Some(inner) = cell
            .strip_prefix(opening)
            .and_then(|it| it.strip_suffix('"'))
        {
            cell = inner;
        }
    }
    let narrow = |character: char| match character {
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        '\u{a0}' => ' ',
        _ => character,
    };
    cell.trim_start_matches('\'').chars().map(narrow).collect()
}

fn starts_with_id(cell: &str) -> bool {
    let first = cell
        .split_once(char::is_whitespace)
        .map_or("", |(first, _)| first);
    first.ends_with(|character: char| character.is_ascii_digit())
}

/// For a list that was typed as `2023001 张三`.
fn split_at_space(row: &mut Row) {
    if let Some((id, name)) = row.cell(0).split_once(char::is_whitespace) {
        row.cells = vec![id.to_owned(), name.trim().to_owned()];
    }
}
