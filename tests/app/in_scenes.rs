//! A material where the game uses it: who uses it, and the window for a scene.

mod batches;
mod cameras;
mod drawing;
mod game;
mod nested;
mod reading;
mod trying;
mod used_by;
mod whole_screen;
mod window;
