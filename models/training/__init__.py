"""Makes the networks again. Needs the train extra, and is never imported at run time."""
