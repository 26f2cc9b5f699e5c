"""What people read: summaries, figures and the HTML report."""
