#include "analysis/diff/compare.hpp"

#include <map>

#include "analysis/diff/causes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kAbsent = SIZE_MAX;

uint64_t distance(uint64_t a, uint64_t b) { return std::max(a, b) - std::min(a, b); }

template <class Change>
void sortLargestFirst(std::vector<Change>& changes) {
  std::multimap<uint64_t, size_t> order;
  for (size_t at = 0; at < changes.size(); ++at) order.emplace(~distance(changes[at].a, changes[at].b), at);
  std::vector<Change> sorted;
  sorted.reserve(changes.size());
  for (const auto& entry : order) sorted.push_back(std::move(changes[entry.second]));
  changes = std::move(sorted);
}

struct Match {
  size_t a = kAbsent;
  size_t b = kAbsent;
};

/// In A's order, then what only B has. A name that repeats is matched occurrence by occurrence.
template <class Item>
std::vector<Match> matchByName(const std::vector<Item>& a, const std::vector<Item>& b, std::string Item::* name) {
  std::multimap<std::string_view, size_t> unmatched;
  std::vector<Match> matches;
  for (size_t at = 0; at < a.size(); ++at) {
    unmatched.emplace(a[at].*name, at);
    matches.push_back({at});
  }
  for (size_t at = 0; at < b.size(); ++at) {
    const auto found = unmatched.lower_bound(b[at].*name);
    if (found == unmatched.end() || found->first != b[at].*name) {
      matches.push_back({kAbsent, at});
    } else {
      matches[found->second].b = at;
      unmatched.erase(found);
    }
  }
  return matches;
}

void pairTraits(const std::vector<Trait>& a, const std::vector<Trait>& b, std::vector<Pairing>& out) {
  for (const Match match : matchByName(a, b, &Trait::label)) {
    const Trait& either = match.a != kAbsent ? a[match.a] : b[match.b];
    Pairing& pairing = out.emplace_back(either.code, either.label);
    if (match.a != kAbsent) pairing.a = a[match.a].value;
    if (match.b != kAbsent) pairing.b = b[match.b].value;
  }
}

bool isOfPages(SizePart part) { return part <= SizePart::LevelsAndValues; }

/// Whether levels have a stored size depends on the codec and the page version, so bodies are compared whole.
std::vector<PartChange> pairParts(const PartBytes& a, const PartBytes& b, bool bothSplit) {
  std::vector<PartChange> parts(kSizeParts);
  for (size_t index = 0; index < kSizeParts; ++index) {
    auto part = static_cast<SizePart>(index);
    if (isOfPages(part) && part != SizePart::Dictionary && !(bothSplit && part == SizePart::PageHeaders)) {
      part = bothSplit ? SizePart::LevelsAndValues : SizePart::DataPages;
    }
    PartChange& change = parts[static_cast<size_t>(part)];
    change = {part, change.a + a[index], change.b + b[index]};
  }
  std::erase_if(parts, [](const PartChange& change) { return change.a == change.b; });
  sortLargestFirst(parts);
  return parts;
}

/// The reasons for the parts that make at least a tenth of the largest one's difference.
std::string causeOf(const ColumnProfile& a, const ColumnProfile& b, const std::vector<PartChange>& changed) {
  std::vector<PartChange> parts{{}};
  for (const PartChange& change : changed) {
    if (isOfPages(change.part)) {
      parts[0].a += change.a;
      parts[0].b += change.b;
    } else {
      parts.push_back(change);
    }
  }
  sortLargestFirst(parts);
  std::string cause;
  for (const PartChange& change : parts) {
    if (distance(change.a, change.b) * 10 < distance(parts[0].a, parts[0].b)) break;
    addClause(cause, isOfPages(change.part) ? causeInPages(a, b) : causeInPart(change.part, a, b));
  }
  return cause;
}

void compareColumn(const Profile& inA, const Profile& inB, Match match, Differences& out) {
  static const ColumnProfile kNone;
  const ColumnProfile& a = match.a != kAbsent ? inA.columns[match.a] : kNone;
  const ColumnProfile& b = match.b != kAbsent ? inB.columns[match.b] : kNone;
  SizeChange change;
  change.column = match.a != kAbsent ? a.name : b.name;
  change.parts = pairParts(a.parts, b.parts, inA.split && inB.split);
  for (size_t part = 0; part < kSizeParts; ++part) {
    change.a += a.parts[part];
    change.b += b.parts[part];
  }
  if (match.a != kAbsent) change.index = match.a;
  if (match.a == kAbsent) {
    out.schema.push_back({"column-added", "added", change.column, {}, b.type});
    change.cause = "only B has this column";
  } else if (match.b == kAbsent) {
    out.schema.push_back({"column-removed", "removed", change.column, a.type, {}});
    change.cause = "only A has this column";
  } else {
    if (a.type != b.type) out.schema.push_back({"column-type", "type", change.column, a.type, b.type});
    for (size_t at = 0; at < std::min(a.traits.size(), b.traits.size()); ++at) {
      const Trait& trait = a.traits[at];
      if (trait.value == b.traits[at].value) continue;
      out.storage.push_back({trait.code, trait.label, change.column, trait.value, b.traits[at].value});
    }
    change.cause = causeOf(a, b, change.parts);
  }
  if (!change.parts.empty()) out.sizes.push_back(std::move(change));
}

/// Names the first shared column whose position differs. Columns that were only added or removed move nothing.
void compareOrder(const Profile& a, const std::vector<Match>& matches, Differences& out) {
  const Match* previous = nullptr;
  for (const Match& match : matches) {
    if (match.a == kAbsent || match.b == kAbsent) continue;
    if (previous != nullptr && match.b < previous->b) {
      const std::string& other = a.columns[previous->a].name;
      out.schema.push_back({"column-order", "order", a.columns[match.a].name, "after " + other, "before " + other});
      return;
    }
    previous = &match;
  }
}

}  // namespace

std::string sizeDifference(uint64_t a, uint64_t b) {
  return (b < a ? "-" : b > a ? "+" : "") + byteSize(distance(a, b));
}

std::string Pairing::message() const {
  const std::string subject = column               ? format("{}, {}", *column, label)
                              : code == "metadata" ? "metadata " + label
                                                   : label;
  if (a && b) return format("{}: {} in A, {} in B", subject, *a, *b);
  return format("{}: only in {} ({})", column.value_or(subject), a ? "A" : "B", a ? *a : b.value_or(""));
}

std::string SizeChange::message() const {
  return format("{}: {}{}{}", column.value_or(std::string(labelOf(parts.front().part))), sizeDifference(a, b),
                cause.empty() ? "" : ", ", cause);
}

Differences compare(const Profile& a, const Profile& b) {
  Differences out;
  pairTraits(a.traits, b.traits, out.file);
  pairTraits(a.metadata, b.metadata, out.file);
  const std::vector<Match> matches = matchByName(a.columns, b.columns, &ColumnProfile::name);
  for (const Match match : matches) compareColumn(a, b, match, out);
  compareOrder(a, matches, out);
  for (const PartChange& part : pairParts(a.parts, b.parts, false)) {
    out.sizes.push_back({{}, {}, part.a, part.b, {part}, causeInFile(part.part, a, b)});
  }
  sortLargestFirst(out.sizes);
  return out;
}

}  // namespace underlay
