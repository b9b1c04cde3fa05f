// @ts-check
// Says sentences with the browser's voice. It knows nothing of games. Only voices on this device are used, so no name leaves it.

const RATE = 0.9;
// Apple lists its joke and robot voices before its ordinary ones.
const ODD = /speech\.synthesis\.voice|eloquence/i;
/** @type {SpeechSynthesis | undefined} */
const speaker = window.speechSynthesis;
/** @type {{sentence: Box.Sentence, utterance: SpeechSynthesisUtterance}[]} */
let unfinished = [];

/** The sentences are English, so this is the English of the device's own country if it has a voice for that. */
function bestVoice() {
  const tag = (/** @type {string} */ language) => language.replace("_", "-").toLowerCase();
  const countries = navigator.languages.map((language) => tag(language).replace(/^\w+/, "en"));
  const wanted = [...navigator.languages.map(tag), ...countries, "en-gb", "en-us"];
  const own = (speaker?.getVoices() ?? []).filter(({ localService, lang }) => localService && /^en\b/.test(tag(lang)));
  // WebKit marks every voice as the default, so that mark only chooses among the voices of one language.
  const rank = (/** @type {SpeechSynthesisVoice} */ voice) => {
    const place = wanted.indexOf(tag(voice.lang));
    return (ODD.test(voice.voiceURI) ? 1000 : 0) + 2 * (place < 0 ? wanted.length : place) + (voice.default ? 0 : 1);
  };
  return own.sort((one, other) => rank(one) - rank(other))[0];
}

export const hasVoice = () => Boolean(bestVoice());

/** @param {Box.Sentence[]} sentences They follow whatever is still being said. */
export function say(sentences) {
  const voice = sentences.length > 0 && bestVoice();
  if (!voice) return;
  for (const sentence of sentences) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(sentence.aloud), { voice, lang: voice.lang, rate: RATE });
    utterance.onend = utterance.onerror = () => (unfinished = unfinished.filter((each) => each.utterance !== utterance));
    unfinished.push({ sentence, utterance });
    speaker?.speak(utterance);
  }
}

/** @param {Box.Sentence[]} current Any other is cut off, or never begun. */
export function keepOnly(current) {
  const kept = unfinished.map(({ sentence }) => sentence).filter(({ key }) => current.some((each) => each.key === key));
  if (kept.length === unfinished.length) return;
  unfinished = [];
  speaker?.cancel();
  say(kept);
}

/** @param {() => void} changed Called when voices have been listed, which some browsers do late. */
export function setUpVoice(changed) {
  if (!speaker) return;
  speaker.getVoices();
  speaker.onvoiceschanged = changed;
  // On iOS nothing is ever said unless something has once been said inside a tap.
  const unlock = () => speaker.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice: bestVoice() ?? null, volume: 0 }));
  for (const kind of ["click", "touchend", "keydown"]) addEventListener(kind, unlock, { capture: true, once: true });
}
