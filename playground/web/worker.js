// @ts-check
// The worker that runs the engines. Its first message is their WebAssembly, gzipped and in Base64. Each later one is a request.
"use strict";
self.onmessage = (/** @type {MessageEvent<string>} */ { data: packed }) => {
  const bytes = new Blob([Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))]).stream().pipeThrough(new DecompressionStream("gzip"));
  const started = new Response(bytes).arrayBuffer().then((wasmBinary) => startEngine({ wasmBinary, locateFile: (name) => name }));
  self.onmessage = (/** @type {MessageEvent<string>} */ { data: request }) => started.then((engine) => {
    const asked = engine.stringToNewUTF8(request);
    const answer = engine._whycheck_answer(asked);
    self.postMessage(engine.UTF8ToString(answer));
    engine._whycheck_free(answer);
    engine._free(asked);
  }).catch(reportError);
};
