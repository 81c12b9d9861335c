// Prints what html-validate and axe-core find wrong with pages, and whether they fit the screen.
// Usage: node audit.js CHROMIUM FILE...
const {HtmlValidate} = require("html-validate");
const {chromium} = require("playwright-core");
const {pathToFileURL} = require("node:url");
const {basename} = require("node:path");
const axe = require("axe-core");

const views = {
  desktop: {width: 1200, media: "screen", colorScheme: "light"},
  phone: {width: 360, media: "screen", colorScheme: "light"},
  dark: {width: 1200, media: "screen", colorScheme: "dark"},
  printed: {width: 680, media: "print", colorScheme: "dark"},
};

async function audit(browser, file) {
  const report = (where, what) => console.log(`${basename(file)}, ${where}: ${what}`);
  const {results} = await new HtmlValidate({extends: ["html-validate:standard", "html-validate:a11y"]}).validateFile(file);
  for (const {line, ruleId, message} of results.flatMap(result => result.messages)) {
    report(`line ${line}`, `${ruleId}: ${message}`);
  }

  const page = await browser.newPage();
  await page.route(url => url.protocol !== "file:", route => {
    report("network", route.request().url());
    route.abort();
  });
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(axe.source);
  for (const [name, {width, ...media}] of Object.entries(views)) {
    await page.setViewportSize({width, height: 800});
    await page.emulateMedia(media);
    const {violations} = await page.evaluate(() => axe.run());
    for (const {id, nodes} of violations) {
      report(name, `${id}: ${nodes.map(node => node.html.slice(0, 80)).join(" | ")}`);
    }
    if (await page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth)) {
      report(name, "wider than the screen");
    }
  }
  console.log(`${basename(file)}: checked`);
}

(async () => {
  const [executablePath, ...files] = process.argv.slice(2);
  const browser = await chromium.launch({executablePath});
  try {
    for (const file of files) await audit(browser, file);
  } finally {
    await browser.close();
  }
})();
