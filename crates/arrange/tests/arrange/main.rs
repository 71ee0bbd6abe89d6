//! The engines against brute force on random models, and against published answers.

mod limits;
mod posed;
mod random;
