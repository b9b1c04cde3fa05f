"""The one part of Dicewise that runs as root. It moves the Pi's radio between networks, and can do nothing else."""
