//! Triangles whose vertices carry named attributes.

/// What a vertex program reads for the components that a mesh does not have, as in WebGL.
const ABSENT: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// Each three vertices are a triangle.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    attributes: Vec<(&'static str, Vec<[f32; 4]>)>,
}

impl Mesh {
    /// Adds an attribute of up to four components, with a value for each vertex.
    pub fn with<const SIZE: usize>(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = [f32; SIZE]>,
    ) -> Self {
        let padded = |value: [f32; SIZE]| std::array::from_fn(|at| value.get(at).copied().unwrap_or(ABSENT[at]));
        self.attributes.push((name, values.into_iter().map(padded).collect()));
        self
    }

    pub fn vertex_count(&self) -> usize {
        self.attributes.iter().map(|(_, values)| values.len()).min().unwrap_or(0)
    }

    /// For each vertex in turn, the named attributes in this order.
    pub(super) fn interleaved(&self, names: &[&str]) -> Vec<[f32; 4]> {
        let values_of =
            |wanted: &&str| self.attributes.iter().find(|(name, _)| name == wanted).map(|(_, values)| values);
        let columns: Vec<_> = names.iter().map(values_of).collect();
        let mut vertices = Vec::with_capacity(self.vertex_count() * names.len());
        for vertex in 0..self.vertex_count() {
            vertices.extend(columns.iter().map(|column| column.map_or(ABSENT, |values| values[vertex])));
        }
        vertices
    }
}
