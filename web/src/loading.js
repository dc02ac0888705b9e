// The loading screen, and downloading the two WebAssembly modules behind it.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(tag));
}

let hasFailed = false;

export function showCanvas() {
  element("main").hidden = !hasFailed;
  element("canvas").focus();
}

/**
 * The first failure stands, since later ones follow from it.
 * @param {string} text
 */
export function showFailure(text, details = "") {
  if (hasFailed) return;
  hasFailed = true;
  element("p").textContent = text;
  element("pre").textContent = details;
  element("progress").hidden = true;
  for (const shown of /** @type {const} */ (["main", "pre", "button"])) element(shown).hidden = false;
}

/**
 * A module is stored with gzip, so that it is small whatever the server does.
 * @param {string} name
 */
export async function compile(name) {
  const response = await fetch(new URL(`${name}.wasm.gzip`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const bytes = response.body.pipeThrough(countProgress()).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(bytes, { headers: { "Content-Type": "application/wasm" } }),
  );
}

function countProgress() {
  const bar = element("progress");
  return new TransformStream({
    /** @param {Uint8Array} chunk */
    transform(chunk, stream) {
      bar.value += chunk.length;
      const [done, all] = [bar.value, bar.max].map((bytes) => (bytes / 1e6).toFixed(1));
      const text = bar.value < bar.max ? `Loading: ${done} of ${all} MB` : "Starting…";
      if (!hasFailed) element("p").textContent = text;
      stream.enqueue(chunk);
    },
  });
}
