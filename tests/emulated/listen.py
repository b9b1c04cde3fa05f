"""Prints what whisper-tiny hears in each WAV that is named, a line for each."""

import sys

from scipy.io import wavfile
from scipy.signal import resample_poly
from transformers import logging, pipeline

logging.set_verbosity_error()
whisper = pipeline("automatic-speech-recognition", "openai/whisper-tiny")
for path in sys.argv[1:]:
    rate, samples = wavfile.read(path)
    sound = resample_poly(samples / 32768, 16000, rate).astype("float32")
    print(
        whisper(sound, generate_kwargs={"language": "english", "num_beams": 1, "max_new_tokens": 60})["text"],
        flush=True,
    )
