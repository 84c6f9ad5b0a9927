#pragma once

#include "job/work.hpp"

namespace underlay {

inline constexpr uint64_t kMagicBytes = 4;
inline constexpr uint64_t kTrailerBytes = 8;
inline constexpr std::string_view kMagic = "PAR1";
inline constexpr std::string_view kEncryptedMagic = "PARE";

inline bool isMagic(Bytes bytes) { return asText(bytes) == kMagic || asText(bytes) == kEncryptedMagic; }

/// The last eight bytes of a file: the footer's length, then the magic.
struct Trailer {
  CachedBytes bytes;
  bool hasMagic = false;
  bool footerIsEncrypted = false;
  /// Empty unless the length fits.
  Span footer;
  /// Read only when something is wrong with the trailer.
  bool beginsWithMagic = true;
  std::optional<Fault> fault;
};

/// Asks for the last `tail` bytes, and for no byte of the footer beyond them.
Trailer readTrailer(Work& work, const Source& source, uint64_t tail);

}  // namespace underlay
