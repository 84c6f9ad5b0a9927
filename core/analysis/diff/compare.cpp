#include "analysis/diff/compare.hpp"

#include "codec/checksum.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint32_t kAbsent = UINT32_MAX;

using Names = std::vector<std::string>;

uint64_t distance(uint64_t a, uint64_t b) { return std::max(a, b) - std::min(a, b); }

/// An item's place in a list, and what to sort it by.
struct Ranked {
  uint64_t key = 0;
  std::string_view name;
  uint32_t at = 0;
};

void sortRanked(std::vector<Ranked>& items) {
  std::sort(items.begin(), items.end(), [](const Ranked& a, const Ranked& b) {
    if (a.key != b.key) return a.key < b.key;
    return a.name != b.name ? a.name < b.name : a.at < b.at;
  });
}

template <class Change>
void sortLargestFirst(std::vector<Change>& changes) {
  if (changes.size() < 2) return;
  std::vector<Ranked> order(changes.size());
  for (uint32_t at = 0; at < changes.size(); ++at) order[at] = {~distance(changes[at].a, changes[at].b), {}, at};
  sortRanked(order);
  std::vector<Change> sorted;
  sorted.reserve(changes.size());
  for (const Ranked& item : order) sorted.push_back(std::move(changes[item.at]));
  changes = std::move(sorted);
}

struct Match {
  uint32_t a = kAbsent;
  uint32_t b = kAbsent;
};

/// In A's order, then what only B has. A name that repeats is matched occurrence by occurrence.
std::vector<Match> matchByName(const Names& a, const Names& b) {
  const auto alike = static_cast<uint32_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  std::vector<Match> matches(a.size() + b.size());
  for (uint32_t at = 0; at < a.size(); ++at) matches[at] = {at, at < alike ? at : kAbsent};
  // Sorting the rest brings each name's occurrences together, A's before B's. Hashes are quicker to compare than names.
  std::vector<Ranked> rest;
  for (uint32_t at = alike; at < matches.size(); ++at) {
    if (at >= a.size() && at - a.size() < alike) continue;
    const std::string& name = at < a.size() ? a[at] : b[at - a.size()];
    rest.push_back({xxHash64(asBytes(name)), name, at});
  }
  sortRanked(rest);
  for (size_t index = 0, unmatched = 0; index < rest.size(); ++index) {
    if (rest[unmatched].name != rest[index].name) unmatched = index;
    const uint32_t at = rest[index].at;
    if (at < a.size()) continue;
    const uint32_t place = rest[unmatched].at < a.size() ? rest[unmatched++].at : at;
    matches[place].b = at - static_cast<uint32_t>(a.size());
  }
  std::erase_if(matches, [](Match match) { return match.a == kAbsent && match.b == kAbsent; });
  return matches;
}

Names labelsOf(const std::vector<Trait>& traits) {
  Names labels;
  for (const Trait& trait : traits) labels.push_back(trait.label);
  return labels;
}

/// A column's name without those that the format leaves to the writer: a list's or a map's repeated group, and a list's
/// element.
std::string comparableName(const SchemaNode& column) {
  if (column.maxRepetition == 0) return column.dottedName();
  std::string name;
  for (const SchemaNode* node = &column; node->parent != nullptr; node = node->parent) {
    if (!node->isWrapper()) name += node->name;
    name += '\0';
  }
  return name;
}

Names columnNamesOf(const Profile& profile) {
  Names names;
  names.reserve(profile.file->schema().columns().size());
  for (const SchemaNode* column : profile.file->schema().columns()) names.push_back(comparableName(*column));
  return names;
}

void pairTraits(const std::vector<Trait>& a, const std::vector<Trait>& b, std::vector<Pairing>& out) {
  for (const Match match : matchByName(labelsOf(a), labelsOf(b))) {
    const Trait& either = match.a != kAbsent ? a[match.a] : b[match.b];
    Pairing& pairing = out.emplace_back(either.code, either.label);
    if (match.a != kAbsent) pairing.a = a[match.a].value;
    if (match.b != kAbsent) pairing.b = b[match.b].value;
  }
}

bool isOfPages(SizePart part) { return part <= SizePart::LevelsAndValues; }

/// Whether levels have a stored size depends on the codec and the page version, so bodies are compared whole.
std::vector<PartChange> pairParts(const PartBytes& a, const PartBytes& b, bool bothSplit) {
  if (a == b) return {};
  std::array<PartChange, kSizeParts> all;
  for (size_t index = 0; index < kSizeParts; ++index) {
    auto part = static_cast<SizePart>(index);
    if (isOfPages(part) && part != SizePart::Dictionary && !(bothSplit && part == SizePart::PageHeaders)) {
      part = bothSplit ? SizePart::LevelsAndValues : SizePart::DataPages;
    }
    PartChange& change = all[static_cast<size_t>(part)];
    change = {part, change.a + a[index], change.b + b[index]};
  }
  std::vector<PartChange> parts;
  for (const PartChange& change : all) {
    if (change.a != change.b) parts.push_back(change);
  }
  sortLargestFirst(parts);
  return parts;
}

void compareStorage(const std::string& name, const ColumnProfile& a, const ColumnProfile& b, Differences& out) {
  for (const StorageTrait& trait : kStorageTraits) {
    if (a.*trait.member == b.*trait.member && a.chunks == b.chunks) continue;
    std::string inA = trait.valueIn(a, "chunk");
    std::string inB = trait.valueIn(b, "chunk");
    if (inA != inB) out.storage.push_back({trait.code, trait.label, name, std::move(inA), std::move(inB)});
  }
}

void compareColumn(const Profile& inA, const Profile& inB, Match match, Differences& out) {
  const ColumnProfile a = match.a != kAbsent ? inA.column(match.a) : ColumnProfile{};
  const ColumnProfile b = match.b != kAbsent ? inB.column(match.b) : ColumnProfile{};
  const std::string name = (match.a != kAbsent ? a : b).node->dottedName();
  if (match.a == kAbsent) {
    out.schema.push_back({"column-added", "added", name, {}, b.type()});
  } else if (match.b == kAbsent) {
    out.schema.push_back({"column-removed", "removed", name, a.type(), {}});
  } else {
    if (!a.hasTypeOf(b)) out.schema.push_back({"column-type", "type", name, a.type(), b.type()});
    compareStorage(name, a, b, out);
  }
  std::vector<PartChange> parts = pairParts(a.parts, b.parts, inA.split && inB.split);
  if (parts.empty()) return;
  SizeChange& change = out.sizes.emplace_back(name);
  if (match.a != kAbsent) change.index = match.a;
  if (match.b != kAbsent) change.indexInB = match.b;
  for (size_t part = 0; part < kSizeParts; ++part) {
    change.a += a.parts[part];
    change.b += b.parts[part];
  }
  if (match.a == kAbsent || match.b == kAbsent) {
    change.cause = {onlyIn(match.b == kAbsent, "this column"), 100};
  } else {
    change.explainBy(causesInPages(a, b), a, b);
  }
  change.parts = std::move(parts);
}

/// Names the first shared column whose position differs. Columns that were only added or removed move nothing.
void compareOrder(const Schema& a, const std::vector<Match>& matches, Differences& out) {
  const Match* previous = nullptr;
  for (const Match& match : matches) {
    if (match.a == kAbsent || match.b == kAbsent) continue;
    if (previous != nullptr && match.b < previous->b) {
      const std::string other = a.column(previous->a).dottedName();
      out.schema.push_back(
          {"column-order", "order", a.column(match.a).dottedName(), "after " + other, "before " + other});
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

void SizeChange::explainBy(Causes inPages, const ColumnProfile& inA, const ColumnProfile& inB) {
  for (Cause& each : causesAroundPages(inA, inB)) inPages.push_back(std::move(each));
  FoundCause explanation = explainDifference(inPages, static_cast<double>(b) - static_cast<double>(a));
  if (!explanation.text.empty()) cause = std::move(explanation);
}

std::string SizeChange::message() const {
  return format("{}: {}, {}", column.value_or(std::string(labelOf(parts.front().part))), sizeDifference(a, b),
                cause.text.empty() ? "unexplained" : format("{} (explains {}%)", cause.text, cause.percent));
}

Differences compare(const Profile& a, const Profile& b) {
  Differences out;
  pairTraits(a.traits, b.traits, out.file);
  pairTraits(a.metadata, b.metadata, out.file);
  const std::vector<Match> matches = matchByName(columnNamesOf(a), columnNamesOf(b));
  for (const Match match : matches) compareColumn(a, b, match, out);
  compareOrder(a.file->schema(), matches, out);
  for (const PartChange& part : pairParts(a.parts, b.parts, false)) {
    const double difference = static_cast<double>(part.b) - static_cast<double>(part.a);
    out.sizes.push_back({{}, {}, part.a, part.b, {part}, explainDifference(causesInFile(part.part, a, b), difference)});
  }
  sortLargestFirst(out.sizes);
  return out;
}

}  // namespace underlay
