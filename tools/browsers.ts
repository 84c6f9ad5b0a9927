import { existsSync } from "node:fs";
import { findOnPath, isExecutable, runQuietly, TaskError } from "./process.ts";

interface Browser {
  name: string;
  /** The environment variable that may name it. */
  variable: string;
  programs: string[];
  macPath: string;
  debianPackage: string;
}

export const CHROMIUM: Browser = {
  name: "Chromium or Chrome",
  variable: "UNDERLAY_CHROMIUM",
  programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
  macPath: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  debianPackage: "chromium",
};

/** The headless shell is the same engine without a window's controls, which cost nearly as much to open as the page. */
export const HEADLESS_CHROMIUM: Browser = {
  ...CHROMIUM,
  programs: ["chromium-headless-shell", ...CHROMIUM.programs],
  debianPackage: "chromium-headless-shell",
};

export const FIREFOX: Browser = {
  name: "Firefox",
  variable: "UNDERLAY_FIREFOX",
  programs: ["firefox-esr", "firefox"],
  macPath: "/Applications/Firefox.app/Contents/MacOS/firefox",
  debianPackage: "firefox-esr",
};

function findBrowser({ variable, programs, macPath }: Browser): string | undefined {
  return process.env[variable] || findOnPath(programs) || [macPath].find(isExecutable);
}

/** The browser's path. A test that lacks its browser fails rather than skips. */
export function pathOfBrowser(browser: Browser): string {
  const path = findBrowser(browser);
  if (path) return path;
  throw new TaskError(`The page's tests need ${browser.name}. Install it, or set ${browser.variable} to its path.`);
}

/** Installs what is absent where that needs no password, which is as root on Debian. Elsewhere it says what to do. */
export function installBrowsers(browsers: Browser[]): void {
  const absent = browsers.filter((browser) => !findBrowser(browser)).map(({ debianPackage }) => debianPackage);
  if (absent.length > 0 && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    const unattended = { DEBIAN_FRONTEND: "noninteractive" };
    runQuietly("apt-get", ["update", "-qq"]);
    runQuietly("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...absent], unattended);
  }
  browsers.forEach(pathOfBrowser);
}
