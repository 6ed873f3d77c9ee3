//! Loads a grid again whenever a file that it read changes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Grid, Loader, Order};
use crate::live::Reloads;

pub type Follower = crate::live::Follower<Loader>;

impl Reloads for Loader {
    type Order = Order;
    type Outcome = Grid;

    fn reload(&mut self, order: &Order, changed: &[PathBuf]) -> (Grid, BTreeSet<PathBuf>) {
        self.forget(changed);
        let grid = self.load(order);
        let files = grid.files.clone();
        (grid, files)
    }
}
