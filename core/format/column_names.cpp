#include "format/column_names.hpp"

#include <array>
#include <numeric>

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

enum class Match : uint8_t { Exact, AnyCase, Folded, Unwrapped };

std::string caseless(std::string_view name) {
  const bool isAscii = std::ranges::all_of(asBytes(name), [](uint8_t byte) { return byte < 0x80; });
  return isAscii ? lowercase(name) : foldUnicode(name);
}

std::string withoutCaseOrSpacing(std::string_view name) {
  std::string folded = caseless(name);
  std::erase_if(folded, [](char letter) { return letter == ' ' || letter == '"'; });
  return folded;
}

bool matches(std::string_view name, const NamePart& part, Match match) {
  if (name == part.name || utf8(asBytes(name)) == part.name) return true;
  if (part.quoted || match == Match::Exact) return false;
  if (match == Match::AnyCase) return caseless(name) == caseless(part.name);
  // `id+1` is arithmetic, not another spelling of `id1`.
  const size_t sign = part.name.find_first_of("+*/%^!(");
  if (sign != std::string::npos && !name.contains(part.name[sign])) return false;
  return !foldedName(name).empty() && foldedName(name) == foldedName(part.name);
}

bool hasPath(const SchemaNode* node, const std::vector<NamePart>& parts, Match match) {
  for (size_t left = parts.size(); left > 0; --left, node = node->parent) {
    while (match == Match::Unwrapped && left < parts.size() && node->isWrapper()) node = node->parent;
    if (node->parent == nullptr || !matches(node->name, parts[left - 1], match)) return false;
  }
  return node->parent == nullptr;
}

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string suggestion(const Schema& schema, std::string_view typed) {
  constexpr size_t kCompared = 100;
  const std::string sought = foldedName(typed).substr(0, kCompared);
  const auto distanceTo = [&](std::string_view name) {
    const std::string folded = foldedName(name).substr(0, kCompared);
    const bool isPart = sought.size() > 2 && folded.contains(sought);
    return isPart ? 1 : editDistance(sought, folded);
  };
  const SchemaNode* nearest = nullptr;
  // A name that must change by more than half is no likelier than any other.
  size_t minDistance = sought.size() / 2 + 1;
  for (const SchemaNode& node : schema.nodes()) {
    if (node.parent == nullptr) continue;
    const size_t distance = std::min(distanceTo(node.dottedName()), distanceTo(node.name) + 1);
    if (distance < minDistance) std::tie(nearest, minDistance) = std::pair(&node, distance);
  }
  if (nearest != nullptr) return format("did you mean {}?", nearest->dottedName());
  constexpr size_t kListed = 5;
  std::string names;
  for (size_t at = 0; at < std::min(schema.fields().size(), kListed); ++at)
    names += (at > 0 ? ", " : "") + schema.fields()[at]->dottedName();
  if (schema.fields().size() > kListed) names += format(" and {} more", grouped(schema.fields().size() - kListed));
  return "the file has " + (names.empty() ? "no columns" : names);
}

std::string_view trimmed(std::string_view typed) {
  constexpr std::string_view kSpaces = " \t\r\n";
  typed.remove_prefix(std::min(typed.find_first_not_of(kSpaces), typed.size()));
  return typed.substr(0, typed.find_last_not_of(kSpaces) + 1);
}

/// Reads one part from `at`, and leaves `at` on the separator after it.
NamePart readPart(std::string_view typed, size_t& at, std::string_view separators) {
  const auto untilSeparator = [&] {
    const size_t from = at;
    at = std::min(typed.find_first_of(separators, from), typed.size());
    return trimmed(typed.substr(from, at - from));
  };
  if (!trimmed(typed.substr(at)).starts_with('"')) return {std::string(untilSeparator())};
  const size_t opening = typed.find('"', at);
  NamePart part{"", true};
  for (at = opening + 1; !typed.substr(at).starts_with('"') || typed.substr(at).starts_with("\"\""); ++at) {
    if (at == typed.size())
      throwMisuse("bad-column", "the quote in the column's name is never closed", Span{opening, at});
    if (typed[at] == '"') ++at;
    part.name += typed[at];
  }
  const size_t afterQuote = ++at;
  if (!untilSeparator().empty())
    throwMisuse("bad-column", "a dot or comma must follow a quoted name", Span{afterQuote, at});
  return part;
}

std::vector<NamePart> readPath(std::string_view typed, size_t& at, std::string_view separators) {
  std::vector<NamePart> parts{readPart(typed, at, separators)};
  while (at < typed.size() && typed[at] == '.') parts.push_back(readPart(typed, ++at, separators));
  return parts;
}

}  // namespace

std::string (*foldUnicode)(std::string_view name) = lowercase;

std::string foldedName(std::string_view name) {
  std::string folded = caseless(name);
  std::erase_if(folded, [](char letter) { return static_cast<uint8_t>(letter) < 0x80 && std::isalnum(letter) == 0; });
  return folded;
}

const SchemaNode& findNode(const Schema& schema, const std::vector<NamePart>& parts, Span typedAt,
                           std::vector<std::string>* warnings) {
  std::string typed;
  for (const NamePart& part : parts) typed += (&part == parts.data() ? "" : ".") + part.name;
  // A name with a dot in it is found without its quotes too, when no nested field has that path.
  const std::vector<NamePart> asOneName{{typed, parts.size() == 1 && parts[0].quoted}};
  for (const Match match : {Match::Exact, Match::AnyCase, Match::Folded, Match::Unwrapped}) {
    for (const auto* path : {&parts, &asOneName}) {
      std::vector<const SchemaNode*> found;
      for (const SchemaNode& node : schema.nodes()) {
        if (hasPath(&node, *path, match)) found.push_back(&node);
      }
      if (found.size() == 1) {
        const std::string name = found[0]->dottedName();
        if (warnings != nullptr && match == Match::Folded &&
            withoutCaseOrSpacing(name) != withoutCaseOrSpacing(typed)) {
          warnings->push_back(format("'{}' is read as the name of the column {}.", typed, shortened(name, 100)));
        }
        return *found[0];
      }
      if (found.size() > 1) {
        throwMisuse("ambiguous-column",
                    format("'{}' could be {} or {}", typed, found[0]->dottedName(), found[1]->dottedName()), typedAt);
      }
    }
  }
  throwMisuse("unknown-column", format("there is no column '{}'; {}", typed, suggestion(schema, typed)), typedAt);
}

const SchemaNode& findNode(const Schema& schema, std::string_view typed, std::vector<std::string>* warnings) {
  size_t at = 0;
  return findNode(schema, readPath(typed, at, "."), {0, typed.size()}, warnings);
}

std::vector<const SchemaNode*> findNodes(const Schema& schema, std::string_view typed,
                                         std::vector<std::string>* warnings) try {
  const auto isStar = [](const SchemaNode* field) { return field->name == "*"; };
  if (trimmed(typed).empty() || (trimmed(typed) == "*" && std::ranges::none_of(schema.fields(), isStar)))
    return {schema.fields().begin(), schema.fields().end()};
  std::vector<const SchemaNode*> nodes;
  for (size_t at = 0; at < typed.size(); ++at) {
    const size_t start = at;
    const std::vector<NamePart> parts = readPath(typed, at, ".,");
    if (parts.size() == 1 && !parts[0].quoted && parts[0].name.empty()) continue;
    const SchemaNode* node = &findNode(schema, parts, {start, at}, warnings);
    if (std::ranges::find(nodes, node) == nodes.end()) nodes.push_back(node);
  }
  return nodes;
} catch (Fault& fault) {
  // A request may have a condition too, and the span alone does not say which text it counts in.
  fault.space = "columns";
  throw;
}

bool isOnePath(std::string_view typed) {
  size_t at = 0;
  readPath(typed, at, ".,");
  return at >= typed.size();
}

std::vector<const SchemaNode*> searchColumns(const Schema& schema, std::string_view typed) {
  const std::string search = foldedName(typed);
  if (search.empty()) return {schema.columns().begin(), schema.columns().end()};
  // By the name as typed, by the whole path, by the last part, and by any piece.
  std::array<std::vector<const SchemaNode*>, 4> ranks;
  for (const SchemaNode* column : schema.columns()) {
    const std::string name = column->dottedName();
    const std::string whole = foldedName(name);
    std::string unwrapped;
    std::string lastPart;
    for (const SchemaNode* node = column; node->parent != nullptr; node = node->parent) {
      if (node->isWrapper()) continue;
      unwrapped.insert(0, foldedName(node->name));
      if (lastPart.empty()) lastPart = unwrapped;
    }
    if (name == trimmed(typed)) {
      ranks[0].push_back(column);
    } else if (whole == search || unwrapped == search) {
      ranks[1].push_back(column);
    } else if (whole.contains(search) || unwrapped.contains(search)) {
      ranks[lastPart == search ? 2 : 3].push_back(column);
    }
  }
  std::vector<const SchemaNode*> found;
  for (const auto& rank : ranks) found.insert(found.end(), rank.begin(), rank.end());
  return found;
}

std::vector<uint32_t> columnsOf(const std::vector<const SchemaNode*>& nodes) {
  std::vector<uint32_t> columns;
  for (const SchemaNode* node : nodes) {
    for (uint32_t i = 0; i < node->columnCount; ++i) columns.push_back(node->firstColumn + i);
  }
  std::ranges::sort(columns);
  columns.erase(std::ranges::unique(columns).begin(), columns.end());
  return columns;
}

}  // namespace underlay
