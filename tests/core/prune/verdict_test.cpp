#include "prune/verdict.hpp"

#include <catch2/catch_test_macros.hpp>

#include "filter/random_conditions.hpp"

namespace underlay::testing {
namespace {

/// True summaries of some rows. Unless `isExact`, bounds may be loose and any member may be left out.
class Summaries {
 public:
  Summaries(const Schema& table, const std::vector<SqlRow>& rows, Random& random, bool isExact) {
    const auto isGiven = [&] { return isExact || random.below(4) != 0; };
    for (size_t column = 0; column < kSqlColumns; ++column) {
      std::vector<SqlValue> values;
      for (const SqlRow& row : rows) {
        if (const SqlCell& cell = row[column]) values.push_back(*cell);
      }
      ValueSummary& summary = summaries_[column];
      if (isGiven()) summary.valueCount = rows.size();
      if (isGiven()) summary.bounds.nulls = rows.size() - values.size();
      summary.isAllNull = values.empty() && !isExact && random.below(2) == 0;
      const size_t nans = std::erase_if(values, [](const SqlValue& value) { return std::isnan(value.number); });
      if (isGiven()) summary.bounds.nans = nans;
      const SqlCell& looser = pickFrom(random, cellsOf(column));
      if (!isGiven() && looser && !std::isnan(looser->number)) values.push_back(*looser);
      if (values.empty()) continue;
      if (isGiven())
        summary.bounds.min = mins_[column] =
            plainOf(table.column(column), *std::min_element(values.begin(), values.end()));
      if (isGiven())
        summary.bounds.max = maxes_[column] =
            plainOf(table.column(column), *std::max_element(values.begin(), values.end()));
    }
  }

  ConditionVerdict verdictOn(const Schema& table, std::string_view typed) const {
    return judge(parseCondition(table, typed).value_or(Condition{}),
                 [&](const SchemaNode& leaf) { return summaries_[sqlColumnOf(leaf)]; });
  }

 private:
  std::array<ValueSummary, kSqlColumns> summaries_;
  std::array<ByteString, kSqlColumns> mins_;
  std::array<ByteString, kSqlColumns> maxes_;
};

}  // namespace

TEST_CASE("a true summary never rules out a row that matches, and its reasons suffice") {
  const Schema table = sqlTable();
  Random random(2);
  int ruledOut = 0;
  for (int turn = 0; turn < 8000; ++turn) {
    const SqlExpression expression = randomCondition(random, random.below(3));
    CAPTURE(turn, expression.text);
    std::vector<SqlRow> rows(random.below(5));
    for (SqlRow& row : rows) row = randomRow(random);
    const ConditionVerdict verdict = Summaries(table, rows, random, false).verdictOn(table, expression.text);
    REQUIRE(verdict.reasons.empty() == verdict.mayMatch);
    if (verdict.mayMatch) continue;
    ++ruledOut;
    const auto isNamed = [&](const SqlExpression&, const std::string& text) {
      return std::ranges::count(verdict.reasons, text, &DecidingPredicate::text) > 0;
    };
    for (const SqlRow& row : rows) {
      REQUIRE(expression.evaluate(row) != Truth::True);
      REQUIRE_FALSE(expression.matchesKnowing(isNamed, row, true));
    }
  }
  CHECK(ruledOut > 1000);
}

TEST_CASE("the exact summary of one row says whether it matches") {
  const Schema table = sqlTable();
  Random random(3);
  for (int turn = 0; turn < 3000; ++turn) {
    const SqlExpression expression = randomCondition(random, 2);
    CAPTURE(turn, expression.text);
    const SqlRow row = randomRow(random);
    // NaN has no bounds.
    if (std::isnan(row[kReal].value_or(SqlValue{}).number)) continue;
    REQUIRE(Summaries(table, {row}, random, true).verdictOn(table, expression.text).mayMatch ==
            (expression.evaluate(row) == Truth::True));
  }
}

}  // namespace underlay::testing
