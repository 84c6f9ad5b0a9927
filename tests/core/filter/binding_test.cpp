#include "filter/binding.hpp"

#include <catch2/catch_test_macros.hpp>
#include <set>

#include "filter/random_conditions.hpp"
#include "support/faults.hpp"

namespace underlay::testing {
namespace {

using enum ColumnBinding::Kind;

/// A file of the table, written before its columns were renamed, reordered and widened.
struct TableFile {
  Schema table = sqlTable();
  Schema schema = flatSchema(
      {optionalLeaf("c3", PhysicalType::Boolean, kFlag), optionalLeaf("c2", PhysicalType::ByteArray, kString),
       optionalLeaf("c1", PhysicalType::Float, kReal), optionalLeaf("c0", PhysicalType::Int32, kInteger)});
  std::array<ColumnBinding::Kind, kSqlColumns> kinds{Present, Present, Present, Present};
  SqlRow constants;

  BoundCondition bind(const ParsedCondition& parsed) const {
    return bindCondition(parsed, table, [&](const SchemaNode& leaf) {
      const SqlColumn column = sqlColumnOf(leaf);
      ColumnBinding binding{kinds[column]};
      if (binding.kind == Present) binding.node = &schema.column(kSqlColumns - 1 - column);
      if (const SqlCell& cell = constants[column]; binding.kind == Constant && cell) {
        binding.value = plainOf(leaf, *cell);
      }
      return binding;
    });
  }

  std::vector<SqlRow> everyRow() const {
    std::vector<SqlRow> rows(1);
    for (size_t column = 0; column < kSqlColumns; ++column) {
      const std::vector<SqlCell> only{kinds[column] == Constant ? constants[column] : std::nullopt};
      for (SqlRow row : std::exchange(rows, {})) {
        for (const SqlCell& cell : kinds[column] == Present ? cellsOf(column) : only) {
          row[column] = cell;
          rows.push_back(row);
        }
      }
    }
    return rows;
  }
};

bool passes(const Condition& condition, const Condition::Node& node, const SqlRow& row) {
  const auto partPasses = [&](const Condition::Node& part) { return passes(condition, part, row); };
  if (node.kind == Condition::Node::Kind::And) return std::ranges::all_of(node.parts, partPasses);
  if (node.kind == Condition::Node::Kind::Or) return std::ranges::any_of(node.parts, partPasses);
  const Predicate& predicate = condition.predicates.at(node.predicate);
  const SqlCell& cell = row[sqlColumnOf(*predicate.column)];
  return cell ? predicate.accepts(plainOf(*predicate.column, *cell)) : predicate.acceptsNull;
}

size_t leafCount(const Condition::Node& node) {
  size_t count = node.kind == Condition::Node::Kind::Leaf ? 1 : 0;
  for (const Condition::Node& part : node.parts) count += leafCount(part);
  return count;
}

void checkRemainder(const TableFile& file, const Condition& condition) {
  std::set<uint32_t> columns;
  for (const Predicate& predicate : condition.predicates) {
    REQUIRE(file.kinds[sqlColumnOf(*predicate.column)] == Present);
    REQUIRE(predicate.column == &file.schema.column(predicate.column->firstColumn));
    columns.insert(predicate.column->firstColumn);
  }
  REQUIRE(std::ranges::equal(condition.columns, columns));
  REQUIRE(condition.predicates.size() == leafCount(condition.root));
}

void checkReasons(const TableFile& file, const SqlExpression& expression, const BoundCondition& bound,
                  const SqlRow& row) {
  const auto isNamed = [&](const SqlExpression& predicate, const std::string& text) {
    return file.kinds[predicate.column] != Present &&
           std::ranges::count(bound.reasons, text, &DecidingPredicate::text) > 0;
  };
  REQUIRE(expression.matchesKnowing(isNamed, row, bound.matchesNoRow) == !bound.matchesNoRow);
}

std::vector<std::string> reasonsOf(const BoundCondition& bound) {
  std::vector<std::string> lines;
  for (const DecidingPredicate& reason : bound.reasons) lines.push_back(reason.text + ": " + std::string(reason.why));
  return lines;
}

std::string_view pointedAt(std::string_view typed, const Fault& fault) {
  const Span span = fault.span.value_or(Span{});
  return typed.substr(span.start, span.size());
}

}  // namespace

TEST_CASE("a bound condition matches the rows that three-valued logic does, and is folded as far as it can be") {
  Random random(1);
  TableFile file;
  std::array<int, 3> outcomes{};
  for (int turn = 0; turn < 600; ++turn) {
    const SqlExpression expression = randomCondition(random, 3);
    const ParsedCondition parsed = parseCondition(expression.text);
    for (int each = 0; each < 4; ++each) {
      CAPTURE(turn, each, expression.text);
      for (ColumnBinding::Kind& kind : file.kinds)
        kind = pickFrom(random, std::array{Present, Present, Constant, Absent});
      file.constants = randomRow(random);
      const BoundCondition bound = file.bind(parsed);
      const std::vector<SqlRow> rows = file.everyRow();
      REQUIRE(std::ranges::all_of(rows, [&](const SqlRow& row) {
        const bool matches =
            bound.condition ? passes(*bound.condition, bound.condition->root, row) : !bound.matchesNoRow;
        return matches == (expression.evaluate(row) == Truth::True);
      }));
      const auto isFixed = [&](const SqlExpression& predicate, const std::string&) {
        return file.kinds[predicate.column] != Present;
      };
      const bool isOpen =
          expression.matchesKnowing(isFixed, rows[0], true) != expression.matchesKnowing(isFixed, rows[0], false);
      REQUIRE(bound.condition.has_value() == isOpen);
      if (bound.condition) {
        checkRemainder(file, *bound.condition);
      } else {
        checkReasons(file, expression, bound, rows[0]);
      }
      ++outcomes[bound.condition ? 2 : bound.matchesNoRow];
    }
  }
  CHECK(std::ranges::min(outcomes) > 200);
}

TEST_CASE("a condition that is decided names only the predicates that decide it") {
  using Lines = std::vector<std::string>;
  const TableFile file{.kinds = {Constant, Present, Absent, Constant}, .constants = {SqlValue{2}}};
  const auto reasons = [&](std::string_view typed) { return reasonsOf(file.bind(parseCondition(typed))); };
  CHECK(reasons("d > 0 AND i > 1 AND i = 1 AND s = 'a'") == Lines{"i = 1: its partition value does not match"});
  CHECK(reasons("NOT (s = 'a' AND b)") ==
        Lines{"NOT s = 'a': it lacks the column", "NOT b: its partition value is null"});
  CHECK(reasons("s = 'a' OR d > 0 OR i = 2") == Lines{"i = 2: its partition value matches"});
  CHECK(reasons("s = 'a' OR d > 0").empty());
}

TEST_CASE("a blank condition matches every row") {
  const BoundCondition bound = TableFile().bind(parseCondition(" "));
  CHECK_FALSE(bound.condition);
  CHECK_FALSE(bound.matchesNoRow);
}

TEST_CASE("a condition that is decided keeps its warnings") {
  const TableFile file{.kinds = {Absent, Constant, Present, Present}, .constants = {std::nullopt, SqlValue{NAN}}};
  const BoundCondition bound = file.bind(parseCondition("i = NULL OR d > 1"));
  CHECK(bound.matchesNoRow);
  REQUIRE(bound.warnings.size() == 2);
  CHECK(bound.warnings[0].contains("NULL is never true"));
  CHECK(bound.warnings[1].starts_with("d holds NaN"));
}

TEST_CASE("a syntax error is found without a schema") {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"x = 'elm", "'elm"},     {"(x = 1", "("},   {"x = 1 y", "y"},
      {"x IN 1", "1"},          {"x IS 5", "5"},   {"x ILIKE 'a'", "ILIKE"},
      {"f('a') = x", "f('a')"}, {"x = 1 AND", ""}, {"x = '1'::POINT", "POINT"}};
  for (const auto& [typed, word] : cases) {
    CAPTURE(typed);
    const Fault fault = parseCondition(typed).fault.value_or(Fault{});
    CHECK(fault.code.name() == "bad-condition");
    CHECK(pointedAt(typed, fault) == word);
  }
}

TEST_CASE("each parsed predicate has its span") {
  const std::string_view typed = "NOT (unit price IN (1, 2) OR 5 < x)";
  std::vector<std::string_view> texts;
  for (const ParsedPredicate& each : parseCondition(typed).predicates)
    texts.push_back(typed.substr(each.span.start, each.span.size()));
  CHECK(texts == std::vector<std::string_view>{"unit price IN (1, 2)", "5 < x"});
}

TEST_CASE("binding refuses the first mistake, whether or not folding would drop it") {
  const std::array<std::string_view, 3> cases[] = {
      {"i = 1 AND nowhere = 2", "nowhere", "there is no column"},
      {"i = 1 AND d = 'x'", "'x'", "should be a number"},
      {"i = 'x'", "'x'", "i is INT64"},
      {"s = John Smith", "John", "single quotes"},
      {"s BETWEN 'a' AND 'b'", "BETWEN", "BETWEEN, LIKE or IS"},
      {"d foo = 1", "foo", "BETWEEN, LIKE or IS"},
      {"d", "", "BETWEEN, LIKE or IS"},
      {"d IS TRUE", "TRUE", "NULL or NOT NULL"},
      {"(b foo)", "foo", "a closing bracket"},
      {"1 = d foo", "foo", "AND, OR or the end"},
      {"i = 1 AND d =", "", "expected a value"},
  };
  const TableFile file{.kinds = {Absent, Present, Present, Present}};
  for (const auto& [typed, word, message] : cases) {
    const Fault fault = faultOf([&] { file.bind(parseCondition(typed)); });
    CAPTURE(typed, fault.message);
    CHECK(fault.kind == FaultKind::Misuse);
    CHECK(fault.message.contains(message));
    CHECK(pointedAt(typed, fault) == word);
  }
}

TEST_CASE("a column that is a list in one file is refused for that file") {
  SchemaElement list = optionalLeaf("i", PhysicalType::Int64, kInteger);
  list.repetition = Repetition::Repeated;
  const Schema schema = flatSchema({list});
  const auto toList = [&](const SchemaNode&) { return ColumnBinding{Present, &schema.column(0)}; };
  CHECK(
      faultOf([&] { bindCondition(parseCondition("i = 1"), sqlTable(), toList); }).message.contains("one value a row"));
}

TEST_CASE("a name may end in a dot before a keyword") {
  const Schema schema =
      flatSchema({optionalLeaf("Ref. No.", PhysicalType::Int32, 0), optionalLeaf("a.in", PhysicalType::Int32, 1)});
  const auto columns = [&](std::string_view typed) {
    return parseCondition(schema, typed).value_or(Condition{}).columns;
  };
  CHECK(columns("Ref. No. IN (1)") == std::vector<uint32_t>{0});
  CHECK(columns("a . in IS NULL") == std::vector<uint32_t>{1});
  CHECK(columns("a . in = 1") == std::vector<uint32_t>{1});
}

}  // namespace underlay::testing
