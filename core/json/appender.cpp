// Compiled for speed: it runs for every value.
#include "json/appender.hpp"

namespace underlay {

[[gnu::noinline]] void Appender::operator+=(std::string_view text) {
  char* at = room(text.size());
  at_ = at + text.size();
  copyInPieces(at, asBytes(text), [](Wide<int8_t>) {});
}

[[gnu::noinline]] void Appender::grow(size_t count) {
  const size_t used = size();
  resize(used);
  text_.reserve(used + std::max(count, used));
  open(used, text_.capacity());
}

}  // namespace underlay
