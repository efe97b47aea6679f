//! The pane's own calls.
