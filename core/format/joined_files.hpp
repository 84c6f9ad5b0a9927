#pragma once

#include "format/file.hpp"

// `cat a.parquet b.parquet` ends in b's footer, whose offsets count from where b begins. A reader that follows them
// finds a's pages, and if the two files have one shape, it returns a's rows with no error. The footer itself shows that
// something is amiss: the data that it describes ends too long before the footer begins.
namespace underlay {

/// How far a footer lies from where its own offsets say that it should.
struct FooterDisplacement {
  /// Reads only the footer, and in an ordinary file only its last few chunks.
  explicit FooterDisplacement(const File& file);

  /// Whether the data would reach the footer if it lay `shift` bytes later than stated.
  bool isExplainedBy(int64_t shift) const;

  /// The end of the last chunk, index or Bloom filter, as stated.
  uint64_t describedEnd = kMagicBytes;
  /// From there to the footer. It is negative when bytes were lost.
  int64_t gap = 0;
  /// The numbers of bytes that the writer may have put there without stating them, as half-open ranges.
  std::vector<Span> allowances;
};

/// The offset of the magic that opens the file which this footer was written for, if that is where the displacement
/// suggests. For an ordinary file it is 0, and nothing is read. Throws Missing.
std::optional<uint64_t> findOpeningMagic(Work& work, const File& file);

/// The fault "joined-files", if another file comes before the one that the footer describes. Throws Missing.
std::optional<Fault> detectJoinedFiles(Work& work, const File& file);

}  // namespace underlay
