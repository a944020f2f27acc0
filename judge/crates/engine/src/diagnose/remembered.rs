//! Keeps what an inquiry came to, under a hash of all that it depends on.

use judge_model::{Result, Verdict};
use judge_os::digest::Digest;
use serde::{Deserialize, Serialize};

use super::Diagnosis;
use super::inquiry::Inquiry;
use crate::build::Profile;
use crate::engine::{self, Identity};
use crate::workspace::MemoKey;

#[derive(Serialize, Deserialize)]
struct Record {
    /// What the further builds depend on is known only to the builder, so it is asked again.
    builds: Vec<(Profile, String)>,
    diagnosis: Diagnosis,
}

pub struct Remembered<'a> {
    /// Absent where a dependency is not known.
    place: Option<(MemoKey<Record>, &'a Identity)>,
}

impl<'a> Remembered<'a> {
    pub fn of(inquiry: &Inquiry, identity: Option<&'a Identity>, verdict: Verdict) -> Self {
        let (Some(identity), false) = (identity, inquiry.judged.has_unknown_dependencies) else {
            return Self { place: None };
        };
        let language = inquiry.language;
        let mut digest = Digest::default();
        digest.add_value((&identity.case_keys, verdict, &inquiry.suspect.label));
        digest.add_value((&language.checked, &language.sampled, &language.sampler));
        engine::add_program(&mut digest, &inquiry.judged);
        engine::add_program(&mut digest, &inquiry.plain);
        inquiry.files.add_to(&mut digest);
        for case in &inquiry.suspect.passed {
            digest.add_file(case.input.path()).add_file(&case.answer);
        }
        for case in inquiry
            .suspect
            .problem
            .cases
            .iter()
            .take(super::fixed_text::MOST_ANSWERS_READ)
        {
            digest.add_stamp(&case.answer);
        }
        let place = Some((MemoKey::new(&digest, "cause"), identity));
        Self { place }
    }

    pub fn recall(&self, inquiry: &mut Inquiry) -> Result<Option<Diagnosis>> {
        let place = self.place.as_ref();
        let Some(record) = place.and_then(|(key, _)| inquiry.builder.cache.recall(key)) else {
            return Ok(None);
        };
        for (profile, key) in &record.builds {
            if inquiry.build(*profile)?.is_none_or(|now| now.key != *key) {
                inquiry.builds.clear();
                return Ok(None);
            }
        }
        Ok(Some(record.diagnosis))
    }

    pub fn keep(&self, inquiry: &Inquiry, diagnosis: &Diagnosis) {
        let record = Record {
            builds: inquiry.builds.clone(),
            diagnosis: diagnosis.clone(),
        };
        if let Some((key, identity)) = &self.place
            && inquiry.is_lasting
            && !inquiry.worker.cancel.is_set()
            && identity.still_holds()
        {
            inquiry.builder.cache.remember(key, &record);
        }
    }
}
