//! A class's table, and the notes below it.

use judge_model::{Report, text};

use crate::catalogue::Locale;
use crate::console::{BOLD, Line, YELLOW, style_of};
use crate::sheet;
use crate::standings::Standings;

pub fn lines(report: &Report, locale: Locale) -> Vec<Line> {
    let mut lines = table(&Standings::of(report), locale);
    let notes = locale.remarks(report.confirmations());
    if !notes.is_empty() {
        lines.push(Line::default());
    }
    lines.extend(notes.into_iter().map(Line::of));
    lines
}

fn table(standings: &Standings, locale: Locale) -> Vec<Line> {
    let header = standings.header(locale);
    let texts: Vec<Vec<String>> = standings.rows.iter().map(|row| row.texts()).collect();
    let width = |column: usize| text::widest(texts.iter().chain([&header]).map(|row| &row[column]));
    let widths: Vec<usize> = (0..header.len()).map(|column| width(column) + 2).collect();

    let mut heading = Line::default();
    for (text, &width) in header.iter().zip(&widths) {
        heading = heading.styled(BOLD, text::pad(text, width));
    }
    let mut lines = vec![heading];
    for (row, texts) in standings.rows.iter().zip(&texts) {
        let mut line = Line::default();
        for (column, text) in texts.iter().enumerate() {
            let style = row.verdict_in(column).map(style_of).unwrap_or_default();
            line = line.styled(style, text::pad(text, widths[column]));
        }
        lines.push(line.styled(YELLOW, sheet::refusals(row, locale).join(" | ")));
    }
    lines
}
