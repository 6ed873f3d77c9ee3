//! A material where the game uses it: who uses it, and the window for a scene.

mod batches;
mod drawing;
mod game;
mod nested;
mod used_by;
mod whole_screen;
mod window;
