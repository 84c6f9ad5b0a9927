// What npm's `prepare` script should do. It is plain JavaScript because it runs before anything is installed.
import { realpathSync } from "node:fs";

const isGlobal = () => process.env.npm_config_global === "true" || process.env.npm_config_location === "global";

/**
 * npm runs `prepare` before it packs this project or installs it elsewhere, which need a build. It also does after each
 * `npm install` in the checkout, which does not.
 * @param {string} root
 */
export function prepareNeedsBuild(root) {
  const { npm_command: command = "", npm_config_local_prefix: project = ".", npm_config_ignore_scripts } = process.env;
  if (npm_config_ignore_scripts === "true") return false;
  if (["pack", "publish", "link"].includes(command) || isGlobal()) return true;
  return realpathSync(project) !== realpathSync(root);
}

/**
 * Why the install that is under way cannot succeed, and what to do instead; null if it can.
 *
 * To install from git, npm runs a second `npm install` in a temporary clone, marked by _PACOTE_NO_PREPARE_. That one
 * inherits `--global`, so it installs the clone into the folder that the first is filling. By default it makes a link,
 * and npm then deletes the clone and reports success. With `--install-links` it makes a copy, which works in an empty
 * prefix, but with npm 10 fails over an earlier install. `npm pack` is not global, and has neither fault.
 */
export function installProblem() {
  const { _PACOTE_NO_PREPARE_: gitUrls, npm_config_install_links } = process.env;
  if (!gitUrls || !isGlobal() || npm_config_install_links === "true") return null;
  return (
    "npm cannot install Underlay globally straight from git: it would leave a link to a folder that it then deletes.\n" +
    "Run `npm pack git+URL`, and then `npm install --global ./underlay-VERSION.tgz`."
  );
}
