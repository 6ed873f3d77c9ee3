//! A Widget, which places and stretches its node within a target's box.

use serde_json::Value;

use super::entries::number;

/// For x, then y: the bit of `_alignFlags` and the margin's name, for the lower edge, the centre and the upper edge.
const MARGINS: [[(u32, &str, &str); 3]; 2] = [
    [(8, "_left", "_isAbsLeft"), (16, "_horizontalCenter", "_isAbsHorizontalCenter"), (32, "_right", "_isAbsRight")],
    [(4, "_bottom", "_isAbsBottom"), (2, "_verticalCenter", "_isAbsVerticalCenter"), (1, "_top", "_isAbsTop")],
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Widget {
    /// As [`MARGINS`], for those that are aligned.
    margins: [[Option<Margin>; 3]; 2],
    /// An ancestor, in place of the parent.
    pub target: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Margin {
    amount: f64,
    is_share: bool,
}

/// A box along one axis.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub position: f64,
    pub scale: f64,
    pub size: f64,
    pub anchor: f64,
}

impl Widget {
    pub fn read(component: &Value) -> Self {
        let flags = number(&component["_alignFlags"], 0.0) as u32;
        let margin = |(bit, amount, is_absolute): (u32, &str, &str)| {
            let margin = Margin { amount: number(&component[amount], 0.0), is_share: component[is_absolute] == false };
            (flags & bit != 0).then_some(margin)
        };
        Self { margins: MARGINS.map(|axis| axis.map(margin)), target: None }
    }

    /// The node's extent once it is aligned. `target` has the position and scale of the node's parent in the target.
    pub fn align(&self, axis: usize, node: Extent, target: Extent) -> Extent {
        let [lower, centre, upper] = self.margins[axis].map(|margin| {
            margin.map(|Margin { amount, is_share }| if is_share { amount * target.size } else { amount })
        });
        let in_parent = |share: f64, margin: f64| {
            let in_target = (share - target.anchor) * target.size + margin;
            (in_target - target.position) / if target.scale == 0.0 { 1.0 } else { target.scale }
        };
        let anchor = if node.scale < 0.0 { 1.0 - node.anchor } else { node.anchor };
        let (span, mut size) = (node.size * node.scale.abs(), node.size);
        let position = match (lower, centre, upper) {
            (Some(lower), _, Some(upper)) => {
                let [start, end] = [in_parent(0.0, lower), in_parent(1.0, -upper)];
                if node.scale != 0.0 {
                    size = (end - start) / node.scale.abs();
                }
                start + anchor * (end - start)
            }
            (_, Some(centre), _) => in_parent(0.5, centre) + (anchor - 0.5) * span,
            (Some(lower), ..) => in_parent(0.0, lower) + anchor * span,
            (.., Some(upper)) => in_parent(1.0, -upper) + (anchor - 1.0) * span,
            _ => node.position,
        };
        Extent { position, size, ..node }
    }
}
