// Loaded into the command under test. On the command line, these flags would make Node compile its own modules again.
import { setFlagsFromString } from "node:v8";

// Most runs end before optimised code would repay its compiling, so only a long one gets it. The default is 1.8 million.
setFlagsFromString("--wasm-tiering-budget=50000000");
// A run calls few of the module's functions. The library's tests load it with the defaults, which validates them all.
setFlagsFromString("--wasm-lazy-validation");
