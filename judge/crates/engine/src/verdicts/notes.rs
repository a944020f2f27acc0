//! What is worth knowing about an accepted case, since a stricter judge could reject it.

use std::io;

use judge_model::{Comparison, Layout, Note, text};
use judge_run::compare::Pair;
use judge_run::run::Tail;

const STDERR_COLUMNS: usize = 80;

/// `pair` must be one that `rule` accepts.
pub fn forgiven_whitespace(pair: &Pair, rule: &Comparison) -> io::Result<Option<Note>> {
    if pair.agrees(&Comparison::by(Layout::Exact))? {
        return Ok(None);
    }
    let forgives_more = rule.tolerance.is_some() || rule.ignore_case || rule.layout.is_unordered();
    if forgives_more && !pair.agrees(&Comparison::by(Layout::Tokens))? {
        return Ok(None);
    }
    Ok(Some(Note::WhitespaceForgiven))
}

pub fn stderr(tail: &Tail) -> Option<Note> {
    if tail.size == 0 {
        return None;
    }
    let mut lines = tail.start().trim_ascii().split(|&byte| byte == b'\n');
    let first_line = text::visible(lines.next().unwrap_or_default().trim_ascii_end());
    Some(Note::WroteToStderr {
        bytes: tail.size,
        first_line: text::clip(&first_line, STDERR_COLUMNS),
    })
}
