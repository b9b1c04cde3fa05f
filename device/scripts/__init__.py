"""Games as text, played on a simulated clock."""
