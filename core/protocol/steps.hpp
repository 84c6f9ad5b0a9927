#pragma once

#include "protocol/forms.hpp"

namespace underlay::protocol {

struct Nothing {};

/// Part of a long list.
struct Window {
  uint64_t from;
  uint64_t count;
};

/// "internal" is a bug in Underlay, and says nothing about the file.
using FaultKind = Word<"source", "damaged", "unsupported", "misuse", "internal">;

/// A count, or a value's text. A count beyond 2^53 is a string of digits.
using ComparedValue = variant<int64_t, string>;

/// The two things that disagree. docs/findings.md says what they are for each code.
struct Discrepancy {
  /// Such as "rows", "crc32" or "max". Null if nothing was compared.
  optional<string> measure;
  /// What the metadata or the format says.
  optional<ComparedValue> expected;
  /// What was found.
  optional<ComparedValue> actual;
};

/// `start` and `end` count in `space`. For misuse they count the UTF-8 bytes of the text that was typed, and `space` is
/// "columns" if that was the list of columns.
struct Fault {
  FaultKind kind;
  string code;
  string message;
  optional<string> path;
  string space;
  optional<uint64_t> start;
  optional<uint64_t> end;
  Inline<Discrepancy> discrepancy;
};

/// "listing" is finding a table's files, from a listing or a log.
using Phase = Word<"footer", "index", "data", "listing">;

struct MissingRange {
  Inline<Span> span;
  Phase phase;
  string why;
};

struct FileRange {
  uint32_t file;
  Inline<MissingRange> range;
};

/// What a job expects to read in all, so that the user can be asked first.
struct Cost {
  string what;
  uint64_t bytes;
};

struct Progress {
  string what;
  uint64_t done;
  uint64_t total;
};

/// Some row groups of a job, for the host to run as a job of its own, in this engine or another.
struct Subjob {
  /// Only the core reads it.
  string assignment;
  /// Its share of the job's `Progress.total`.
  uint64_t weight;
};

/// What one step of a job answers. Any step may also leave bytes in `Engine.bulk()`.
struct Step {
  /// "need": supply `ranges`. "wait": deliver the result of the oldest subjob. Then, as after "progress", step again.
  Word<"need", "wait", "progress", "done", "failed"> status;
  /// They were worked around, and spoil the output.
  vector<Fault> faults;
  vector<string> warnings;
  vector<FileRange> ranges;
  /// Set when the ranges are a plan's requests, to be made as they are on this many connections.
  Omittable<uint32_t> connections;
  Omittable<Cost> cost;
  /// The subjobs under way are no longer wanted.
  bool drops_subjobs;
  /// To be started now.
  vector<Subjob> subjobs;
  Omittable<Progress> progress;
  /// When done. That of a subjob is a string.
  Omittable<Raw> result;
  Omittable<Fault> fault;
};

}  // namespace underlay::protocol
