#pragma once

#include "analysis/recover/rebuild.hpp"
#include "analysis/recover/sound_groups.hpp"

namespace underlay::recover {

/// The whole of `recover`. It divides the source into parts, and takes from each what its own footer lists or, failing
/// that, what a sibling's schema lets it assign.
class Recovery {
 public:
  struct Request {
    const File* sibling = nullptr;
    std::optional<uint64_t> rowGroupRows;
    /// Of files that were joined, the only one to recover, counted from 1.
    std::optional<uint64_t> part;
    /// Keep rows that decode even if they are suspect.
    bool force = false;
  };

  /// Throws a Fault if this file or request cannot be served.
  Recovery(const File& file, ReaderCache& readers, Request request);

  /// Call it until it returns: it may throw Missing or Pause. Throws a Fault when there is nothing to write.
  void run(Work& work);

  /// Not empty when the user must choose a size of row group, for the reason that `problem` gives.
  std::vector<Candidate> candidates;
  std::string problem;
  /// Otherwise, the result.
  const NewFile& newFile() const { return *out_; }
  std::string tail() const;
  size_t partCount() const { return finder_.parts.size(); }

 private:
  void chooseSchema(Work& work);
  void recoverPart(Work& work, const Part& part);
  /// Whether these bytes are the beginning of another part, as when a transfer was started again.
  bool repeatsAnotherPart(Work& work, Span span);
  void rebuild(Work& work, Span span, bool schemaIsConfirmed);
  bool siblingHasSameSchema() const;
  bool hasOwnKeyValues() const;
  bool retriesWithSibling();
  [[noreturn]] void throwNothingLeft() const;
  void completeReport();

  const File& file_;
  ReaderCache& readers_;
  Request request_;
  Probe probe_;
  PartFinder finder_;
  std::optional<Sibling> sibling_;
  /// The part whose footer gives the new file its schema, if there is one; and the same as a sibling for other parts.
  const Part* schemaPart_ = nullptr;
  std::optional<File> schemaFile_;
  std::optional<Sibling> innerSibling_;
  std::optional<NewFile> out_;

  size_t next_ = 0;
  uint64_t rowsBeforePart_ = 0;
  uint32_t partsWithRows_ = 0;
  std::optional<File> partFile_;
  std::optional<SoundGroups> sound_;
  std::optional<Rebuild> rebuild_;
};

}  // namespace underlay::recover
