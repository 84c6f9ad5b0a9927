#pragma once

#include "analysis/recover/probe.hpp"
#include "format/file.hpp"

namespace underlay::recover {

/// The bytes of one Parquet file within the source. There are several where files were joined end to end.
struct Part {
  Span span;
  /// Where to read its footer from; empty when none was found.
  Span footer = {};
  /// Whether the footer can be read to its end, and whether its length and the magic follow.
  bool footerIsWhole = false;
  bool hasTrailer = false;
  /// Whether it lists all of its file's row groups, though it may be damaged after them.
  bool listsAll = false;
  uint64_t rows = 0;
};

/// Divides the source into parts. Unless its last footer accounts for all of it, that means searching it for footers,
/// which are known by their first bytes, so that one needs no trailer to be found.
class PartFinder {
 public:
  PartFinder(const File& file, Probe& probe) : file_(file), probe_(probe) {}

  /// Call it until it returns: it may throw Missing or Pause.
  void run(Work& work);

  std::vector<Part> parts;

 private:
  struct FoundFooter {
    /// Its span begins at the footer.
    Part part;
    /// Where its file begins, if the magic is where its offsets say.
    std::optional<uint64_t> opening = {};
    bool isFollowedByMagic = false;
    /// Whether only whole files come after it.
    bool leadsToEnd = false;
  };

  void searchNextBlock(Work& work);
  std::optional<FoundFooter> readFooterAt(Work& work, uint64_t offset);
  void divide();
  void endPartAt(uint64_t offset);

  const File& file_;
  Probe& probe_;
  uint64_t searched_ = 0;
  std::vector<FoundFooter> footers_;
};

}  // namespace underlay::recover
