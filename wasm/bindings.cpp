#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "api/reader.hpp"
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

// Offsets cross as doubles, which are exact up to 2^53. No method of Reader throws.
EMSCRIPTEN_BINDINGS(underlay) {
  using underlay::Reader;
  underlay::foldUnicode = foldInJavaScript;
  underlay::readBrotliDictionary = readDictionaryFromHost;
  emscripten::register_type<HeapView>("Uint8Array");
  emscripten::class_<Reader>("Reader")
      .constructor(
          +[](double size, bool remote) { return std::make_unique<Reader>(static_cast<uint64_t>(size), remote); })
      .function("start", &Reader::start)
      .function("step", &Reader::step)
      .function("cancel", &Reader::cancel)
      .function(
          "bulk", +[](const Reader& reader) { return viewOf(reader.bulk()); })
      .function(
          "reserve", +[](Reader& reader, uint32_t length) { return viewOf(reader.reserve(length)); })
      .function(
          "commit", +[](Reader& reader, int job, double start) { reader.commit(job, static_cast<uint64_t>(start)); });
}
