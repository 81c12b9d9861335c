// Reloads the page after each build, at the same place, and shows the build's messages.
(() => {
  const version = document.currentScript.dataset.version;
  const scrollKey = "djot-serve " + location.pathname;

  // Pictures and the panel may still make the page longer, so the place is restored after each.
  let place = JSON.parse(sessionStorage.getItem(scrollKey));
  sessionStorage.removeItem(scrollKey);
  const restore = () => place && scrollTo({ left: place.x, top: place.y, behavior: "instant" });
  let pending = 2;
  function settle() {
    restore();
    if (--pending <= 0 && document.readyState === "complete") place = null;
  }
  restore();
  addEventListener("load", settle);
  for (const name of ["wheel", "keydown", "pointerdown"]) addEventListener(name, () => (place = null));

  // The panel has a shadow root, so that it and the page do not style each other.
  const panel = document.createElement("djot-serve-messages");
  panel.attachShadow({ mode: "open" }).innerHTML = `
    <style>
      details { position: fixed; inset: auto 0 0; z-index: 2147483647; max-height: 40vh; overflow: auto;
        font: 13px/1.5 ui-monospace, monospace; color: #222; background: #fff8dc; border-top: 3px solid #c90; }
      details.failed { background: #fee; border-color: #c00; }
      summary { padding: .4em 1em; font-weight: bold; cursor: pointer; }
      pre { margin: 0; padding: 0 1em .6em; font: inherit; white-space: pre-wrap; }
      @media print { details { display: none; } }
    </style>
    <details open><summary></summary><pre></pre></details>`;
  const part = (name) => panel.shadowRoot.querySelector(name);
  // The page grows by the panel's height, or its last lines would lie under it.
  const makeRoom = () => (panel.style.cssText = `display: block; height: ${part("details").offsetHeight}px`);
  part("details").ontoggle = makeRoom;

  function show({ messages, failed }) {
    part("details").classList.toggle("failed", failed);
    part("summary").textContent = failed ? "The build failed; this is the last good version" : "Warnings";
    part("pre").textContent = messages;
    if (failed) part("details").open = true;
    if (messages || failed) document.documentElement.append(panel);
    else panel.remove();
    makeRoom();
    settle();
  }

  // A browser allows few connections to one server, so a hidden tab gives its own up.
  let events;
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.djot-serve/events");
    events.onmessage = (event) => {
      const state = JSON.parse(event.data);
      if (state.version === version) return show(state);
      events.close();
      sessionStorage.setItem(scrollKey, JSON.stringify(place ?? { x: scrollX, y: scrollY }));
      location.reload();
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
