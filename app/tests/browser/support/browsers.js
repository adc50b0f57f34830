// Starts the browsers that are installed. CHROMIUM and FIREFOX name others.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

function find(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert.ok(path, `${names[0]} is not on PATH: name it in the ${variable} variable`);
  return path;
}

export function launchChromium() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const args = ["--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args });
}

/** An ordinary Firefox, driven by WebDriver BiDi. Playwright 1.65 sends a command that Firefox 153 lacks. */
export function launchFirefox(firefoxUserPrefs = {}) {
  const executablePath = find("FIREFOX", ["firefox", "firefox-esr"]);
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
}
