//! The fonts of this computer, found as the window finds them.

use std::sync::{LazyLock, Mutex};

use fontique::{
    Attributes, Collection, CollectionOptions, FontStyle, FontWeight, GenericFamily, QueryFamily, QueryFont,
    QueryStatus, Script, SourceCache, SourceCacheOptions,
};

use crate::source::lock;

/// What a Label names unless told otherwise.
pub const DEFAULT_FAMILY: &str = "Arial";
/// It has Arial's widths, and stands for it on Linux.
const DEFAULT_LOOK_ALIKE: &str = "Liberation Sans";
/// Those whose letters the built-in font lacks in part or in whole, and that games are often translated into.
const FALLBACK_SCRIPTS: [&[u8; 4]; 6] = [b"Hani", b"Hang", b"Thai", b"Arab", b"Hebr", b"Deva"];

/// Listing them takes a moment, so it waits until a Label needs one.
static INSTALLED: LazyLock<Mutex<(Collection, SourceCache)>> = LazyLock::new(|| {
    Mutex::new((Collection::new(CollectionOptions::default()), SourceCache::new(SourceCacheOptions::default())))
});

/// The first that is installed of a list as CSS writes it, or else the default.
pub fn family(list: &str, bold: bool, italic: bool) -> Option<QueryFont> {
    let (collection, sources) = &mut *lock(&INSTALLED);
    let mut query = collection.query(sources);
    let names = list.split(',').map(|name| name.trim().trim_matches(['"', '\'']));
    let family = |name| GenericFamily::parse(name).map_or(QueryFamily::Named(name), QueryFamily::Generic);
    query.set_families(names.chain([DEFAULT_FAMILY, DEFAULT_LOOK_ALIKE]).map(family));
    query.set_attributes(Attributes {
        weight: if bold { FontWeight::BOLD } else { FontWeight::NORMAL },
        style: if italic { FontStyle::Italic } else { FontStyle::Normal },
        ..Attributes::default()
    });
    let mut found = None;
    query.matches_with(|font| {
        found = Some(font.clone());
        QueryStatus::Stop
    });
    found
}

pub fn with_character(character: char) -> Option<QueryFont> {
    let (collection, sources) = &mut *lock(&INSTALLED);
    let mut query = collection.query(sources);
    query.set_families([GenericFamily::SansSerif]);
    let mut found = None;
    for script in FALLBACK_SCRIPTS {
        query.set_fallbacks(Script::from_bytes(*script));
        query.matches_with(|font| {
            if font.charmap().and_then(|map| map.map(character)).is_none_or(|glyph| glyph == 0) {
                return QueryStatus::Continue;
            }
            found = Some(font.clone());
            QueryStatus::Stop
        });
        if found.is_some() {
            break;
        }
    }
    found
}
