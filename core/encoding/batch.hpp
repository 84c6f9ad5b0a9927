#pragma once

#include "bytes/buffer.hpp"
#include "bytes/span.hpp"

namespace underlay {

/// A byte array somewhere in a page, a dictionary or a batch's own storage.
struct ByteView {
  const uint8_t* data;
  uint32_t size;

  Bytes bytes() const { return {data, size}; }
};

/// The non-null values of one page, in their PLAIN form; a boolean is a byte, 0 or 1.
/// It may point into the page's bytes and into the dictionary, which must outlive it. Reuse one to reuse its buffers.
struct Batch {
  uint32_t count = 0;
  /// Bytes a value, where `arrays` is null. `fixed` need not be aligned.
  uint32_t width = 0;
  const uint8_t* fixed = nullptr;
  /// Set for BYTE_ARRAY.
  const ByteView* arrays = nullptr;
  /// Set when the page is dictionary-encoded: each value's entry.
  const uint32_t* indices = nullptr;

  Buffer valueStorage;
  Buffer viewStorage;
  Buffer indexStorage;

  Bytes operator[](size_t index) const [[clang::lifetimebound]] {
    return arrays != nullptr ? arrays[index].bytes() : Bytes{fixed + index * width, width};
  }
};

}  // namespace underlay
