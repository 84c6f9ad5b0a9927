#pragma once

#include "protocol/tree.hpp"

namespace underlay::protocol {

using Severity = Word<"error", "warning", "note">;

struct CheckParams {
  /// Read nothing more.
  bool footer_only = false;
  /// The findings of one code to give: 1,000 by default.
  Omittable<uint64_t> repeats;
  /// A name for the file, which each finding repeats.
  Omittable<string> source;
  /// Also look for what matters to other readers, and for the accident behind any damage.
  bool properties = false;
};

/// `start` and `end` are in the file. docs/findings.md lists the codes.
struct Finding {
  Omittable<string> source;
  Severity severity;
  string code;
  string message;
  string path;
  Inline<Span> span;
  /// The exact place, when it lies in decompressed or decrypted bytes.
  optional<SpaceSpan> inner;
  /// What the format asks for.
  string rule;
  optional<uint32_t> row_group;
  /// The dotted path.
  optional<string> column;
  /// The rows affected, counted in the whole file.
  optional<Span> rows;
  /// How many later findings with this code were left out.
  uint64_t more;
  /// The known bug of the file's writer that explains it.
  optional<string> known_bug;
  Inline<Discrepancy> discrepancy;
};

/// How much of a file was checked. Every member is a count, so that those of several files add up.
struct Coverage {
  /// 1 if the footer could be read.
  uint64_t footers;
  /// The column chunks that the footer lists, and those of which every page was decoded.
  uint64_t chunks;
  uint64_t decoded_chunks;
  /// The pages whose headers were read; those with a CRC-32; and the others that AES-GCM authenticates.
  uint64_t pages;
  uint64_t pages_with_checksum;
  uint64_t authenticated_pages;
  /// The decoded chunks that have each of these.
  uint64_t statistics;
  uint64_t page_indexes;
  uint64_t bloom_filters;
  /// Chunks with a minimum and maximum that cannot be compared, since their type has no sort order.
  uint64_t unordered_statistics;
};

/// Something that matters to other readers, or an accident, at its first place in a column. lib/readers words it.
struct Property {
  string name;
  string path;
  Inline<Span> span;
  optional<SpaceSpan> inner;
  optional<uint32_t> row_group;
  optional<string> column;
  /// How many later columns that have it were left out.
  uint64_t more;
};

/// The counts include the findings that were left out.
struct CheckSummary {
  uint64_t errors;
  uint64_t warnings;
  uint64_t notes;
  /// Why some of the file could not be checked, such as a missing key: the first fault of each code.
  vector<Fault> unread;
  Coverage coverage;
  vector<Property> properties;
};

/// A range of the file that stands for `size` bytes of the original.
struct OriginalPiece {
  Inline<Span> span;
  uint64_t size;
};

using Change = Word<"none", "carriage-returns", "latin1", "latin1-and-carriage-returns">;

/// There are no pieces unless the file met with an accident that can be undone.
struct Original {
  string accident;
  Change change;
  vector<OriginalPiece> pieces;
};

struct RestoreParams {
  Inline<Span> span;
  Change change;
};

struct CheckOperations {
  Operation<Nothing, Original> original;
  /// The original bytes of a piece, or of part of one that is unchanged, as bulk.
  Operation<RestoreParams, Nothing> restore;
  Operation<CheckParams, CheckSummary, Finding> check;
};

}  // namespace underlay::protocol
