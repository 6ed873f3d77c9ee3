//! Run-time hazards and cost.
