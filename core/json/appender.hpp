#pragma once

#include <bit>
#include <string>

#include "bytes/wide.hpp"

namespace underlay {

/// Appends to a string through a pointer. std::string makes a call for each append, and in WebAssembly its memcpy
/// leaves the module. The string must not be used while this exists.
class Appender {
 public:
  explicit Appender(std::string& text [[clang::lifetimebound]]) : text_(text) { open(text.size(), text.capacity()); }
  ~Appender() { resize(size()); }
  Appender(const Appender&) = delete;
  Appender& operator=(const Appender&) = delete;

  size_t size() const { return static_cast<size_t>(at_ - text_.data()); }
  void truncate(size_t size) { at_ = text_.data() + size; }

  /// Where up to `count` bytes may be written. They become part of the text when `commit` is given their end.
  char* room(size_t count) {
    if (count > static_cast<size_t>(end_ - at_)) [[unlikely]]
      grow(count);
    return at_;
  }
  void commit(char* end) { at_ = end; }

  void operator+=(char letter) {
    char* at = room(1);
    *at = letter;
    at_ = at + 1;
  }
  void operator+=(std::string_view text);
  /// Quicker, for text that ends with kWideStep bytes of padding, which are left out.
  void appendPadded(std::string_view padded) {
    char* at = room(padded.size());
    copyWide(reinterpret_cast<uint8_t*>(at), asBytes(padded).data(), padded.size() - kWideStep);
    at_ = at + padded.size() - kWideStep;
  }

 private:
  void resize(size_t size) {
    text_.resize_and_overwrite(size, [size](char*, size_t) { return size; });
  }
  void open(size_t used, size_t size) {
    resize(size);
    at_ = text_.data() + used;
    end_ = text_.data() + size;
  }
  void grow(size_t count);

  std::string& text_;
  char* at_ = nullptr;
  char* end_ = nullptr;
};

/// Copies without a call and without touching a byte past either end, and shows `onPiece` every byte at least once, in
/// pieces of 16 that are filled up with repeats.
template <class OnPiece>
[[gnu::always_inline]] inline void copyInPieces(char* to, Bytes from, OnPiece&& onPiece) {
  const size_t size = from.size();
  const auto move = [&]<class T>(T /*type*/, size_t at) {
    const T piece = load<T>(from.data() + at);
    store(to + at, piece);
    return piece;
  };
  if (size > kWideStep) {
#pragma clang loop unroll(disable)
    for (size_t at = 0; at < size - kWideStep; at += kWideStep) onPiece(move(Wide<int8_t>{}, at));
    onPiece(move(Wide<int8_t>{}, size - kWideStep));
  } else if (size >= 8) {
    onPiece(std::bit_cast<Wide<int8_t>>(Wide<uint64_t>{move(uint64_t{}, 0), move(uint64_t{}, size - 8)}));
  } else if (size >= 4) {
    const uint64_t both = uint64_t{move(uint32_t{}, 0)} << 32 | move(uint32_t{}, size - 4);
    onPiece(std::bit_cast<Wide<int8_t>>(Wide<uint64_t>{} + both));
  } else if (size > 0) {
    const uint32_t all = move(uint8_t{}, 0) * 0x1010000U | move(uint8_t{}, size / 2) << 8 | move(uint8_t{}, size - 1);
    onPiece(std::bit_cast<Wide<int8_t>>(Wide<uint32_t>{} + all));
  }
}

}  // namespace underlay
