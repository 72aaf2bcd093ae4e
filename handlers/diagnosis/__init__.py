"""From jobs to findings, with their deadlines, incidents and fixes."""
