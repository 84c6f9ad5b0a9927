// Runs before each test file. Workers are reused, so that libraries such as Playwright are loaded once in each. The
// project's own modules are evaluated again, since they hold a file's scratch folder and register its hooks.
import { vi } from "vitest";

vi.resetModules();
