#pragma once

#include "format/file.hpp"

// What happened to a file between its writer and here. lib/readers/accidents.ts says how each comes about.
namespace underlay::accident {

/// How the bytes of a piece were changed.
enum class Change : uint8_t { None, AddedCarriageReturns, Latin1AsUtf8, Both };

/// A range of the damaged file that stands for `size` bytes of the original.
struct Piece {
  Span span;
  uint64_t size;
};

struct Accident {
  const char* name = "";
  /// Bytes that show it.
  Span span = {};
  bool canBeUndone = false;
  Change change = Change::None;
};

/// An error that the check found, with its place in the file.
struct Symptom {
  Code code;
  Span span;
};

class Finder {
 public:
  /// With `footerOnly` it reads at most a few bytes at the file's start and before the footer.
  Finder(const File& file, bool footerOnly) : file_(file), footerOnly_(footerOnly) {}

  /// Call each until it returns: they may throw Missing or Pause.
  const std::optional<Accident>& find(Work& work, const std::vector<Symptom>& symptoms) [[clang::lifetimebound]];
  /// After `find`, for an accident that can be undone: in order, these make the original.
  const std::vector<Piece>& pieces(Work& work) [[clang::lifetimebound]];

 private:
  CachedBytes read(Work& work, Span span) const;
  std::optional<Accident> byContent(Work& work, bool isDamaged) const;
  std::optional<Accident> inWrapping(Work& work) const;
  std::optional<Accident> afterMagic(Work& work) const;
  std::optional<Accident> inText(Work& work) const;
  std::optional<Accident> beforeFooter(Work& work) const;
  std::optional<Accident> around(Work& work, const Symptom& symptom) const;
  void searchForInsertedCopy(Work& work);
  void addNextChunk(Work& work);
  void addNextText(Work& work);

  const File& file_;
  bool footerOnly_;
  /// The bytes between the data's stated end and the footer that nothing explains; negative if some were lost.
  int64_t surplus_ = 0;
  std::optional<Accident> found_;
  bool hasSeenContent_ = false;
  size_t nextSymptom_ = 0;
  /// How far the search for a copy has got, how many bytes before there matched, and the copies so far.
  uint64_t searched_ = 0;
  uint64_t matched_ = 0;
  std::vector<Span> copies_;
  std::vector<Piece> pieces_;
  uint64_t restored_ = 0;
};

/// Appends the original of a piece's bytes.
void undo(Change change, Bytes bytes, std::string& out);

}  // namespace underlay::accident
