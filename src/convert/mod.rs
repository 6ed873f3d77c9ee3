//! An older effect into a 3.8 one. Knows nothing of the GPU.
