#pragma once

#include "analysis/diff/causes.hpp"

namespace underlay {

/// A property of both files, or of a column of theirs. A side that lacks it has no value.
struct Pairing {
  std::string code;
  std::string label;
  std::optional<std::string> column;
  std::optional<std::string> a;
  std::optional<std::string> b;

  std::string message() const;
};

struct PartChange {
  SizePart part = SizePart::DataPages;
  uint64_t a = 0;
  uint64_t b = 0;
};

/// How the bytes of a column, or of one part of the file itself, differ.
struct SizeChange {
  std::optional<std::string> column;
  /// The column's index in A.
  std::optional<uint32_t> index;
  uint64_t a = 0;
  uint64_t b = 0;
  /// Those that differ, largest difference first.
  std::vector<PartChange> parts;
  FoundCause cause;
  std::optional<uint32_t> indexInB = {};

  /// Replaces the explanation of a column's change, if these causes in its pages give one.
  void explainBy(Causes inPages, const ColumnProfile& inA, const ColumnProfile& inB);
  std::string message() const;
};

struct Differences {
  /// The files' properties and key-value entries, whether they differ or not.
  std::vector<Pairing> file;
  /// Only what differs: columns added, removed, moved or retyped; and how the others are stored.
  std::vector<Pairing> schema;
  std::vector<Pairing> storage;
  /// Largest difference first. The differences add up to that between the files' sizes.
  std::vector<SizeChange> sizes;
};

/// Columns are matched by their dotted names, whatever the parts of a list or a map are called.
Differences compare(const Profile& a, const Profile& b);

/// "+3.1 MB", "-12 B"
std::string sizeDifference(uint64_t a, uint64_t b);

}  // namespace underlay
