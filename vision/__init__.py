"""From pictures to dice, and from frames to rolls. Only the names listed here are public."""

from dicewise.vision.dice_reader import DiceReader
from dicewise.vision.pictures import load_picture
from dicewise.vision.reading import Reading, scene_of
from dicewise.vision.watcher import Watcher

__all__ = ["DiceReader", "Reading", "Watcher", "load_picture", "scene_of"]
