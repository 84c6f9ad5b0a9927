#pragma once

#include <string>
#include <vector>

#include "values/order.hpp"

namespace underlay {

/// A place in a column's order: just before or just after a PLAIN value.
struct Endpoint {
  std::vector<uint8_t> value;
  bool after = false;
};

bool precedes(Order order, const Endpoint& a, const Endpoint& b);

/// A predicate on one column. Every comparison, list and pattern, negated or not, comes down to ranges of the column's
/// order, so rows, bounds and Bloom filters each need only one rule.
struct Predicate {
  const SchemaNode* column = nullptr;
  /// Never None: a type without an order is compared as its physical type, and has no trusted bounds.
  Order order = Order::Lexical;
  /// Ascending. Each one switches between values that pass and values that fail.
  std::vector<Endpoint> endpoints;
  bool acceptsLowest = false;
  bool acceptsNull = false;
  bool acceptsNan = false;
  /// Whether the condition could treat a NaN otherwise if NaN were the largest number, as it is in DuckDB and Spark.
  bool nanOrderMatters = false;
  /// Whether it is a LIKE.
  bool isPrefix = false;
  /// Whether it is an IN or a NOT IN.
  bool isList = false;
  /// As it was typed.
  std::string text;
  /// What the reader uses it for. Only the models of engines change this.
  struct Pushdown {
    bool bounds = true;
    bool bloom = true;
    /// The other columns of a row group are fetched only if a row passes it.
    bool filtersFirst = false;
    /// A clause, for people.
    std::string_view whyNoBounds = "this engine does not prune by such a predicate";
  } pushdown = {};

  size_t endpointsBelow(Bytes value) const;
  bool acceptsAbove(size_t endpointCount) const { return acceptsLowest != (endpointCount % 2 == 1); }
  bool acceptsHighest() const { return acceptsAbove(endpoints.size()); }
  bool accepts(Bytes value) const;
  /// A warning that other engines may count NaN rows otherwise. `presence` is "holds" or "may hold".
  std::string nanWarning(std::string_view presence) const;
  /// The values that pass, if they can be listed, as for = and IN; otherwise none.
  std::vector<Bytes> soughtValues() const;
};

/// SQL's WHERE, with NOT pushed down into the predicates. Only AND and OR are left, so "unknown" can count as false.
struct Condition {
  struct Node {
    enum class Kind : uint8_t { Leaf, And, Or };
    Kind kind = Kind::Leaf;
    uint32_t predicate = 0;
    std::vector<Node> parts = {};
  };

  std::vector<Predicate> predicates;
  Node root;
  /// The leaves that it uses, ascending.
  std::vector<uint32_t> columns;
  /// What is valid but unlikely to be meant.
  std::vector<std::string> warnings;

  bool usesColumn(uint32_t column) const { return std::ranges::binary_search(columns, column); }

  /// Combines the sets that `rowsOf(predicate's index)` gives, by their `intersect` and `unite`.
  template <class RowsOf>
  auto combine(const RowsOf& rowsOf, const Node& node) const -> decltype(rowsOf(0U)) {
    if (node.kind == Node::Kind::Leaf) return rowsOf(node.predicate);
    auto rows = combine(rowsOf, node.parts[0]);
    for (const Node& part : std::span(node.parts).subspan(1)) {
      if (node.kind == Node::Kind::And) {
        rows.intersect(combine(rowsOf, part));
      } else {
        rows.unite(combine(rowsOf, part));
      }
    }
    return rows;
  }
};

/// A predicate that decides a condition for a whole file, or a part of one.
struct DecidingPredicate {
  /// As it was typed.
  std::string text;
  /// A clause, for people.
  std::string_view why;
};

bool containsNan(Order order, const Batch& values);
/// Adds to `warnings`, unless it is there already.
void warnOnce(std::vector<std::string>& warnings, std::string warning);

/// Parses `typed` and binds it to a file that belongs to no table. Nothing when it is blank. Throws a misuse whose span
/// counts bytes of `typed`.
std::optional<Condition> parseCondition(const Schema& schema, std::string_view typed);

}  // namespace underlay
