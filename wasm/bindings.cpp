#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "api/engine.hpp"
#include "codec/library_codecs.hpp"
#include "format/column_names.hpp"

namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HeapView);

/// Valid only until the next call: growing the memory empties every view of it.
HeapView viewOf(underlay::Bytes bytes) {
  return HeapView(emscripten::val(emscripten::typed_memory_view(bytes.size(), bytes.data())));
}

bool readDictionaryFromHost(std::span<uint8_t> into) {
  return emscripten::val::module_property("readBrotliDictionary")(viewOf(into)).as<bool>();
}

/// Going through upper case also joins ß with ss, and the two sigmas.
std::string foldInJavaScript(std::string_view name) {
  using emscripten::val;
  return val(std::string(name)).call<val>("normalize").call<val>("toUpperCase").call<std::string>("toLowerCase");
}

}  // namespace

// Offsets cross as doubles, which are exact up to 2^53. No method of Engine throws.
EMSCRIPTEN_BINDINGS(underlay) {
  using underlay::Engine;
  underlay::foldUnicode = foldInJavaScript;
  underlay::readBrotliDictionary = readDictionaryFromHost;
  emscripten::register_type<HeapView>("Uint8Array");
  emscripten::class_<Engine>("Engine")
      .constructor<>()
      .function(
          "add",
          +[](Engine& engine, double size, bool remote) { return engine.add(static_cast<uint64_t>(size), remote); })
      .function("remove", &Engine::remove)
      .function("start", &Engine::start)
      .function("step", &Engine::step)
      .function("cancel", &Engine::cancel)
      .function(
          "bulk", +[](const Engine& engine) { return viewOf(engine.bulk()); })
      .function(
          "reserve", +[](Engine& engine, uint32_t length) { return viewOf(engine.reserve(length)); })
      .function(
          "commit", +[](Engine& engine, int job, underlay::FileId file, double start) {
            engine.commit(job, file, static_cast<uint64_t>(start));
          });
}
