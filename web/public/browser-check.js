// Runs before the page's own code, and says so if the browser lacks something that the page needs. It is served as it
// is and keeps to ES5, so that it also runs where the page's code cannot be parsed. It is a file of its own because the
// Content-Security-Policy forbids inline scripts.
(function () {
  /** Whether a module whose one function holds these instructions is valid. */
  function acceptsWasm(/** @type {number[]} */ instructions) {
    var start = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0];
    var code = [10, instructions.length + 4, 1, instructions.length + 2, 0].concat(instructions, 0x0b);
    return WebAssembly.validate(new Uint8Array(start.concat(code)));
  }

  function hasModuleWorkers() {
    var askedForType = false;
    var options = Object.defineProperty({}, "type", {
      get: function () {
        askedForType = true;
        throw new Error("No worker need be started.");
      },
    });
    try {
      new Worker("", options).terminate();
    } catch (_) {
      return askedForType;
    }
    return false;
  }

  function firstMissingFeature() {
    if (typeof WebAssembly !== "object") return "WebAssembly";
    // i32.const 0, i8x16.splat, drop
    if (!acceptsWasm([0x41, 0, 0xfd, 0x0f, 0x1a])) return "WebAssembly SIMD";
    // try, catch_all, end
    if (!acceptsWasm([0x06, 0x40, 0x19, 0x0b])) return "WebAssembly exceptions";
    if (!hasModuleWorkers()) return "module workers";
    // Syntax cannot be tested without eval. Every browser that has these methods parses ES2022, which the page is in.
    if (typeof AbortSignal !== "function" || !AbortSignal.any) return "AbortSignal.any";
    if (!URL.canParse) return "URL.canParse";
    if (!Array.prototype.toSorted) return "Array.prototype.toSorted";
    if (typeof HTMLDialogElement !== "function") return "the dialog element";
    if (!CSS.supports("selector(:has(a))")) return "the CSS selector :has()";
    if (!CSS.supports("color", "color-mix(in srgb, red, blue)")) return "the CSS function color-mix()";
    return "";
  }

  var missing = firstMissingFeature();
  var root = document.getElementById("root");
  if (!missing || !root) return;
  var sentence = document.createElement("p");
  sentence.setAttribute("role", "alert");
  sentence.style.padding = "2em";
  sentence.style.font = "16px/1.5 sans-serif";
  sentence.textContent =
    "Underlay cannot run in this browser, which lacks " +
    missing +
    " or has it turned off. Use Chrome or Edge 120, Firefox 124, Safari 17.4, or a later version.";
  // Without its root, the page does not start.
  document.body.replaceChild(sentence, root);
})();
