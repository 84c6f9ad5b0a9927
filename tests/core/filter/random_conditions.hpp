#pragma once

#include <cmath>
#include <cstring>
#include <functional>

#include "format/schema.hpp"
#include "support/random.hpp"

// Random conditions on a small table, each with its meaning in SQL's three-valued logic, worked out without
// core/filter.
namespace underlay::testing {

/// Only one of its members is used in a column.
struct SqlValue {
  double number = 0;
  std::string text = {};

  auto operator<=>(const SqlValue&) const = default;
};
using SqlCell = std::optional<SqlValue>;

enum SqlColumn : uint8_t { kInteger, kReal, kString, kFlag, kSqlColumns };
using SqlRow = std::array<SqlCell, kSqlColumns>;
inline constexpr std::array<const char*, kSqlColumns> kSqlNames{"i", "d", "s", "b"};

inline SchemaElement optionalLeaf(std::string_view name, PhysicalType type, int32_t fieldId) {
  SchemaElement element;
  element.name = name;
  element.type = type;
  element.repetition = Repetition::Optional;
  element.fieldId = fieldId;
  if (type == PhysicalType::ByteArray) element.logical.kind = Logical::String;
  return element;
}

inline Schema flatSchema(std::vector<SchemaElement> leaves) {
  SchemaElement root;
  root.numChildren = static_cast<int32_t>(leaves.size());
  leaves.insert(leaves.begin(), root);
  return Schema(leaves);
}

/// Each field id is a SqlColumn.
inline Schema sqlTable() {
  using enum PhysicalType;
  return flatSchema({optionalLeaf("i", Int64, kInteger), optionalLeaf("d", Double, kReal),
                     optionalLeaf("s", ByteArray, kString), optionalLeaf("b", Boolean, kFlag)});
}

inline SqlColumn sqlColumnOf(const SchemaNode& leaf) { return static_cast<SqlColumn>(leaf.fieldId.value_or(0)); }

/// All that a column may hold: null, then its values in ascending order, then any NaN.
inline const std::vector<SqlCell>& cellsOf(size_t column) {
  using V = SqlValue;
  static const std::array<std::vector<SqlCell>, kSqlColumns> cells{{
      {std::nullopt, V{-1}, V{0}, V{1}, V{2}},
      {std::nullopt, V{-INFINITY}, V{-0.0}, V{1.5}, V{2}, V{NAN}},
      {std::nullopt, V{0, ""}, V{0, "a"}, V{0, "ab"}, V{0, "b"}},
      {std::nullopt, V{0}, V{1}},
  }};
  return cells[column];
}

template <class List>
const auto& pickFrom(Random& random, const List& list) {
  return list[random.below(list.size())];
}

inline SqlRow randomRow(Random& random) {
  SqlRow row;
  for (size_t column = 0; column < kSqlColumns; ++column) row[column] = pickFrom(random, cellsOf(column));
  return row;
}

inline ByteString plainOf(const SchemaNode& leaf, const SqlValue& value) {
  const auto bytesOf = [](auto number) {
    ByteString bytes(sizeof number);
    std::memcpy(bytes.data(), &number, sizeof number);
    return bytes;
  };
  switch (leaf.physical()) {
    case PhysicalType::Boolean: return bytesOf(static_cast<uint8_t>(value.number));
    case PhysicalType::Int32: return bytesOf(static_cast<int32_t>(value.number));
    case PhysicalType::Int64: return bytesOf(static_cast<int64_t>(value.number));
    case PhysicalType::Float: return bytesOf(static_cast<float>(value.number));
    case PhysicalType::Double: return bytesOf(value.number);
    default: return {value.text.begin(), value.text.end()};
  }
}

/// In this order, AND is the lesser of two and OR the greater.
enum class Truth : uint8_t { False, Unknown, True };
inline Truth truthOf(bool holds) { return holds ? Truth::True : Truth::False; }
inline Truth negation(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

inline Truth sqlCompare(const SqlCell& a, std::string_view sign, const SqlCell& b) {
  if (!a || !b) return Truth::Unknown;
  const std::partial_ordering side = *a <=> *b;
  if (sign == "!=") return truthOf(side != 0);
  return truthOf((side < 0 && sign.contains('<')) || (side > 0 && sign.contains('>')) ||
                 (side == 0 && sign.contains('=')));
}

struct SqlLiteral {
  std::string text;
  SqlCell cell;
};

inline SqlLiteral randomLiteral(Random& random, size_t column) {
  if (random.below(8) == 0) return {"NULL", std::nullopt};
  if (column == kFlag) return random.below(2) == 0 ? SqlLiteral{"FALSE", SqlValue{0}} : SqlLiteral{"TRUE", SqlValue{1}};
  if (column == kString) {
    const std::string text = pickFrom(random, std::array{"", "a", "aa", "ab", "b", "c"});
    return {"'" + text + "'", SqlValue{0, text}};
  }
  const std::string text = pickFrom(random, std::array{"-1", "0", "1", "1.5", "2", "3", "5000000000"});
  return {text, SqlValue{std::stod(text)}};
}

struct SqlExpression {
  enum class Kind : uint8_t { Predicate, Not, And, Or };

  Kind kind = Kind::Predicate;
  std::string text;
  std::vector<SqlExpression> parts = {};
  size_t column = 0;
  std::function<Truth(const SqlCell&)> test = {};

  Truth evaluate(const SqlRow& row) const {
    if (kind == Kind::Predicate) return test(row[column]);
    Truth truth = parts[0].evaluate(row);
    for (const SqlExpression& part : std::span(parts).subspan(1)) {
      truth = kind == Kind::And ? std::min(truth, part.evaluate(row)) : std::max(truth, part.evaluate(row));
    }
    return kind == Kind::Not ? negation(truth) : truth;
  }

  /// Is given a predicate, and its text after any NOT that applies to it.
  using IsKnown = std::function<bool(const SqlExpression&, const std::string&)>;

  /// Whether `row` matches if each predicate that is not known turns out for it (`atBest`), or else against it.
  bool matchesKnowing(const IsKnown& isKnown, const SqlRow& row, bool atBest, bool negated = false) const {
    if (kind == Kind::Not) return parts[0].matchesKnowing(isKnown, row, atBest, !negated);
    if (kind == Kind::Predicate) {
      return isKnown(*this, (negated ? "NOT " : "") + text) ? evaluate(row) == truthOf(!negated) : atBest;
    }
    const auto matches = [&](const SqlExpression& part) { return part.matchesKnowing(isKnown, row, atBest, negated); };
    return (kind == Kind::And) != negated ? std::ranges::all_of(parts, matches) : std::ranges::any_of(parts, matches);
  }
};

inline SqlExpression randomPredicate(Random& random) {
  const size_t column = random.below(kSqlColumns);
  const std::string name = kSqlNames[column];
  const SqlLiteral a = randomLiteral(random, column);
  const SqlLiteral b = randomLiteral(random, column);
  const std::string sign = pickFrom(random, std::array{"=", "!=", "<", "<=", ">", ">="});
  const bool hasNot = random.below(2) == 0;
  const std::string maybeNot = hasNot ? " NOT " : " ";
  const auto predicate = [&](const std::string& text, const auto& test, bool isNegated) {
    const auto whole = [=](const SqlCell& x) { return isNegated ? negation(test(x)) : test(x); };
    return SqlExpression{.text = text, .column = column, .test = whole};
  };
  const uint32_t form = random.below(7);
  if (form == 0)
    return predicate(name + " IS" + maybeNot + "NULL", [](const SqlCell& x) { return truthOf(!x); }, hasNot);
  if (form == 1) {
    const auto test = [=](const SqlCell& x) {
      return std::max(sqlCompare(x, "=", a.cell), sqlCompare(x, "=", b.cell));
    };
    return predicate(name + maybeNot + "IN (" + a.text + ", " + b.text + ")", test, hasNot);
  }
  if (form == 2) {
    const auto test = [=](const SqlCell& x) {
      return std::min(sqlCompare(x, ">=", a.cell), sqlCompare(x, "<=", b.cell));
    };
    return predicate(name + maybeNot + "BETWEEN " + a.text + " AND " + b.text, test, hasNot);
  }
  if (form == 3) {
    return predicate(
        a.text + " " + sign + " " + name, [=](const SqlCell& x) { return sqlCompare(a.cell, sign, x); }, false);
  }
  if (form == 4 && column == kString && a.cell) {
    const std::string prefix = a.cell->text;
    const auto test = [=](const SqlCell& x) { return x ? truthOf(x->text.starts_with(prefix)) : Truth::Unknown; };
    return predicate(name + maybeNot + "LIKE '" + prefix + "%'", test, hasNot);
  }
  if (form == 4 && column == kFlag && a.cell) {
    return predicate(name + " IS" + maybeNot + a.text, [=](const SqlCell& x) { return truthOf(x == a.cell); }, hasNot);
  }
  if (form == 5 && column == kFlag) {
    return predicate(name, [](const SqlCell& x) { return sqlCompare(x, "=", SqlValue{1}); }, false);
  }
  return predicate(
      name + " " + sign + " " + a.text, [=](const SqlCell& x) { return sqlCompare(x, sign, a.cell); }, false);
}

inline SqlExpression randomCondition(Random& random, uint32_t depth) {
  using enum SqlExpression::Kind;
  const auto kind = depth == 0 ? Predicate : static_cast<SqlExpression::Kind>(random.below(4));
  if (kind == Predicate) return randomPredicate(random);
  SqlExpression expression{kind, kind == Not ? "NOT (" : "("};
  for (uint32_t left = kind == Not ? 1 : 2 + random.below(2); left > 0; --left) {
    expression.text += expression.parts.emplace_back(randomCondition(random, depth - 1)).text;
    expression.text += left == 1 ? ")" : kind == And ? " AND " : " OR ";
  }
  return expression;
}

}  // namespace underlay::testing
