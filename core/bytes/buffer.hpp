#pragma once

#include <memory>

#include "bytes/span.hpp"

namespace underlay {

/// Reusable storage that is never cleared, so a size that a file only claims costs no memory until it is written.
class Buffer {
 public:
  /// Writable bytes past the size asked for, so that decoders can copy in wide steps.
  static constexpr size_t kSlack = 64;

  /// Room for `count` items. What was stored before is lost. The caller has checked `count` against a limit.
  template <class T = uint8_t>
  T* reserve(size_t count) [[clang::lifetimebound]] {
    if (count * sizeof(T) + kSlack > capacity_) {
      storage_.reset();
      capacity_ = 0;
      storage_ = std::make_unique_for_overwrite<uint8_t[]>(count * sizeof(T) + kSlack);
      capacity_ = count * sizeof(T) + kSlack;
    }
    return data<T>();
  }
  template <class T = uint8_t>
  T* data() const [[clang::lifetimebound]] {
    return reinterpret_cast<T*>(storage_.get());
  }
  size_t capacity() const { return capacity_; }

 private:
  std::unique_ptr<uint8_t[]> storage_;
  size_t capacity_ = 0;
};

}  // namespace underlay
