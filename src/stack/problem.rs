//! Why an effect cannot be a layer, and what a stack should know of its cost.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum StackProblem {
        TooManyLayers { limit: usize } = "limit" => text!(stack_too_many_layers, limit),
        NotOnePass { count: usize } = "layer" => text!(stack_not_one_pass, count),
        OldDialect = "layer" => text!(stack_old_dialect),
        SpriteUsedOtherwise { name: String } = "layer" => text!(stack_sprite_used_otherwise, name),
        StructUniform { name: String } = "layer" => text!(stack_struct_uniform, name),
        Unmergeable = "layer" => text!(stack_unmergeable),
        NoComponent = "layer" => text!(stack_no_component),
        ValuesNotInEffect { names: String } = "cannot-hold" => text!(stack_values_not_in_effect, names),
        LayersNotInMaterial { effect: String } = "layer" => text!(stack_layers_not_in_material, effect),
        CostlyOrder { reads: u64, cheapest: u64, order: String, places: Vec<usize> } = "reads" => text!(stack_costly_order, reads, cheapest, order),
        ReadsMultiply { reads: u64 } = "reads" => text!(stack_reads_multiply, reads),
    }
}
