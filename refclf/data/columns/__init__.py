"""Every guess about what a column means, each as a short rule with a name."""
