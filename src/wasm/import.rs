//! The call that reads a text file's fields.
