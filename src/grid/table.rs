//! Where a grid's cells and labels go. The more numerous of sprites and looks run across, and wrap into bands.

use std::ops::Range;

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Sprite(usize),
    Look(usize),
}

/// Lengths are in any one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Table {
    pub sprites: usize,
    pub looks: usize,
    pub cell: [u32; 2],
    /// Between cells, and round the whole.
    pub gap: u32,
    pub row_label_width: u32,
    pub column_label_height: u32,
    /// In each band.
    pub columns: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub top_left: [u32; 2],
    pub size: [u32; 2],
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    ColumnLabel(Line),
    RowLabel(Line),
    Cell { sprite: usize, look: usize },
}

impl Table {
    /// With no size yet, and in one band.
    pub fn new(sprites: usize, looks: usize) -> Self {
        let columns = sprites.max(looks).max(1);
        Self { sprites, looks, cell: [0, 0], gap: 0, row_label_width: 0, column_label_height: 0, columns }
    }

    fn has_looks_across(&self) -> bool {
        self.looks >= self.sprites
    }

    fn column(&self, index: usize) -> Line {
        if self.has_looks_across() { Line::Look(index) } else { Line::Sprite(index) }
    }

    fn row(&self, index: usize) -> Line {
        if self.has_looks_across() { Line::Sprite(index) } else { Line::Look(index) }
    }

    pub fn all_columns(&self) -> impl ExactSizeIterator<Item = Line> {
        (0..self.sprites.max(self.looks)).map(|index| self.column(index))
    }

    pub fn all_rows(&self) -> impl ExactSizeIterator<Item = Line> {
        (0..self.sprites.min(self.looks)).map(|index| self.row(index))
    }

    fn bands(&self) -> usize {
        self.all_columns().len().div_ceil(self.columns)
    }

    fn pitch(&self) -> [u32; 2] {
        self.cell.map(|side| side + self.gap)
    }

    fn band_height(&self) -> u32 {
        self.column_label_height + self.all_rows().len() as u32 * self.pitch()[1]
    }

    pub fn size(&self) -> [u32; 2] {
        let width = self.row_label_width + self.columns as u32 * self.pitch()[0];
        [width + self.gap, (self.bands() as u32).saturating_mul(self.band_height()).saturating_add(self.gap)]
    }

    /// In as few bands as fit the width, which share the columns evenly.
    pub fn within(self, width: u32) -> Self {
        let count = self.all_columns().len().max(1);
        let fitting = width.saturating_sub(self.row_label_width + self.gap) / self.pitch()[0];
        Self { columns: count.div_ceil(count.div_ceil((fitting as usize).max(1))), ..self }
    }

    /// Those that reach into these heights.
    pub fn parts(&self, heights: Range<u32>) -> Vec<Part> {
        let mut parts = Vec::new();
        let is_wanted = |top: u32, height: u32| top < heights.end && top + height > heights.start;
        let left_of = |column: usize| self.row_label_width + (column % self.columns) as u32 * self.pitch()[0];
        for band in 0..self.bands() {
            let columns = band * self.columns..self.all_columns().len().min((band + 1) * self.columns);
            let top = band as u32 * self.band_height();
            if top >= heights.end {
                break;
            }
            if is_wanted(top, self.column_label_height) {
                for column in columns.clone() {
                    let (size, content) =
                        ([self.cell[0], self.column_label_height], Content::ColumnLabel(self.column(column)));
                    parts.push(Part { top_left: [left_of(column), top], size, content });
                }
            }
            for row in 0..self.all_rows().len() {
                let top = top + self.column_label_height + row as u32 * self.pitch()[1];
                if !is_wanted(top, self.cell[1]) {
                    continue;
                }
                let size = [self.row_label_width, self.cell[1]];
                parts.push(Part { top_left: [0, top], size, content: Content::RowLabel(self.row(row)) });
                for column in columns.clone() {
                    let (sprite, look) = if self.has_looks_across() { (row, column) } else { (column, row) };
                    let content = Content::Cell { sprite, look };
                    parts.push(Part { top_left: [left_of(column), top], size: self.cell, content });
                }
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn table(sprites: usize, looks: usize) -> Table {
        Table { cell: [18, 8], gap: 2, row_label_width: 30, column_label_height: 5, ..Table::new(sprites, looks) }
    }

    #[test]
    fn bands_share_the_columns_evenly() {
        assert_eq!(table(12, 3).size(), [272, 37]);
        assert_eq!([272, 271, 0].map(|width| table(12, 3).within(width).columns), [12, 6, 1]);
        assert_eq!(table(1, 4).all_rows().collect::<Vec<_>>(), [Line::Sprite(0)]);
    }

    #[test]
    fn every_cell_has_a_place_of_its_own_inside_the_table() {
        for (sprites, looks) in [(1, 1), (13, 3), (2, 9), (5, 5)] {
            let table = table(sprites, looks).within(120);
            let (mut cells, mut places) = (HashSet::new(), HashSet::new());
            for Part { top_left, size, content } in table.parts(0..u32::MAX) {
                assert!(places.insert(top_left) && (0..2).all(|axis| top_left[axis] + size[axis] < table.size()[axis]));
                if let Content::Cell { sprite, look } = content {
                    assert!(sprite < sprites && look < looks && cells.insert((sprite, look)));
                }
            }
            assert_eq!(cells.len(), sprites * looks);
        }
        assert_eq!(table(12, 3).parts(16..18).len(), 13);
    }
}
