// Which machines can build the project. It is plain JavaScript because it runs before anything is installed.

/** Those for which micromamba.ts pins an installer. */
const BUILD_PLATFORMS = ["linux-x64", "darwin-x64", "darwin-arm64"];

const USE_A_TARBALL =
  "The built package is JavaScript and WebAssembly, and needs only Node. Run `npm pack` on x86-64 Linux, copy the " +
  "tarball here, and install it with `npm install --global ./underlay-VERSION.tgz`.";

/** Why this machine cannot build, and what to do about it; null if it can. */
export function platformProblem({ platform, arch } = process) {
  if (BUILD_PLATFORMS.includes(`${platform}-${arch}`)) return null;
  if (platform === "linux" && arch.startsWith("arm")) {
    return `Underlay cannot be built on Linux on Arm: conda-forge has no Emscripten 4.0.9 for it.\n${USE_A_TARBALL}`;
  }
  const machine = platform === "win32" ? "Windows" : `${platform} on ${arch}`;
  const reason = `Underlay cannot be built on ${machine}: its build tools are set up for x86-64 Linux and macOS only.`;
  const wsl = platform === "win32" && arch === "x64" ? ["Or clone and build it in WSL, with Linux's own Node."] : [];
  return [reason, USE_A_TARBALL, ...wsl].join("\n");
}
