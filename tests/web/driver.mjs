// Works the page in a real browser, as a user would. Each visit starts with nothing stored.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const PAGE = process.env.PAGE ?? "build/muster.html";
const MUSTER = process.env.MUSTER ?? join(process.cwd(), "build/muster");
export const ADDRESS = pathToFileURL(PAGE).href;
export const pageBytes = () => readFileSync(PAGE);

const onPath = (names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], {
    encoding: "utf8",
  }).trim();

const timeout = 120_000; // for a busy machine

export function launch(name) {
  if (name === "firefox")
    return puppeteer.launch({
      browser: "firefox",
      timeout,
      executablePath: onPath(["firefox-esr", "firefox"]),
    });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({
    executablePath: onPath(["chromium", "chromium-browser"]),
    args,
    timeout,
  });
}

export class Visit {
  folder = mkdtempSync(join(tmpdir(), "muster-web-"));
  errors = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(timeout);
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  // Loads the page afresh.
  async go(address = ADDRESS) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.settled();
  }

  // Follows a link without a new page, as when it is pasted over the address.
  async follow(link, { wait = true } = {}) {
    const follow = (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      });
    await this.page.evaluate(follow, new URL(link).hash);
    if (wait) await this.settled();
  }

  settled() {
    const isIdle = () => document.getElementById("answer").ariaBusy === "false";
    return this.page.waitForFunction(isIdle, { polling: 20 });
  }

  // Keeps these commands from the workers until release(), as if they were slow.
  hold(...commands) {
    const hold = (commands) => {
      const post = Worker.prototype.postMessage;
      window.held = [];
      window.release = (jobs = window.held) => {
        Worker.prototype.postMessage = post;
        for (const [worker, job] of jobs) worker.postMessage(job);
      };
      Worker.prototype.postMessage = function (job) {
        if (commands.includes(job.words?.[0])) window.held.push([this, job]);
        else post.call(this, job);
      };
    };
    return this.page.evaluate(hold, commands);
  }

  held() {
    return this.page.waitForFunction(() => window.held.length > 0, { polling: 20 });
  }

  async release() {
    await this.page.evaluate(() => window.release());
    await this.settled();
  }

  // The words of the first element that matches, with single spaces.
  text(selector = "#answer") {
    return this.page.$eval(selector, (found) => found.innerText.replace(/\s+/g, " "));
  }

  count(selector) {
    return this.page.$$eval(selector, (found) => found.length);
  }

  value(id) {
    return this.page.evaluate((id) => document.getElementById(id).value, id);
  }

  async enter(id, value, { wait = true } = {}) {
    const put = (id, value) => {
      const control = document.getElementById(id);
      control.value = value;
      control.dispatchEvent(new Event(control.tagName === "SELECT" ? "change" : "input"));
    };
    await this.page.evaluate(put, id, value);
    if (wait) await this.settled();
  }

  // Presses the first button with these words.
  async press(words, { within = "body", wait = true } = {}) {
    const press = (words, within) =>
      [...document.querySelectorAll(`${within} button`)]
        .find((each) => each.textContent === words)
        .click();
    await this.page.evaluate(press, words, within);
    if (wait) await this.settled();
  }

  async open(files, { wait = true } = {}) {
    for (const [name, contents] of Object.entries(files))
      writeFileSync(join(this.folder, name), contents);
    const chooser = await this.page.$("#chooser");
    await chooser.evaluate((input) => {
      input.chosen = new Promise((resolve) => input.addEventListener("change", () => resolve()));
    });
    await chooser.uploadFile(...Object.keys(files).map((name) => join(this.folder, name)));
    await chooser.evaluate((input) => input.chosen);
    if (wait) await this.settled();
  }

  // The text that a button of the open dialog gives as a download.
  download(name) {
    const take = (name) =>
      new Promise((resolve) => {
        const decode = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
        URL.createObjectURL = (blob) => (resolve(blob.arrayBuffer().then(decode)), "#");
        HTMLAnchorElement.prototype.click = () => {};
        [...document.querySelectorAll("dialog button")]
          .find((each) => each.textContent === name)
          .click();
      });
    return this.page.evaluate(take, name);
  }

  close() {
    const close = (dialog) =>
      new Promise((resolve) => {
        dialog.addEventListener("close", () => resolve());
        dialog.querySelector(".close").click();
      });
    return this.page.$eval("dialog[open]", close);
  }

  async saved(...names) {
    await this.press("Save", { wait: false });
    const texts = [];
    for (const name of names) texts.push(await this.download(name));
    await this.close();
    return names.length > 1 ? texts : texts[0];
  }

  // What a Copy button gives. The files that it offers go into the folder.
  async copied(button) {
    await this.press(button, { wait: false });
    await this.page.waitForSelector("dialog[open] #copied");
    const text = await this.page.$eval("dialog[open] #copied", (box) => box.value);
    const offered = await this.page.$$eval("dialog[open] .buttons button", (all) =>
      all.map((each) => each.textContent),
    );
    for (const name of offered) writeFileSync(join(this.folder, name), await this.download(name));
    await this.close();
    return text;
  }

  // Runs a command line in a shell, with the native program.
  natively(command) {
    const script = `muster() { "$MUSTER" "$@"; }; ${command}`;
    const env = { ...process.env, MUSTER, XDG_STATE_HOME: this.folder };
    return execFileSync("sh", ["-c", script], {
      cwd: this.folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 26,
    });
  }

  // The page's JSON, CSV and text are those of the command that it gives.
  async assertSameBytes() {
    const command = await this.copied("Copy command");
    this.natively(`${command} -o native.json -o native.csv -o native.txt || [ $? = 3 ]`);
    const kinds = ["json", "csv", "txt"];
    const saved = await this.saved(
      ...kinds.map((kind) => `${command.split(" ")[1]}-result.${kind}`),
    );
    for (const [i, kind] of kinds.entries())
      assert.equal(
        saved[i],
        readFileSync(join(this.folder, `native.${kind}`), "utf8"),
        `${command}, as ${kind}`,
      );
    return command;
  }

  overflows() {
    return this.page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  }
}

// Returns a function that declares a test for each browser. BROWSER=firefox keeps to one.
// A test may ask for only `one`, if nothing in it depends on the browser, and may start `at` a link.
export function inEachBrowser() {
  const names = process.env.BROWSER?.match(/^(chromium|firefox)$/)
    ? [process.env.BROWSER]
    : ["chromium", "firefox"];
  const browsers = {};
  after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));
  return (title, body, { one = false, at = ADDRESS } = {}) => {
    for (const name of one ? names.slice(0, 1) : names)
      test(`${name}: ${title}`, async () => {
        const browser = (browsers[name] ??= await launch(name));
        const visit = new Visit(await browser.newPage());
        try {
          await visit.page.setViewport({ width: 1200, height: 900 });
          await visit.go(at);
          await body(visit);
          assert.deepEqual(visit.errors, []);
        } finally {
          await visit.page.evaluate(() => localStorage.clear());
          await visit.page.close();
          rmSync(visit.folder, { recursive: true });
        }
      });
  };
}
