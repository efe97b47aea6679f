//! Turns the fields of a text file into cells.
