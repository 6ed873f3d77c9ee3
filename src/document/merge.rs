//! One list of what the load, the document and the check each found.

use super::{Document, Loaded};
use crate::source::{Diagnostic, sort_and_dedup};

impl Document {
    /// Errors first, and each mistake once. `checked` is what the check found, once it has run.
    pub fn problems(&self, loaded: &Loaded, checked: Option<&[Diagnostic]>) -> Vec<Diagnostic> {
        let mut all = loaded.remarks.clone();
        if checked.is_some() {
            // The check says again, and better, what the load remarked on the effect's text.
            all.retain(|remark| remark.span.is_none());
        }
        all.extend_from_slice(self.remarks());
        all.extend_from_slice(checked.unwrap_or_default());
        for fault in &loaded.faults {
            add_fault(&mut all, fault);
        }
        sort_and_dedup(&mut all);
        all
    }
}

/// An error that is listed for the same line stands for this one, unless only this one has a fix.
fn add_fault(all: &mut Vec<Diagnostic>, fault: &Diagnostic) {
    for listed in all.iter_mut() {
        if listed.is_error() && listed.path == fault.path && listed.line() == fault.line() {
            if listed.fix.is_none() && fault.fix.is_some() {
                *listed = fault.clone();
            }
            return;
        }
    }
    all.push(fault.clone());
}
