// Loaded into the command under test. Most runs end before optimised code would repay its compiling, so only a long one
// gets it: the default is 1.8 million. On the command line, the flag would make Node compile its own modules again.
import { setFlagsFromString } from "node:v8";

setFlagsFromString("--wasm-tiering-budget=50000000");
