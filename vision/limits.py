"""The thresholds by which dice are followed through a film, each with its unit and its reason."""

# Milliseconds.
FRAME_MS = 45  # Frames that come faster add cost and tell nothing new.
SORT_MS = 60  # Telling hands from dice is dear, and fifteen times a second is enough.
STILL_MS = 120  # A die that tumbles or rocks shows it within this time.
DOUBT_MS = 250  # A doubtful die gets another reading, and a hand that moves may yet uncover another die.
GLANCE_MS = 400  # Between looks while something else moves. A display that changes this often is never quiet.
BUSY_MS = 800  # A hand that moves among the dice is probably scooping them up, or lifting a cup off them.
PATIENCE_MS = 2500  # Dice settle sooner than this. After it, the players are told what is wrong.
STAY_MS = 3000  # What lies still for this long, such as a score sheet, is part of the tray.
LONG_STAY_MS = 8000  # The same for what trembles or brought dice with it, as a child's hand does.

# Widths of a die. The cost of taking one die for another is in widths too.
UNMOVED = 0.1  # A place is measured to a fourteenth of a width.
JOSTLED = 0.3  # A thrown die hardly ever lands this near to an old one's place, with the same face.
NUDGED = 1.1  # A finger moves a die this far unseen. It is believed only if no die at all was thrown.
SHOVED = 2.5  # The same, for a hand that takes some dice and pushes the rest aside.
ROLLED_OVER = 6.0  # The cost of another face. Only a best guess at a knocked die allows so much.
BODY = 0.5  # From a die's centre to its side. No other die's centre is nearer.
RING = (0.62, 0.75)  # From its centre to just beyond its corners, and to the flesh of a finger that touches it.
SHADOW = 2.0  # The length of a die's shadow under a low lamp. What is no larger than that is no hand.
REACH = 1.5  # From its centre to a hand that is busy with it.

# Cells of the small copy of a frame, which has 72 along its short side.
SLIP = 0.3  # Edges may be this far out of line and count as unchanged.
STAYED = 0.06  # A mark that has moved less is on a tray that has not moved.
SWAY = 3.0  # A stand sways less in one frame. A few marks that move further are on a hand or a die.
ARM = 24  # The outline of a hand is longer, and that of a die's shadow is not.
SPECK = 16  # An area. The smallest die in the working range, with its blur, is larger.
HAND = 150  # An area. What comes in from the edge and is smaller may be a die.

# Steps, each about 1% of a cell's brightness.
MARKED = 2  # Marks that are fainter, taken all over, could be any view of plain felt.
NOISE = 7  # A cell of a steady camera changes by less, besides the grain that is measured in each frame.
OTHER_LIGHT = 30  # So much more or less light is worth another reading.
SHADE = 110  # No shadow is so deep.

# Shares, from 0 to 1.
TINT = 0.045  # Of a cell's light, that a thing moves from one colour to another. A shadow moves less.
BALANCE = 0.02  # The same, for a camera's white balance. What tints most of the picture by more may be a hand.
SHARP = 0.55  # Of an edge's contrast, that lies within three cells. A shadow's edge is softer.
OUTLINED = 0.3  # Of a thing's rim, that is an edge. The place where a thing once lay has less.
ASTIR = 0.04  # Of a die and its shadow, that changes from frame to frame while it turns.
BARE = 0.15  # Of a die's place, that may be unlike the tray once the die has gone.
ELSEWHERE = 0.6  # Of the picture, that is unlike the tray on another table. An arm and its shadow take less.
FREE = 0.56  # Of the ring round a die, that is free once it is let go. Fingers grip from opposite sides.
FINGERTIP = 0.8  # Of the ring round a fingertip, less is free: the rest is the finger.
SLANT = 0.2  # Of a distance, that a camera loses when it leans by 35 degrees.

# Correlations, scores and counts.
SAME_VIEW = 0.15  # Two views of one tray are more alike than this.
SAME_MARKS = 0.5  # So are two frames of a table whose marks are more than the camera's grain.
ALIKE = 0.72  # So are two views of one die, through noise, blur and shadow.
UNTURNED = 0.78  # Two faces in one outline are less alike, so a die that dances on the spot is not still.
FAINT, LIKELY = 0.35, 0.55  # The finder's scores for what is worth a second look, and for what looks like a die.
ARGUES, FAIRLY_CLEAR, STEADY = 0.4, 0.6, 0.75  # Confidence that disputes a face, keeps a die, and backs a sure one.
GRAIN, OTHER_COLOUR = 5, 90  # In levels of 0 to 255: a cell's noise; and photos of one real die differed by up to 60.
READINGS = 4  # Of one die, that vote on its face.
ROLLS_HIDDEN = 2  # After this many rolls, a die that went missing is not coming back.
