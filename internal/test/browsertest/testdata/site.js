// Uses a site as a reader would, from file://, and prints what happens.
// Usage: node site.js CHROMIUM FOLDER QUERY...
const {chromium} = require("playwright-core");
const {pathToFileURL} = require("node:url");
const axe = require("axe-core");

const [executablePath, folder, ...queries] = process.argv.slice(2);
const top = pathToFileURL(folder).href + "/";
const desktop = {width: 1300, height: 700}, phone = {width: 360, height: 640};
const where = page => decodeURIComponent(page.url().slice(top.length));

async function audit(page, state) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({colorScheme});
    for (const {id, nodes} of (await page.evaluate(() => axe.run())).violations) {
      console.log(`${state}, ${colorScheme}: ${id}: ${nodes.map(node => node.html.slice(0, 80)).join(" | ")}`);
    }
  }
}

async function browse(browser, name, viewport) {
  const page = await (await browser.newContext({viewport, javaScriptEnabled: false})).newPage();
  await page.goto(top + "guide/start.html");
  const shown = async () => (await page.locator("nav a:visible:not(.site-skip, [rel])").allInnerTexts()).join(", ");
  console.log(`${name} shows: ${await shown()}`);
  if (viewport == phone) await page.click(".site-headings summary");
  await page.click(".site-headings >> text=Ovens");
  console.log(`${name} heading: ${where(page)}`);
  if (viewport == phone) await page.click(".site-contents > summary");
  console.log(`${name} current: ${await page.innerText("[aria-current=page]:visible")}`);
  await page.click(".site-contents >> text=中文");
  await page.waitForURL(/zh/);
  await page.click(".site-title");
  await page.waitForURL(/index/);
  console.log(`${name} home: ${where(page)}`);
}

async function search(browser) {
  const page = await (await browser.newContext({viewport: desktop, offline: true})).newPage();
  page.on("pageerror", error => console.log(`error: ${error}`));
  const hasIndex = () => page.evaluate(() => "siteSearchIndex" in window);
  for (const query of queries) {
    await page.goto(top + "guide/start.html");
    if (await hasIndex()) console.log("the index is loaded before it is used");
    await page.keyboard.press("/");
    await page.keyboard.insertText(query);
    await page.waitForSelector(".site-open");
    const links = await page.locator(".site-results a").evaluateAll(all => all.map(a => decodeURIComponent(a.href.split("/").pop())));
    console.log(`${query}: ${links.join(" ") || await page.innerText("[role=status]")}`);
  }
  await page.fill("input[type=search]", queries[0]);
  await page.waitForSelector(".site-results mark");
  console.log(`excerpt: ${await page.locator(".site-results span").last().innerHTML()}`);
  await audit(page, "results");
  await page.keyboard.press("Enter");
  await page.waitForURL(/#/);
  console.log(`Enter: ${where(page)}`);
  await page.setViewportSize({width: 1600, height: 200});
  await audit(page, "long contents");
  console.log(`without the default style, the text is clear of the headings: ${await page.evaluate(() => {
    document.querySelector("style").remove();
    const [text, headings] = ["main", ".site-headings"].map(name => document.querySelector(name).getBoundingClientRect());
    return text.right <= headings.left;
  })}`);
  await page.reload();
  await page.setViewportSize(phone);
  await page.click(".site-contents > summary");
  await audit(page, "phone contents");
}

(async () => {
  const browser = await chromium.launch({executablePath});
  try {
    await browse(browser, "desktop", desktop);
    await browse(browser, "phone", phone);
    await search(browser);
  } finally {
    await browser.close();
  }
})();
