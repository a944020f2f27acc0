//! Which language goes where.

use std::io::{self, IsTerminal};

use super::catalogue::Locale;
use judge_model::{Message, message};

const VARIABLE: &str = "JUDGE_LOCALE";

impl Locale {
    /// As `--locale` lists it.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// Reads `zh`, `zh-CN`, `zh_TW.UTF-8`, `en_US` and the like.
    pub fn named(name: &str) -> Option<Self> {
        let language = name.trim().split(['_', '-', '.', '@']).next()?;
        match language.to_ascii_lowercase().as_str() {
            "en" | "c" | "posix" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }
}

/// A person at a terminal gets the system's language. Scripts get English unless they ask.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Locales {
    pub stdout: Locale,
    pub stderr: Locale,
    /// The web page is for whoever is at the terminal.
    pub page: Locale,
    /// JSON, events, CSV, JUnit, GitHub's annotations and completion scripts.
    pub data: Locale,
}

impl Locales {
    /// The value of `--locale` beats the variable, which counts as unset when it is empty.
    pub fn choose(flag: Option<String>, of_menus: Option<&str>) -> Result<Self, Message> {
        let variable = std::env::var_os(VARIABLE).unwrap_or_default();
        let (setting, typed) = match flag {
            Some(typed) => ("--locale", typed),
            None if variable.is_empty() => return Ok(Self::detect(None, of_menus)),
            None => (VARIABLE, variable.to_string_lossy().into_owned()),
        };
        let Some(chosen) = Locale::named(&typed) else {
            return Err(message!(
                "CliError-UnknownLocale",
                setting,
                typed,
                choices = Locale::ALL.map(|locale| locale.name()).to_vec()
            ));
        };
        Ok(Self::detect(Some(chosen), of_menus))
    }

    /// `chosen` is what `--locale` or `JUDGE_LOCALE` names. `of_menus` stands for a `LANG` that is not set.
    pub fn detect(chosen: Option<Locale>, of_menus: Option<&str>) -> Self {
        let system = system_locale(|name| match std::env::var(name) {
            Err(_) if name == "LANG" => of_menus.map(String::from),
            value => value.ok(),
        });
        let for_person = |is_there: bool| match chosen {
            Some(chosen) => chosen,
            None if is_there => system,
            None => Locale::English,
        };
        let (stdout, stderr) = (io::stdout().is_terminal(), io::stderr().is_terminal());
        Self {
            stdout: for_person(stdout),
            stderr: for_person(stderr),
            page: for_person(stdout || stderr),
            data: for_person(false),
        }
    }
}

/// As gettext chooses: by POSIX's variables, and then by `LANGUAGE` unless those name the C locale.
fn system_locale(variable: impl Fn(&str) -> Option<String>) -> Locale {
    let set = |name: &str| variable(name).filter(|value| !value.is_empty());
    let Some(name) = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set) else {
        return Locale::English;
    };
    let (language, encoding) = name.split_once('.').unwrap_or((&name, "UTF-8"));
    // We print UTF-8, which a terminal set to GBK would garble.
    let shows_utf8 = encoding.replace('-', "").to_lowercase().starts_with("utf8");
    if ["C", "POSIX"].contains(&language) || !shows_utf8 {
        return Locale::English;
    }
    let preferences = set("LANGUAGE").unwrap_or_default();
    let mut missing_headers = preferences.split(':').chain([language]);
    missing_headers.find_map(Locale::named).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_locale_follows_the_usual_variables() {
        for (settings, expected) in [
            ("", Locale::English),
            ("LANG=zh_CN.UTF-8", Locale::Chinese),
            ("LANG=zh_SG.utf8 LC_ALL=", Locale::Chinese),
            ("LANG=zh_CN.GBK", Locale::English),
            ("LANG=zh_CN.UTF-8 LC_MESSAGES=en_US.UTF-8", Locale::English),
            ("LC_ALL=zh_CN.UTF-8 LC_MESSAGES=C", Locale::Chinese),
            ("LANG=en_US.UTF-8 LANGUAGE=fr:zh_CN:en", Locale::Chinese),
            ("LC_ALL=C LANG=zh_CN.UTF-8 LANGUAGE=zh", Locale::English),
            ("LANG=zu_ZA.UTF-8", Locale::English),
        ] {
            let variable = |name: &str| {
                let mut pairs = settings.split(' ').filter_map(|pair| pair.split_once('='));
                Some(pairs.find(|(own, _)| *own == name)?.1.to_owned())
            };
            assert_eq!(system_locale(variable), expected, "{settings}");
        }
    }
}
