#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

struct RecoverParams {
  /// The rows in each row group, where the pages leave that open.
  Omittable<uint64_t> row_group_rows;
  /// Of files joined end to end, only this one, counted from 1.
  Omittable<uint64_t> part;
  /// Also keep rows that decode but are suspect. They may be wrong.
  bool force = false;
};

/// A range of the source that the new file does without. Its row group and rows are known if a footer lists them.
struct Dropped {
  Inline<Span> span;
  string reason;
  optional<uint32_t> row_group;
  optional<Span> rows;
  /// No damage was proved, and `force` would keep rows of it.
  bool suspect;
};

struct RecoveryReport {
  uint64_t rows_recovered;
  uint64_t row_groups_recovered;
  /// The sum of `dropped`.
  uint64_t bytes_dropped;
  /// Of the new file.
  uint64_t size;
  vector<Dropped> dropped;
  /// Sentences about the rows that were kept: what was checked, and what could not be.
  vector<string> verified;
  vector<string> unverified;
  /// Of the pages that were kept. gzip's checksum counts too.
  uint64_t pages;
  uint64_t pages_with_checksum;
  /// More than 1 where files were joined end to end, or other bytes follow the footer.
  uint64_t parts;
  vector<string> notes;
};

/// A span of the source, or of the new bytes, which come as bulk.
struct Piece {
  Inline<Span> span;
  Word<"source", "new"> from;
};

struct Recipe {
  Inline<RecoveryReport> report;
  /// In order, they are the new file.
  vector<Piece> pieces;
};

struct Candidate {
  uint64_t row_group_rows;
  uint64_t row_groups;
  uint64_t rows;
  /// The sibling's first row group has as many rows.
  bool as_in_sibling;
};

/// The user must give `row_group_rows`, or give another.
struct RecoveryChoice {
  string problem;
  vector<Candidate> candidates;
};

struct RecoverOperations {
  /// The job's other file, if it has one, is the sibling. It fails with "needs-sibling", "sibling-does-not-fit" or
  /// "nothing-to-recover", among others; and with "sibling-differs" or "only-suspect-rows" where `force` would write.
  Operation<RecoverParams, variant<Recipe, RecoveryChoice>> recover;
};

}  // namespace underlay::protocol
