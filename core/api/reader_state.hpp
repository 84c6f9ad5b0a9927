#pragma once

#include <map>

#include "structure/tree.hpp"

namespace underlay {

/// A file and all that has been worked out about it. Editing it, or changing its keys, makes a new one.
struct LoadedFile {
  LoadedFile(ByteCache& source, Keys keys, uint64_t tail) : file(source, std::move(keys), tail) {}

  /// An operation's own cache, made on first use.
  template <class T>
  T& cache() [[clang::lifetimebound]] {
    // Its address stands for T, since the WebAssembly build has no RTTI.
    static char key;
    std::shared_ptr<void>& slot = caches[&key];
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

  File file;
  ChunkReaders readers{file};
  Tree tree{readers};
  std::map<const void*, std::shared_ptr<void>> caches;
};

struct ReaderState {
  /// Throws a misuse before `open` has finished.
  LoadedFile& opened() const [[clang::lifetimebound]] {
    if (!current) throwMisuse("not-open", "the file has not been opened");
    return *current;
  }
  /// Also throws the file's own fault, unless it has a schema.
  LoadedFile& readable() const [[clang::lifetimebound]] {
    opened().file.requireReadable();
    return *current;
  }

  ByteCache source;
  /// A job keeps the one that it began with, and is stopped once that is no longer current.
  std::shared_ptr<LoadedFile> current = {};
  Keys keys = {};
};

}  // namespace underlay
