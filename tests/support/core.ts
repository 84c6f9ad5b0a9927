import { nodePlatform } from "../../lib/node/platform.ts";
import { corePath } from "./paths.ts";

/** An engine on this thread, from the module that was built last. */
export const loadEngine = () => nodePlatform({ folder: corePath, script: "" }).loadCore();
