#pragma once

#include "filter/literal.hpp"

// Turns each of SQL's comparisons into a Predicate. An absent literal is NULL.
namespace underlay {

/// A predicate that is being read. With `negated` it stands under NOT, and accepts the rows for which the comparison is
/// false, but not those for which it is unknown.
struct Comparison {
  Comparison(const SchemaNode& column, bool negated);

  /// `sign` is one of = != < <= > >=.
  void compareWith(std::string_view sign, const std::optional<Literal>& literal);
  void between(const std::optional<Literal>& low, const std::optional<Literal>& high);
  void among(const std::vector<std::optional<Literal>>& literals);
  void like(const Token& pattern, char escape);
  void isNull();
  /// IS TRUE and IS FALSE, which are never unknown.
  void isTruth(const Literal& truth);

  Predicate predicate;
  bool negated;

 private:
  void addRange(Endpoint from, Endpoint to);
  void finish(bool isNeverTrue);
};

}  // namespace underlay
