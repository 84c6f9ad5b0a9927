#pragma once

#include <map>

#include "structure/tree.hpp"

namespace underlay {

/// A file and all that has been worked out about it. Editing it, or changing its keys, makes a new one.
struct LoadedFile {
  LoadedFile(File parsed, ReaderCache& readerCache) : file(std::move(parsed)), readers(file, readerCache) {}

  /// An operation's own cache, made on first use.
  template <class T>
  T& cache() [[clang::lifetimebound]] {
    // Its address stands for T, since the WebAssembly build has no RTTI.
    static char key;
    std::shared_ptr<void>& slot = caches[&key];
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

  const File file;
  ChunkReaders readers;
  Tree tree{readers};
  std::map<const void*, std::shared_ptr<void>> caches;
};

struct FileState;

/// What all of an engine's files and jobs share.
struct EngineState {
  /// Throws a misuse if there is no such file.
  const std::shared_ptr<FileState>& file(FileId id) const [[clang::lifetimebound]] {
    const auto found = files.find(id);
    if (found == files.end()) throwMisuse("not-open", "the file has been closed, or was never opened");
    return found->second;
  }

  Budgets budgets;
  ByteCache bytes{budgets};
  ReaderCache readers = {};
  std::map<FileId, std::shared_ptr<FileState>> files = {};
};

/// One of an engine's files.
struct FileState {
  EngineState& engine;
  Source source;
  /// Null until it has been opened.
  std::shared_ptr<LoadedFile> current = {};
};

/// A job's hold on a file. It keeps alive what the job points into, so declare it before anything that does.
class FileUse {
 public:
  FileUse(const EngineState& engine, FileId id) : state_(engine.file(id)), loaded_(state_->current) {}

  /// Throws a misuse if the file has since been removed or opened again. Call it at the start of every step.
  void require() const {
    state_->engine.file(state_->source.id);
    if (loaded_ && loaded_ != state_->current)
      throwMisuse("reopened", "the file was opened again while this was being read");
  }
  EngineState& engine() const { return state_->engine; }
  const Source& source() const [[clang::lifetimebound]] { return state_->source; }
  /// Throws a misuse before `open` has finished.
  LoadedFile& opened() const [[clang::lifetimebound]] {
    if (!loaded_) throwMisuse("not-open", "the file has not been opened");
    return *loaded_;
  }
  /// Also throws the file's own fault, unless it has a schema.
  LoadedFile& readable() const [[clang::lifetimebound]] {
    opened().file.requireReadable();
    return *loaded_;
  }

  /// For `open`. Other jobs on the file fail at their next step.
  void unload() { state_->current = loaded_ = nullptr; }
  const File& load(File file) [[clang::lifetimebound]] {
    state_->current = loaded_ = std::make_shared<LoadedFile>(std::move(file), engine().readers);
    return loaded_->file;
  }

 private:
  std::shared_ptr<FileState> state_;
  std::shared_ptr<LoadedFile> loaded_;
};

}  // namespace underlay
