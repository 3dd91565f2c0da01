// What Node and browsers do differently. Node's modules are not imported, so bundlers see none.

const builtin = globalThis.process?.getBuiltinModule;
const threads = builtin?.("node:worker_threads");

/** A worker's end of the line to whoever started it. @type {MessagePort} */
export const parent = /** @type {any} */ (threads?.parentPort ?? globalThis);
/** What the worker was started with. */
export const name = threads ? threads.workerData : Reflect.get(globalThis, "name");

export async function compile() {
  const url = new URL("../dist/chuhe_bg.wasm", import.meta.url);
  if (builtin && url.protocol === "file:") {
    return WebAssembly.compile(builtin("node:fs").readFileSync(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  // Streaming would need the server to name the right media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Starts `searcher.js`.
 * @param {(message: any) => void} receive @param {(error: unknown) => void} fail
 * @returns {{postMessage(message: unknown): void, terminate(): unknown}}
 */
export function startSearcher(receive, fail) {
  if (threads) {
    const worker = new threads.Worker(new URL("./searcher.js", import.meta.url));
    return worker.on("message", receive).on("error", fail);
  }
  const worker = new Worker(new URL("./searcher.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => fail(new Error(event.message ?? "cannot load the engine's worker"));
  return worker;
}
