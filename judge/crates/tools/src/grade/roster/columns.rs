//! Finds the ids and the names in a table.

use std::collections::HashSet;
use std::path::Path;

use judge_model::{Error, MIB, Message, Result, message};
use judge_os::files;

use super::Listed;
use crate::grade::names;

/// How many rows of titles may stand above the headings.
const MOST_TITLES: usize = 10;
/// Each list has the best heading first, in lower case and without spaces.
const ID_HEADINGS: &[&str] = &[
    "学号",
    "学生学号",
    "学籍号",
    "准考证号",
    "考号",
    "考生号",
    "选手编号",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "id",
    "编号",
    "username",
    "用户名",
    "账号",
    "login",
    "userid",
    "number",
];
const NAME_HEADINGS: &[&str] = &[
    "姓名",
    "学生姓名",
    "选手姓名",
    "fullname",
    "studentname",
    "name",
    "student",
    "学生",
    "选手",
    "名字",
    "全名",
];
const GIVEN_NAME_HEADINGS: &[&str] = &["firstname", "givenname", "名"];
const FAMILY_NAME_HEADINGS: &[&str] = &["lastname", "surname", "familyname", "姓", "姓氏"];
/// What Moodle's grading worksheet puts before each student's number.
const PARTICIPANT_WORDS: &[&str] = &[
    "participant",
    "partecipante",
    "teilnehmer",
    "deelnemer",
    "参与者",
    "參與者",
];
/// Beside one of these, `ID` is Canvas's own number.
const CANVAS_HEADINGS: &[&str] = &["sisuserid", "sisloginid", "integrationid"];
/// What starts a row that sums the others up.
const TOTALS: &[&str] = &[
    "total",
    "sum",
    "average",
    "pointspossible",
    "合计",
    "总计",
    "平均",
    "总人数",
];

#[derive(Default)]
struct Columns {
    id: Option<usize>,
    /// The parts of the name.
    name: Vec<usize>,
    /// The number that a platform puts into the names of its downloads.
    number: Option<usize>,
}

pub fn students(rows: &[Row]) -> Result<Vec<Listed>, Message> {
    let headed = rows.iter().take(MOST_TITLES + 1).enumerate();
    let headed = headed.filter_map(|(index, row)| Some((index, Columns::by_headings(row)?)));
    // A title may hold a word such as "Name", but the real headings say more.
    let best = headed.rev().max_by_key(|(_, columns)| columns.count());
    let (columns, body) = match best {
        Some((index, columns)) => (
            columns
                .with_number(&rows[index], &rows[index + 1..])
                .with_unheaded_id(&rows[index + 1..]),
            &rows[index + 1..],
        ),
        None => {
            let widest = rows.iter().map(Row::filled).max().unwrap_or(0);
            let titles = rows
                .iter()
                .take_while(|row| row.filled() == 1 && widest > 1);
            let body = &rows[titles.count()..];
            (Columns::by_content(body)?, body)
        }
    };

    let mut students = Vec::new();
    for row in body {
        if !is_total(row) && Columns::by_headings(row).is_none_or(|it| it.count() < columns.count())
        {
            students.extend(columns.student(row)?);
        }
    }
    Ok(students)
}

fn heading(cell: &str) -> String {
    let before_remark = cell.split(['(', '（']).next().unwrap_or_default();
    names::words(before_remark).concat()
}

fn is_total(row: &Row) -> bool {
    let first = row.cells.iter().find(|cell| !cell.is_empty());
    let words = first.map(|cell| names::words(cell)).unwrap_or_default();
    let is_count = words.len() == 3 && words[0] == "共" && words[2] == "人";
    let label = words.concat();
    let label =
        label.trim_end_matches(|character: char| character.is_ascii_digit() || character == '人');
    is_count || TOTALS.contains(&label)
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|character: char| character.is_ascii_digit())
}

/// The columns whose cells all pass a test, and mostly differ.
fn columns_that(rows: &[Row], is_wanted: fn(&str) -> bool) -> Vec<usize> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let fits = |&column: &usize| {
        let students = rows.iter().filter(|row| !is_total(row));
        let cells: Vec<&str> = students.map(|row| row.cell(column)).collect();
        let distinct: HashSet<&&str> = cells.iter().collect();
        let is_count = (1..)
            .zip(&cells)
            .all(|(count, cell)| *cell == count.to_string());
        let is_row_number = is_count && width > 2;
        distinct.len() * 2 > cells.len()
            && !is_row_number
            && cells.iter().all(|cell| is_wanted(cell))
    };
    (0..width).filter(fits).collect()
}

impl Columns {
    fn count(&self) -> usize {
        usize::from(self.id.is_some()) + usize::from(!self.name.is_empty())
    }

    fn by_headings(row: &Row) -> Option<Self> {
        let headings: Vec<String> = row.cells.iter().map(|cell| heading(cell)).collect();
        let find = |known: &[&str]| {
            let mut known = known.iter();
            known.find_map(|known| headings.iter().position(|heading| heading == known))
        };
        let name = match (find(GIVEN_NAME_HEADINGS), find(FAMILY_NAME_HEADINGS)) {
            (Some(given), Some(family)) => vec![given, family],
            _ => Vec::from_iter(find(NAME_HEADINGS)),
        };
        let id = find(ID_HEADINGS);
        let columns = Self {
            id,
            name,
            number: None,
        };
        (columns.count() > 0).then_some(columns)
    }

    /// For Moodle's grading worksheet and Canvas's gradebook.
    fn with_number(mut self, headings: &Row, body: &[Row]) -> Self {
        let headings: Vec<String> = headings.cells.iter().map(|cell| heading(cell)).collect();
        let find = |known: &[&str]| headings.iter().position(|it| known.contains(&it.as_str()));
        let is_participant = |cell: &str| {
            let cell = cell.to_lowercase();
            has_digit(&cell) && PARTICIPANT_WORDS.iter().any(|word| cell.starts_with(word))
        };
        let of_moodle = |&column: &usize| {
            let mut cells = body.iter().map(|row| row.cell(column));
            cells.any(is_participant)
        };
        let has_points_row =
            (body.iter().take(3)).any(|it| heading(it.cell(0)) == "pointspossible");

        self.number = (0..headings.len()).find(of_moodle);
        if self.number.is_some() && self.id == self.number && !self.name.is_empty() {
            self.id = None;
        }
        if has_points_row || find(CANVAS_HEADINGS).is_some() {
            self.number = find(&["id"]);
        }
        self
    }

    /// Beside the names there may be one column of ids, under a heading that we do not know.
    fn with_unheaded_id(mut self, body: &[Row]) -> Self {
        let is_id = |cell: &str| cell.len() > 3 && cell.bytes().all(|byte| byte.is_ascii_digit());
        if let (None, [only]) = (self.id, &columns_that(body, is_id)[..])
            && body.iter().all(|row| row.cells.len() == 2)
        {
            self.id = Some(*only);
        }
        self
    }

    fn by_content(body: &[Row]) -> Result<Self, Message> {
        let Some(first) = body.first() else {
            return Err(message!("RosterFault-Empty"));
        };
        let ids = columns_that(body, has_digit);
        let name = columns_that(body, |cell| !cell.is_empty() && !has_digit(cell));
        let is_single = body.iter().all(|row| row.cells.len() == 1);
        match (&ids[..], &name[..]) {
            ([], _) if is_single => Ok(Self {
                id: None,
                name: vec![0],
                number: None,
            }),
            ([id], []) if is_single => Ok(Self {
                id: Some(*id),
                name,
                number: None,
            }),
            ([id], [_]) => Ok(Self {
                id: Some(*id),
                name,
                number: None,
            }),
            _ => Err(message!("RosterFault-UnclearColumns", line = first.line)),
        }
    }

    fn student(&self, row: &Row) -> Result<Option<Listed>, Message> {
        let mut id = self.id.map_or("", |column| row.cell(column));
        if id.parse::<f64>().is_ok() {
            if id.contains(['E', 'e']) && id.contains(['.', '+']) {
                return Err(message!("RosterFault-RoundedId", line = row.line, id));
            }
            if let Some((whole, decimals)) = id.split_once('.')
                && decimals.bytes().all(|digit| digit == b'0')
            {
                id = whole;
            }
        }

        let parts: Vec<&str> = self.name.iter().map(|&column| row.cell(column)).collect();
        let name = match parts[..] {
            [given, family] if family.starts_with(names::is_wide) => format!("{family}{given}"),
            _ => parts.join(" ").trim().to_owned(),
        };
        let numbered = self.number.map_or("", |column| row.cell(column));
        // Anonymous grading leaves only `Participant 41`.
        if id.is_empty() && name.is_empty() {
            id = numbered;
        }
        let is_blank = id.is_empty() && name.is_empty();
        Ok((!is_blank).then(|| Listed {
            id: id.to_owned(),
            name,
            number: numbered.chars().filter(char::is_ascii_digit).collect(),
            line: row.line,
        }))
    }
}

const LARGEST: u64 = 4 * MIB;
/// Of those that split equally many lines, the last is taken: a comma may be part of a name.
const DELIMITERS: [u8; 4] = *b"|,;\t";
/// How `.xlsx`, `.ods` and `.xls` files start.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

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

/// The rows that hold anything.
pub fn read_table(path: &Path) -> Result<Vec<Row>> {
    if WORKBOOK_STARTS.contains(&&files::head(path, 4)[..]) {
        return Err(Error::bad_file(path, message!("RosterFault-Workbook")));
    }
    let text = files::read_text(path, LARGEST)?
        .replace('，', ",")
        .replace('；', ";");
    let split_count = |rows: &Vec<Row>| rows.iter().filter(|row| row.cells.len() > 1).count();
    let readings = DELIMITERS.map(|delimiter| rows_of(&text, delimiter));
    let mut rows = readings
        .into_iter()
        .max_by_key(split_count)
        .unwrap_or_default();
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
