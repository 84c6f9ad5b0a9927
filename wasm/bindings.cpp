#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/val.h>

#include "api/engine.hpp"
#include "codec/library_codecs.hpp"
#include "format/column_names.hpp"
#include "json/json.hpp"
#include "trial/host.hpp"

namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HeapView);

/// Valid only until the next call: growing the memory empties every view of it.
HeapView viewOf(underlay::Bytes bytes) {
  return HeapView(emscripten::val(emscripten::typed_memory_view(bytes.size(), bytes.data())));
}

/// Offsets cross as doubles, which are exact up to 2^53.
uint64_t offsetOf(double number) { return static_cast<uint64_t>(number); }

bool readDictionaryFromHost(std::span<uint8_t> into) {
  return emscripten::val::module_property("readBrotliDictionary")(viewOf(into)).as<bool>();
}

size_t compressInHost(int32_t codec, int level, const uint8_t* from, size_t size, uint8_t* to, size_t room) {
  return emscripten::val::module_property("compress")(codec, level, viewOf({from, size}), viewOf({to, room}))
      .as<size_t>();
}

/// Going through upper case also joins ß with ss, and the two sigmas.
std::string foldInJavaScript(std::string_view name) {
  using emscripten::val;
  return val(std::string(name)).call<val>("normalize").call<val>("toUpperCase").call<std::string>("toLowerCase");
}

}  // namespace

// No method of Engine throws.
EMSCRIPTEN_BINDINGS(underlay) {
  using underlay::Engine;
  using underlay::FileId;
  underlay::foldUnicode = foldInJavaScript;
  underlay::readBrotliDictionary = readDictionaryFromHost;
  underlay::trial::host = {.compress = compressInHost, .milliseconds = emscripten_get_now};
  emscripten::register_type<HeapView>("Uint8Array");
  emscripten::class_<Engine>("Engine")
      .constructor(+[](bool isForSubjobs) {
        underlay::Budgets budgets;
        // A subjob goes through its bytes once.
        if (isForSubjobs) budgets.cachedBytes = budgets.cachedLocalBytes = 4 << 20;
        return std::make_unique<Engine>(budgets);
      })
      .function(
          "add", +[](Engine& engine, double size, bool remote) { return engine.add(offsetOf(size), remote); })
      .function("remove", &Engine::remove)
      .function(
          "start",
          +[](Engine& engine, FileId file, FileId other, std::string op, std::string params, std::string assignment,
              uint32_t lookahead) {
            return engine.start({file, other, std::move(op), std::move(params), std::move(assignment), lookahead});
          })
      .function(
          "step", +[](Engine& engine, int job) { return underlay::json::write(engine.step(job)); })
      .function("deliver", &Engine::deliver)
      .function("cancel", &Engine::cancel)
      .function(
          "bulk", +[](const Engine& engine) { return viewOf(engine.bulk()); })
      .function(
          "reserve", +[](Engine& engine, uint32_t length) { return viewOf(engine.reserve(length)); })
      .function(
          "commit",
          +[](Engine& engine, int job, FileId file, double start) { engine.commit(job, file, offsetOf(start)); })
      .function(
          "lend", +[](Engine& engine, FileId file, double start, double end) {
            return viewOf(engine.lend(file, {offsetOf(start), offsetOf(end)}));
          });
}
