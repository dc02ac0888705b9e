// The loading screen, and downloading the rest of the app behind it.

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
  for (const shown of /** @type {const} */ (["main", "pre", "button"]))
    element(shown).hidden = false;
}

/** @param {string} name */
async function fetchPart(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** The address of a copy in memory, so that a worker can start after the network or the site has gone. */
export async function workerScript() {
  const texts = ["worker.js", "worker_bindings.js"].map(async (name) =>
    (await fetchPart(name)).text(),
  );
  const [worker, bindings] = await Promise.all(texts);
  /** @param {string} text */
  const addressOf = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  return addressOf(worker.replace("./worker_bindings.js", addressOf(bindings)));
}

/**
 * A module is stored with gzip, so that it is small whatever the server does.
 * @param {string} name
 */
export async function compile(name) {
  const response = await fetchPart(`${name}.wasm.gzip`);
  const bytes = response.body
    ?.pipeThrough(countProgress())
    .pipeThrough(new DecompressionStream("gzip"));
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
