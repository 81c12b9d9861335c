// The search of a site. Its index is the text itself, which a script brings on first use,
// since a page from a file:// address may fetch nothing else. To look through the text needs
// no word boundaries, and so works in any language.
(() => {
  "use strict";
  const script = document.currentScript, box = script.parentElement;
  const input = box.querySelector("input"), status = box.querySelector("[role=status]"), list = box.querySelector("ol");
  const mostResults = 30, excerptLength = 160;
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;
  const isInWord = c => /[\p{L}\p{N}\p{M}]/u.test(c ?? "") && !unspaced.test(c);

  // fold drops case and accents. It keeps the length, so offsets hold for the original too.
  const fold = text => text.replace(/[\u00c0-\u04ff\u1e00-\u1fff\uff01-\uff5e]/g, c => c.normalize("NFKD")[0])
    .toLowerCase().replace(/[‘’]/g, "'").replace(/ς/g, "σ");

  let index;
  const load = () => index ??= new Promise((resolve, reject) => {
    window.siteSearchIndex = pages => resolve(pages.flatMap(([url, title, ...sections]) => {
      const page = fold(title);
      return sections.map(([id, heading, text], i) => ({
        url: url + (id && "#" + encodeURIComponent(id)), title, heading, text, isFirst: i == 0,
        folded: { page, heading: fold(heading), text: fold(text) },
      }));
    }));
    const onerror = () => { index = undefined; reject(new Error("cannot load the search index")); };
    document.head.append(Object.assign(document.createElement("script"), { src: new URL("site-search-index.js", script.src), onerror }));
  });

  // termsOf returns the words of a query, and its phrases in quotation marks.
  function termsOf(query) {
    const segmenter = Intl.Segmenter && new Intl.Segmenter(undefined, { granularity: "word" });
    const words = [...fold(query).matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g)].flatMap(([word, phrase]) => {
      if (phrase) return [{ word: phrase, stem: phrase }];
      const parts = segmenter && unspaced.test(word) ? [...segmenter.segment(word)].filter(s => s.isWordLike).map(s => s.segment) : [word];
      return parts.map(part => part.replace(/(?<=[\p{L}\p{N}])[,.;:?]$/u, ""))
        .map(part => ({ word: part, stem: part.replace(/(?<=[a-z]{4})(ies|ing|ed|es|s)$/, "") }));
    });
    return words.filter(term => term.stem.trim());
  }

  // matches yields [start, end, weight]. A whole word counts most, and the middle of one least.
  function* matches(text, { word, stem }) {
    for (let at = text.indexOf(stem); at >= 0; at = text.indexOf(stem, at + stem.length)) {
      const startsWord = !isInWord(text[at - 1]) || !isInWord(stem[0]);
      const end = at + (text.startsWith(word, at) ? word : stem).length;
      const isWhole = end == at + word.length && !(isInWord(text[end]) && isInWord(text[end - 1]));
      if (startsWord || stem.length > 3) yield [at, end, !startsWord ? .15 : isWhole ? 1 : .5];
    }
  }

  function weigh(text, term) {
    let sum = 0;
    for (const [, , weight] of matches(text, term)) sum += weight;
    return sum;
  }

  // rank returns the sections that have every term, best first. It is BM25, with more
  // for a heading, for the page's title and for the query as a phrase.
  function rank(sections, terms, phrase) {
    const usualLength = sections.reduce((sum, s) => sum + s.text.length, 1) / sections.length;
    const found = sections.map(section => ({ section, score: 0, terms: 0, isOwn: section.isFirst }));
    for (const term of terms) {
      const hits = found.map(result => {
        const { page, heading, text } = result.section.folded, count = weigh(text, term);
        const own = 2.2 * count / (count + .3 + .9 * text.length / usualLength) + 3 * Math.min(weigh(heading, term), 1);
        result.isOwn ||= own > 0;
        return [result, own + (result.section.isFirst ? 3 : .5) * Math.min(weigh(page, term), 1)];
      }).filter(([, score]) => score > 0);
      for (const [result, score] of hits) {
        result.score += score * Math.log(1 + sections.length / hits.length);
        result.terms++;
      }
    }
    const results = found.filter(result => result.terms == terms.length && result.isOwn);
    for (const result of results) {
      const { page, heading, text } = result.section.folded;
      if (heading.replace(/^[a-z]?[\d.]* /, "") == phrase || heading == phrase || result.section.isFirst && page == phrase) result.score *= 2;
      else if (terms.length > 1 && (heading.includes(phrase) || text.includes(phrase))) result.score *= 1.8;
    }
    return results.sort((a, b) => b.score - a.score).map(result => result.section);
  }

  const placesIn = (folded, terms) => terms.flatMap(term => [...matches(folded, term)]).sort((a, b) => a[0] - b[0]);

  function marked(tag, text, terms) {
    const element = document.createElement(tag);
    let done = 0;
    for (const [start, end] of placesIn(fold(text), terms)) {
      if (start < done) continue;
      element.append(text.slice(done, start), Object.assign(document.createElement("mark"), { textContent: text.slice(start, end) }));
      done = end;
    }
    element.append(text.slice(done));
    return element;
  }

  // excerpt returns the text around the phrase, or else around the first term.
  function excerpt({ text, folded }, terms, phrase) {
    const exact = terms.length > 1 ? folded.text.indexOf(phrase) : -1;
    const at = exact >= 0 ? exact : placesIn(folded.text, terms).sort((a, b) => b[2] - a[2])[0]?.[0] ?? 0;
    const length = unspaced.test(text[at] ?? "") ? excerptLength / 2 : excerptLength;
    let start = Math.max(at - length / 4, 0), end = start + length;
    while (start < at && isInWord(text[start - 1])) start++;
    while (end < start + 2 * length && isInWord(text[end])) end++;
    return (start > 0 ? "…" : "") + text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "") + (end < text.length ? "…" : "");
  }

  async function search() {
    const query = input.value, terms = termsOf(query), phrase = fold(query).replace(/["“”]/g, "").trim().replace(/\s+/g, " ");
    const sections = await load().catch(error => error);
    if (query != input.value) return;
    const results = terms.length && Array.isArray(sections) ? rank(sections, terms, phrase) : [];
    list.replaceChildren(...results.slice(0, mostResults).map(section => {
      const link = Object.assign(document.createElement("a"), { href: new URL(section.url, script.src) });
      const { title, heading, isFirst } = section;
      const name = isFirst && heading.includes(title) ? heading : title + (heading && " › " + heading);
      link.append(marked("strong", name, terms), marked("span", excerpt(section, terms, phrase), terms));
      const item = document.createElement("li");
      item.append(link);
      return item;
    }));
    status.textContent = sections.message ?? (results.length || status.dataset.none);
    list.parentElement.scrollTop = 0;
    box.classList.toggle("site-open", terms.length > 0 && box.contains(document.activeElement));
  }

  // highlight colours the terms in the page that a result has led to.
  function highlight(query) {
    if (!window.Highlight) return;
    const terms = termsOf(query), ranges = new Highlight();
    const walker = document.createTreeWalker(document.querySelector("main") ?? document.body, NodeFilter.SHOW_TEXT);
    for (let node; terms.length && (node = walker.nextNode());) {
      for (const [startOffset, endOffset] of placesIn(fold(node.data), terms)) {
        ranges.add(new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }));
      }
    }
    CSS.highlights.set("site-search", ranges);
  }

  // carry leaves a query for the next page, and returns the one that was left.
  function carry(query) {
    try {
      const left = sessionStorage.getItem("site-search") ?? "";
      sessionStorage.setItem("site-search", query);
      return left;
    } catch {
      return ""; // the browser allows no storage
    }
  }

  const close = () => box.classList.remove("site-open");
  input.addEventListener("focus", search);
  input.addEventListener("input", search);
  list.addEventListener("click", event => {
    const link = event.target.closest("a");
    if (!link) return;
    if (link.pathname == location.pathname) highlight(input.value);
    else carry(input.value);
    close();
  });
  box.addEventListener("keydown", async event => {
    if (event.isComposing) return;
    const stops = [input, ...list.querySelectorAll("a")], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key == "Enter" && event.target == input) {
      await search();
      list.querySelector("a")?.click();
    }
  });
  document.addEventListener("keydown", event => {
    const isTyping = event.target.closest("input, textarea, select") || event.target.isContentEditable;
    if (event.key == "/" && !isTyping && !event.metaKey && event.ctrlKey == event.altKey) {
      event.preventDefault();
      input.focus();
      input.select();
    } else if (event.key == "Escape" && !event.isComposing) {
      if (box.contains(event.target)) event.target.blur();
      close();
      highlight("");
    }
  });
  for (const type of ["click", "focusin"]) document.addEventListener(type, event => box.contains(event.target) || close());
  highlight(carry(""));

  // The rest only helps the navigation along: it shows the current page and heading.
  const contents = document.querySelector(".site-contents");
  const showCurrent = () => {
    const current = contents?.querySelector("[aria-current]");
    const below = current ? current.getBoundingClientRect().bottom - innerHeight : 0;
    if (below > 0) for (const pane of [contents, contents.querySelector("ul")]) pane.scrollTop += below + innerHeight / 2;
  };
  contents?.addEventListener("toggle", showCurrent);
  contents?.addEventListener("click", event => { if (event.target.closest("a")) contents.open = false; });
  showCurrent();
  const headings = [...document.querySelectorAll(".site-headings a")].map(a => [a, document.getElementById(decodeURIComponent(a.hash.slice(1)))]);
  addEventListener("scroll", () => {
    const current = headings.findLast(([, section]) => section?.getBoundingClientRect().top < innerHeight / 5)?.[0];
    for (const [link] of headings) link.ariaCurrent = link == current ? "true" : null;
  }, { passive: true });
})();
