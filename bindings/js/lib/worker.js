// The worker that speaks UCI and UCCI. With no static import, it loads as a classic script too.

{
  /** @type {unknown[]} Commands that come while the rest is loading. Node keeps them by itself. */
  const early = [];
  globalThis.onmessage = ({ data }) => early.push(data);
  import("./relay.js")
    .then(({ start }) => start(early))
    // A rejected promise would not reach the page's error handler.
    .catch((error) =>
      setTimeout(() => {
        throw error;
      }),
    );
}
