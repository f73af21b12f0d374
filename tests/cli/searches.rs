//! The searches and the verifier give the true answer, or fail.
