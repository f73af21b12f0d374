//! Other programs' files mean here what they mean there.
