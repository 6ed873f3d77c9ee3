//! The order in which people expect names: `walk_2` before `Walk_10`.

/// Sorts as the name should. Each run of digits is led by its length, and a folder's end comes before any letter.
pub fn sort_key(name: &str) -> Vec<u8> {
    let lower = name.to_lowercase();
    let mut key = Vec::with_capacity(lower.len() + 4);
    for run in lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|byte| if *byte == b'/' { 0 } else { *byte }));
        }
    }
    key
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_count_and_case_does_not() {
        let mut names = ["Walk_10", "walk_2", "walk_01", "walk/z", "跑 (11)", "跑 (9)", "idle"];
        names.sort_by_key(|name| super::sort_key(name));
        assert_eq!(names, ["idle", "walk/z", "walk_01", "walk_2", "Walk_10", "跑 (9)", "跑 (11)"]);
    }
}
