#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "bytes/code_table.hpp"
#include "format/chunk.hpp"
#include "format/writer.hpp"

namespace underlay::check {

/// The part of the table that a finding affects.
struct Subject {
  std::optional<uint32_t> rowGroup;
  std::optional<uint32_t> column;
  /// Counted in the whole file.
  std::optional<Span> rows;

  static Subject of(const Chunk& chunk);
};

struct Finding {
  const Rule* rule = nullptr;
  /// Without a span, it means the node at its path.
  Fault fault;
  Subject subject;
  /// How many later findings with this code were left out.
  uint64_t more = 0;
  /// The known bug of the file's writer that explains it, or null.
  const KnownBug* cause = nullptr;
};

/// Something that matters to other readers; see properties.hpp.
struct Property {
  std::string name;
  /// Only its path, span and space are set.
  Fault place;
  Subject subject;
  /// The dotted path, of a property of the schema.
  std::string field;
};

/// Collects what the checks find. A step that lacks some bytes is run again, so a check reports only once all the
/// bytes of its step are cached.
class Findings {
 public:
  /// Of each code, `repeats` findings are kept and the rest are counted.
  explicit Findings(uint64_t repeats) : repeats_(repeats) {}

  void report(Code code, Problem problem, std::string path, std::optional<Span> span = {});
  /// If `cause` is not null, the message goes on to name it and the readers that it affects. It never alters the
  /// severity, which follows from the code alone.
  void report(const KnownBug* cause, Code code, Problem problem, std::string path);
  /// Damage is a finding; what needs a key or a codec goes to `unread`.
  void report(Fault fault, const KnownBug* cause = nullptr);
  /// Keeps the first place of each property in each column or field, if `wantsProperties`.
  void note(std::string_view name, std::string path, std::optional<Span> span = {}, std::string space = {},
            std::string field = {});
  void note(Property property);
  bool hasNoted(std::string_view name) const;
  /// One that a subjob kept, with those that it left out.
  void add(Finding finding);
  /// Releases the last kept finding of each code, which waited to learn how many follow it.
  void finish();

  uint64_t count(Severity severity) const { return counts_[static_cast<size_t>(severity)]; }

  /// Given to whatever is reported next.
  Subject subject;
  std::deque<Finding> ready;
  /// The first fault of each code that left something unchecked.
  std::vector<Fault> unread;
  bool wantsProperties = false;
  std::vector<Property> properties;
  /// For `recover`, which clears them as it goes.
  std::optional<Fault> firstLoss;
  bool statisticsSpoiled = false;

 private:
  struct Repeats {
    uint64_t seen = 0;
    Finding last;
  };

  uint64_t repeats_;
  std::map<const Rule*, Repeats> byRule_;
  std::set<std::string> noted_;
  std::array<uint64_t, 3> counts_{};
};

}  // namespace underlay::check
