// Reloads the page after each build, at the same place, and shows the build's messages.
(() => {
  const version = document.currentScript.dataset.version;
  const scrollKey = "djot-serve " + location.pathname;
  const foldKey = "djot-serve folded";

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
      details { position: fixed; inset: auto 0 0; z-index: 2147483647; max-height: 25vh; overflow: auto; direction: ltr;
        font: 13px/1.5 ui-monospace, monospace; color: #222; background: #fff8dc; border-top: 3px solid #c90; }
      details.failed { max-height: 40vh; background: #fee; border-color: #c00; }
      summary { position: sticky; top: 0; padding: .4em 1em; font-weight: bold; background: inherit; cursor: pointer; }
      pre { margin: 0; padding: 0 1em .6em; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
      a { display: inline-block; padding: .2em 0; color: #04a; }
      @media print { aside { display: none; } }
    </style>
    <aside aria-label="Messages of the preview"><details><summary aria-live="polite"></summary><pre></pre></details></aside>`;
  const [details, summary, pre] = ["details", "summary", "pre"].map((name) => panel.shadowRoot.querySelector(name));
  // The page grows by the panel's height, or its last lines would lie under it.
  const makeRoom = () => (panel.style.cssText = `display: block; height: ${details.offsetHeight}px`);
  details.ontoggle = makeRoom;
  // Warnings stay as the reader left them, over saves and from page to page. Each new error opens the panel.
  summary.onclick = () => details.className || sessionStorage.setItem(foldKey, details.open);

  function showPanel({ heading, lines = [], failed = false, open = false }) {
    details.className = failed ? "failed" : "";
    details.open = open;
    summary.textContent = heading;
    pre.replaceChildren(...lines);
    if (heading) document.documentElement.append(panel);
    else panel.remove();
    makeRoom();
    settle();
  }

  const warnings = (count) => (count === 1 ? "1 warning" : `${count} warnings`);
  const linkTo = ({ url, source, count }) => [Object.assign(document.createElement("a"), { href: url, textContent: source }), `: ${warnings(count)}\n`];

  function show({ failed, hasPages, text, count, elsewhere }) {
    if (failed) {
      const heading = "The build failed" + (hasPages ? "; this is the last good version" : "");
      return showPanel({ heading, lines: [text], failed, open: details.open || pre.textContent !== text });
    }
    const others = elsewhere.reduce((sum, other) => sum + other.count, 0);
    const folded = JSON.parse(sessionStorage.getItem(foldKey)) ?? count === 0;
    showPanel({
      heading: [count && `${warnings(count)} on this page`, others && `${count ? others : warnings(others)} on other pages`].filter(Boolean).join(", "),
      lines: [text, ...elsewhere.flatMap(linkTo)],
      open: !folded,
    });
  }

  // A browser allows few connections to one server, so a hidden tab gives its own up.
  let events, retry;
  function listen() {
    events?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    events = new EventSource("/.djot-serve/events?page=" + encodeURIComponent(location.pathname));
    events.onmessage = (event) => {
      const state = JSON.parse(event.data);
      if (state.version === version) return show(state);
      events.close();
      sessionStorage.setItem(scrollKey, JSON.stringify(place ?? { x: scrollX, y: scrollY }));
      location.reload();
    };
    // Some browsers stop trying by themselves once a connection is refused.
    events.onerror = () => {
      events.close();
      retry = setTimeout(listen, 500);
      const heading = "djot-serve has stopped; this page reloads when it is back";
      if (summary.textContent !== heading) showPanel({ heading, failed: true });
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
