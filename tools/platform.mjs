// Which machines can build the project. It is plain JavaScript because it runs before anything is installed.

/** Those for which micromamba.ts pins an installer. */
const BUILD_PLATFORMS = ["linux-x64", "darwin-x64", "darwin-arm64"];

const USE_A_TARBALL =
  "The built package is JavaScript and WebAssembly, and needs only Node. Run `npm pack` on x86-64 Linux, copy the " +
  "tarball here, and install it with `npm install --global ./underlay-VERSION.tgz`.";

/** Why this machine cannot build, and what to do about it; null if it can. */
export function platformProblem({ platform, arch } = process) {
  if (BUILD_PLATFORMS.includes(`${platform}-${arch}`)) return null;
  if (platform === "win32") {
    const wsl = arch === "x64" ? "\nOr clone and build it inside WSL, with the Linux version of Node." : "";
    return `Underlay cannot be built on Windows: its build tools are set up for Linux and macOS only.\n${USE_A_TARBALL}${wsl}`;
  }
  const machine = platform === "linux" && arch.startsWith("arm") ? "Linux on Arm" : `${platform} on ${arch}`;
  return `Underlay cannot be built on ${machine}: conda-forge has no Emscripten 4.0.9 for it.\n${USE_A_TARBALL}`;
}
