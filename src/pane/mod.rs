//! What the pane needs to know about a sheet, apart from what the learners say.
