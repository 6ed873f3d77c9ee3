//! One cache of each type. The module that fills a cache defines it, so its owner need not name it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lock;

#[derive(Default)]
pub struct Caches(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Caches {
    pub fn get<C: Any + Default + Send + Sync>(&self) -> Arc<C> {
        let mut caches = lock(&self.0);
        let cache = caches.entry(TypeId::of::<C>()).or_insert_with(|| Arc::new(C::default()));
        cache.clone().downcast().expect("each cache is kept under its own type")
    }
}
