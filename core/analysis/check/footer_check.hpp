#pragma once

#include "analysis/check/findings.hpp"
#include "bytes/span_set.hpp"
#include "format/file.hpp"

namespace underlay::check {

/// All that can be checked from the footer alone, a schema element or a chunk at a time.
class FooterCheck {
 public:
  /// When `alone`, no page will be read: it reads nothing itself, and tests statistics as far as it can without values.
  FooterCheck(const File& file, Findings& findings, bool alone) : file_(file), findings_(findings), alone_(alone) {}

  /// False when there is no more to do.
  bool step(Work& work);
  uint32_t rowGroup() const { return next_.rowGroup; }

 private:
  void checkFile(Work& work);
  void checkMagic(Work& work);
  void checkRowGroup();
  void checkChunk(const Chunk& chunk);
  void checkDescription(const Chunk& chunk);
  void checkPlace(const Chunk& chunk, Span span, std::string_view noun, std::string_view field);
  Cursor cursorAt(Span span) const [[clang::lifetimebound]];

  const File& file_;
  Findings& findings_;
  bool alone_;
  bool begun_ = false;
  size_t nextNode_ = 0;
  ChunkId next_;
  bool toldOfExternal_ = false;
  /// Neighbours join, so this stays small.
  SpanSet assigned_;
};

}  // namespace underlay::check
