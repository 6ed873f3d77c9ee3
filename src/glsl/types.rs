//! The GLSL types that hold numbers.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

/// A scalar, vector or matrix. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueType {
    pub scalar: Scalar,
    pub rows: usize,
    pub columns: usize,
}

const NAMES: [(Scalar, &str, &str); 4] = [
    (Scalar::Float, "float", "vec"),
    (Scalar::Int, "int", "ivec"),
    (Scalar::Uint, "uint", "uvec"),
    (Scalar::Bool, "bool", "bvec"),
];

impl ValueType {
    pub const fn vector(scalar: Scalar, rows: usize) -> Self {
        Self { scalar, rows, columns: 1 }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let size = |digit: &str| ["2", "3", "4"].iter().position(|size| *size == digit).map(|index| index + 2);
        if let Some(shape) = name.strip_prefix("mat") {
            let (columns, rows) = shape.split_once('x').unwrap_or((shape, shape));
            return Some(Self { scalar: Scalar::Float, rows: size(rows)?, columns: size(columns)? });
        }
        NAMES.iter().find_map(|&(scalar, alone, vector)| {
            let rows = if name == alone { 1 } else { size(name.strip_prefix(vector)?)? };
            Some(Self::vector(scalar, rows))
        })
    }

    pub fn components(self) -> usize {
        self.rows * self.columns
    }

    pub fn column(self) -> Self {
        Self::vector(self.scalar, self.rows)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, alone, vector) = NAMES[self.scalar as usize];
        match (self.columns, self.rows) {
            (1, 1) => f.write_str(alone),
            (1, rows) => write!(f, "{vector}{rows}"),
            (columns, rows) if columns == rows => write!(f, "mat{rows}"),
            (columns, rows) => write!(f, "mat{columns}x{rows}"),
        }
    }
}
