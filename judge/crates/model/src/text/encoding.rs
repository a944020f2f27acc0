//! Reads text in the encodings that editors save.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8};

pub fn from_gbk(bytes: &[u8]) -> Option<String> {
    let text = GBK.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(text.into_owned())
}

/// None, if the bytes are not valid in the encoding that they seem to have.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_of(bytes).decode(bytes);
    (!is_malformed).then(|| text.into_owned())
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(likely_country(bytes), Utf8Detection::Deny)
}

/// Unless it is told the country, the detector misreads nearly half of all Chinese names that stand alone.
/// Latin text gives itself away by an accented letter among plain ones.
fn likely_country(bytes: &[u8]) -> Option<&'static [u8]> {
    let has_lone_accent = bytes.split(u8::is_ascii).any(|run| run.len() == 1);
    (!has_lone_accent).then_some(b"cn")
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[track_caller]
    fn assert_reads(encoding: &'static Encoding, text: &str) {
        assert_eq!(decode(&encoding.encode(text).0).as_deref(), Some(text));
    }

    #[test]
    fn one_chinese_word_is_enough() {
        for family in "王李张刘陈杨黄赵吴周".chars() {
            for given in "三四伟芳娜敏静丽强磊鑫昊".chars() {
                assert_reads(GBK, &format!("{family}{given}"));
                assert_reads(GBK, &format!("2023001_{family}{given}/sum.cpp"));
                assert_reads(GBK, &format!("id,name\n1,{family}{given}\n"));
            }
        }
        for word in ["是", "否", "你好", "无解", "朱镕基"] {
            assert_reads(GBK, &format!("int main() {{ puts(\"{word}\"); }}"));
        }
    }

    #[test]
    fn european_names_are_not_taken_for_chinese() {
        for name in ["Jürgen Müller", "Renée", "André", "João Gonçalves", "Weiß"] {
            assert_reads(WINDOWS_1252, name);
            assert_reads(WINDOWS_1252, &format!("name\n{name}\n"));
        }
        assert_reads(WINDOWS_1250, "Łukasz Wiśniewski\nMałgorzata Dąbrowska\n");
        assert_reads(WINDOWS_1251, "Иван Петров\nОльга Смирнова\n");
    }
}
