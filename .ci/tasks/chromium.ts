import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { findOnPath, isExecutable, packageProgram, run, TaskError } from "./process.ts";

/** The browser that tests drive: the one named by UNDERLAY_CHROMIUM, the system's, or Playwright's own. */
export function findChromium(): string | undefined {
  return (
    process.env.UNDERLAY_CHROMIUM ||
    findOnPath(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]) ||
    ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", chromium.executablePath()].find(isExecutable)
  );
}

export function installChromiumIfAbsent(): void {
  if (findChromium()) return;
  console.error("No Chromium was found, so one is being installed for the page's tests.");
  try {
    if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
      run("apt-get", ["update", "-qq"]);
      run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", "chromium"], {
        DEBIAN_FRONTEND: "noninteractive",
      });
    } else {
      run(packageProgram("playwright-core"), ["install", "--no-shell", "chromium"]);
    }
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    throw new TaskError(`${error.message}. Install Chromium, or set UNDERLAY_CHROMIUM to a Chromium or Chrome.`);
  }
}
