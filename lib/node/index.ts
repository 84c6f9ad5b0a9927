// The part of the library that needs Node: paths, the cloud stores with their credentials, and the module on disk.
export { core } from "./core.ts";
export { openArgument } from "./open-argument.ts";
