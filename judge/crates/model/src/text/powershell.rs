//! Words that PowerShell passes on to a program exactly, and that a terminal only shows.

use super::escape::is_unprintable;

/// PowerShell takes typographic quotes for plain ones.
const SINGLE_QUOTES: &str = "'‘’‚‛";
const SPECIAL_IN_DOUBLE_QUOTES: &str = "\"“”„`$";

pub fn word(word: &str) -> String {
    if is_plain(word) {
        return word.to_owned();
    }
    if word.contains(is_unprintable) {
        return with_character_codes(word);
    }
    let mut quoted = String::from("'");
    for character in word.chars() {
        if SINGLE_QUOTES.contains(character) {
            quoted.push(character);
        }
        quoted.push(character);
    }
    quoted + "'"
}

fn is_plain(word: &str) -> bool {
    let is_ordinary =
        |character: char| character.is_alphanumeric() || r"-_./=+:\".contains(character);
    // It takes `-a.b` and `-a:b` for two words.
    let is_split = word.starts_with('-') && word.contains(['.', ':']);
    !word.is_empty() && word.chars().all(is_ordinary) && !is_split
}

/// `` `u{…} `` would be shorter, but the PowerShell that comes with Windows does not know it.
fn with_character_codes(word: &str) -> String {
    let mut quoted = String::from("\"");
    for character in word.chars() {
        if is_unprintable(character) || SPECIAL_IN_DOUBLE_QUOTES.contains(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                quoted += &format!("$([char]{unit})");
            }
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_only_where_powershell_would_change_them() {
        for (plain, expected) in [
            (r"D:\题目\a.cpp", r"D:\题目\a.cpp"),
            ("-DLOCAL", "-DLOCAL"),
            ("-I../lib", "'-I../lib'"),
            ("a,b", "'a,b'"),
            ("@a", "'@a'"),
            ("$HOME x", "'$HOME x'"),
            ("it's ‘a’", "'it''s ‘‘a’’'"),
            ("a\x1b$", "\"a$([char]27)$([char]36)\""),
        ] {
            assert_eq!(word(plain), expected);
        }
    }
}
