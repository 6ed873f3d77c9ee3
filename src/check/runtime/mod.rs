//! Faults that show only in the running game, found by drawing the effect both ways.
