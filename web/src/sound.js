// Plays the samples that the app synthesises.

/** @type {AudioContext | undefined} */
let context;

/** A browser allows sound only from a context that was started by a key or a tap. */
export function allowSoundOnInput() {
  const start = () => {
    if (!globalThis.AudioContext) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
  };
  for (const kind of ["keydown", "pointerup"]) addEventListener(kind, start, { capture: true });
}

/**
 * @param {Float32Array} samples
 * @param {number} rate
 */
export function playSound(samples, rate) {
  // A context that is not running would save the sounds up, and play them all at once.
  if (context?.state !== "running") return;
  const buffer = context.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
