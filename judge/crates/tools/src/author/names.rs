//! Names that both Cargo and every common file system take.

use judge_model::{Error, NameFault, Result, message, text};

const LONGEST: usize = 64;
const LONGEST_DERIVED: usize = 40;
const MOST_TITLE_CHARACTERS: usize = 200;

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    // Cargo's own folders, and the crates that every program has.
    "build", "deps", "examples", "incremental",
    "std", "core", "alloc", "test", "proc_macro", "proc-macro",
    // Devices on Windows.
    "con", "prn", "aux", "nul",
    // Keywords.
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in",
    "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Refuses a name that a new problem cannot have, and suggests one that it can.
pub fn check(name: &str) -> Result<()> {
    let Some(fault) = fault(name) else {
        return Ok(());
    };
    Err(Error::usage(message!(
        "AuthorError-BadName",
        name,
        fault,
        better = from_title(name)
    )))
}

fn fault(name: &str) -> Option<NameFault> {
    let is_allowed = |character| character == '-' || unicode_ident::is_xid_continue(character);
    if !name.starts_with(unicode_ident::is_xid_start) {
        Some(NameFault::FirstCharacter)
    } else if !name.chars().all(is_allowed) || text::visible(name) != name {
        Some(NameFault::OtherCharacter)
    } else if name.len() > LONGEST {
        Some(NameFault::TooLong {
            most_bytes: LONGEST,
        })
    } else if is_reserved(name) {
        Some(NameFault::Reserved)
    } else {
        None
    }
}

fn is_reserved(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_windows_port = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    is_windows_port || RESERVED.contains(&name.as_str())
}

/// A name that is easy to type: "B. 九宫幻方" gives `b-jiu-gong-huan-fang`.
pub fn from_title(title: &str) -> String {
    let title: String = title.chars().take(MOST_TITLE_CHARACTERS).collect();
    let latin = deunicode::deunicode(&title).to_lowercase();
    let mut words = latin
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let Some(first) = words.next() else {
        return "problem".into();
    };

    let mut name = first.to_owned();
    name.truncate(LONGEST_DERIVED);
    for word in words {
        if name.len() + word.len() >= LONGEST_DERIVED {
            break;
        }
        name.push('-');
        name.push_str(word);
    }

    if fault(&name).is_some() {
        return format!("p-{name}");
    }
    name
}

/// Cargo and some file systems cannot tell such names apart.
pub fn alike(one: &str, other: &str) -> bool {
    one.to_lowercase().replace('_', "-") == other.to_lowercase().replace('_', "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_title_gives_a_usable_name() {
        let long_word = "a".repeat(100);
        let many_words = "abcdefghi ".repeat(10);
        for (title, name) in [
            ("B. 九宫幻方", "b-jiu-gong-huan-fang"),
            ("1002", "p-1002"),
            ("COM1", "p-com1"),
            ("?!", "problem"),
            (&long_word, &long_word[..LONGEST_DERIVED]),
            (&many_words, "abcdefghi-abcdefghi-abcdefghi-abcdefghi"),
        ] {
            assert_eq!(from_title(title), name);
            assert_eq!(fault(name), None);
        }
    }
}
