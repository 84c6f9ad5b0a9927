#include "filter/typed_value.hpp"

#include <charconv>
#include <cmath>

#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

struct TypeNames {
  Cast cast;
  /// Each stands between spaces.
  std::string_view names;
};

constexpr TypeNames kTypeNames[] = {
    {{SqlType::Text}, " varchar text string "},
    {{SqlType::Uuid}, " uuid "},
    {{SqlType::Boolean}, " boolean bool "},
    {{SqlType::Exact, 0},
     " tinyint smallint int integer bigint hugeint utinyint usmallint uinteger ubigint long int2 int4 int8 "},
    // DuckDB's DECIMAL is DECIMAL(18, 3).
    {{SqlType::Exact, 3}, " decimal numeric "},
    {{SqlType::Float}, " float real float4 "},
    {{SqlType::Double}, " double float8 "},
    {{SqlType::Date}, " date "},
    {{SqlType::Time}, " time timetz "},
    {{SqlType::Timestamp}, " timestamp timestamp_ntz timestamp_us datetime "},
    {{SqlType::Timestamp, UINT8_MAX, true}, " timestamptz timestamp_ltz "},
    {{SqlType::Timestamp, 9, true}, " timestamp_ns "},
    {{SqlType::Timestamp, 0}, " timestamp_s "},
    {{SqlType::Timestamp, 3}, " timestamp_ms "},
};

bool looksLikeValue(const Token& token) {
  if (token.kind != Token::Kind::Bare) return token.kind == Token::Kind::Text || token.kind == Token::Kind::Hex;
  return std::string_view("0123456789+-.").contains(token.text[0]) || token.is("true") || token.is("false") ||
         token.is("null");
}

/// Reads the name of a type, such as DECIMAL(9, 2) or TIMESTAMP(3) WITH TIME ZONE, if one comes next.
Cast takeType(TokenStream& tokens) {
  const std::string name = format(" {} ", lowercase(tokens.peek().text));
  const auto* found =
      std::ranges::find_if(kTypeNames, [&](const TypeNames& type) { return type.names.contains(name); });
  if (tokens.peek().kind != Token::Kind::Bare || found == std::end(kTypeNames)) return {};
  Cast cast = found->cast;
  tokens.next();
  tokens.take("precision");
  const bool hasTwo = tokens.peek(2).is(",");
  if (tokens.peek().is("(") && tokens.peek(1).kind == Token::Kind::Bare && tokens.peek(hasTwo ? 4 : 2).is(")")) {
    const std::string& last = tokens.peek(hasTwo ? 3 : 1).text;
    if (hasTwo || cast.type >= SqlType::Timestamp) {
      std::from_chars(last.data(), last.data() + last.size(), cast.scale);
    } else if (cast.type == SqlType::Exact) {
      cast.scale = 0;
    }
    tokens.position += hasTwo ? 5 : 3;
  }
  cast.appliesOffset |= tokens.peek().is("with");
  if (tokens.take("with") || tokens.take("without")) {
    for (const char* word : {"local", "time", "zone"}) tokens.take(word);
  }
  return cast;
}

Cast requireType(TokenStream& tokens) {
  const Cast cast = takeType(tokens);
  if (cast.type == SqlType::Untyped) tokens.expected("a type such as DATE, TIMESTAMP, BIGINT, DECIMAL or VARCHAR");
  return cast;
}

bool startsCast(const TokenStream& tokens) {
  return (tokens.peek().is("cast") || tokens.peek().is("try_cast")) && tokens.peek(1).is("(") &&
         looksLikeValue(tokens.peek(2));
}

/// DATE '…' or DATE('…'), if one comes next.
std::optional<TypedValue> takePrefixed(TokenStream& tokens) {
  const size_t start = tokens.position;
  const Cast cast = takeType(tokens);
  const bool inBrackets = tokens.take("(");
  const Token& token = tokens.next();
  if (cast.type != SqlType::Untyped && token.kind == Token::Kind::Text && (!inBrackets || tokens.take(")"))) {
    return TypedValue{token, cast};
  }
  tokens.position = start;
  return std::nullopt;
}

Token readPlainValue(TokenStream& tokens) {
  if (tokens.peek().kind == Token::Kind::Symbol || tokens.peek().kind == Token::Kind::End) tokens.expected("a value");
  Token token = tokens.next();
  if (token.kind == Token::Kind::Bare && tokens.peek().is("(")) token.refuse(token.unsupportedFunction());
  if (token.is("interval") || token.is("current_date") || token.is("current_timestamp")) {
    token.refuse(format("{} is not supported: write the date or time out", token.shown()));
  }
  if ((token.is("-") || token.is("+")) && tokens.peek().kind == Token::Kind::Bare) {
    token.text += tokens.peek().text;
    token.span.end = tokens.next().span.end;
  }
  return token;
}

SqlType sqlTypeOf(const Predicate& predicate) {
  switch (predicate.column->meaning()) {
    case Logical::Date: return SqlType::Date;
    case Logical::Time: return SqlType::Time;
    case Logical::Timestamp: return SqlType::Timestamp;
    case Logical::Uuid: return SqlType::Uuid;
    default: break;
  }
  switch (predicate.order) {
    case Order::Lexical: return SqlType::Text;
    case Order::Boolean: return SqlType::Boolean;
    case Order::Int96: return SqlType::Timestamp;
    case Order::Double: return SqlType::Double;
    default: return isFloating(predicate.order) ? SqlType::Float : SqlType::Exact;
  }
}

bool isNumeric(SqlType type) { return type >= SqlType::Exact && type <= SqlType::Double; }
bool hasDate(SqlType type) { return type == SqlType::Date || type == SqlType::Timestamp; }

/// The digits after the point that are not trailing zeros, once any exponent is applied.
int scaleOf(const std::string& text) {
  const size_t point = std::min(text.find('.'), text.size());
  const size_t end = std::min(text.find_first_not_of(".0123456789", point), text.size());
  const int digits = point < end ? static_cast<int>(text.find_last_not_of('0', end - 1) - point) : 0;
  const size_t exponent = text.find_first_of("eE");
  return exponent == std::string::npos ? digits : digits - std::clamp(std::atoi(&text[exponent + 1]), -999, 999);
}

/// A cast is never computed: the value is read in its column's type. So one that would change the value is refused.
void checkCast(const SchemaNode& column, SqlType columnType, const TypedValue& value) {
  const auto& [token, cast] = value;
  const bool isComparable = cast.type <= SqlType::Text || columnType == SqlType::Text || cast.type == columnType ||
                            (isNumeric(cast.type) && isNumeric(columnType)) ||
                            (hasDate(cast.type) && hasDate(columnType));
  if (!isComparable) refuseLiteral(column, token, "given that type, or none");
  if (cast.scale != UINT8_MAX && scaleOf(token.text) > cast.scale) {
    token.refuse(format("this cast would round {}; write the rounded value", token.shown()));
  }
  // SQL prints the number afresh, so that 01::VARCHAR is '1'.
  const bool isPlainInteger = token.text.find_first_not_of("0123456789") == std::string::npos &&
                              (token.text.size() == 1 || token.text[0] != '0');
  if (cast.type == SqlType::Text && columnType == SqlType::Text && token.kind == Token::Kind::Bare && !isPlainInteger) {
    token.refuse(format("this cast may change how {} is written; put the text in single quotes", token.shown()));
  }
}

/// The same as differenceFromSql, for a value with a time of day.
std::string_view differenceInTime(const Predicate& predicate, const TypedValue& value) {
  const auto& [token, cast] = value;
  const LogicalType& logical = predicate.column->logical;
  const bool isInt96 = predicate.order == Order::Int96;
  const bool isTyped = cast.type > SqlType::Text;
  const size_t offset = token.text.find_first_of("+-", token.text.find(':'));
  if (!cast.appliesOffset && (isTyped || isInt96) &&
      token.text.find_first_of("123456789", offset) != std::string::npos) {
    return "with its offset applied. DuckDB drops the offset of a TIMESTAMP; write TIMESTAMPTZ";
  }
  const bool keepsNanos =
      isTyped ? cast.scale != UINT8_MAX : !isInt96 && logical.unit == TimeUnit::Nanos && !logical.utc;
  return scaleOf(token.text) > (keepsNanos ? 9 : 6) ? "to its last digit. DuckDB drops the finest digits" : "";
}

/// How SQL engines differ from us over this value, as the end of a sentence; empty if they agree.
std::string_view differenceFromSql(const Predicate& predicate, const TypedValue& value, const Literal& literal) {
  const SqlType columnType = sqlTypeOf(predicate);
  const SqlType type = value.cast.type;
  const bool isString = type == SqlType::Text || (type == SqlType::Untyped && value.token.kind != Token::Kind::Bare);
  if (isText(*predicate.column) && !isString) {
    return "as text. DuckDB and Spark convert the column instead, so that '01' = 1, or refuse to compare";
  }
  if (columnType == SqlType::Date && type <= SqlType::Text && literal.side != 0) {
    return "with its time of day, as if each date were its midnight. DuckDB and Spark drop the time";
  }
  if (columnType == SqlType::Exact && isString && literal.side != 0) {
    return "exactly. DuckDB first converts a quoted number to the column's type, which rounds it or fails";
  }
  if (columnType >= SqlType::Date && type != SqlType::Date) return differenceInTime(predicate, value);
  if (literal.isNan) return "by IEEE 754, so that only != matches. In DuckDB and Spark, NaN is the largest number";
  const bool isDouble =
      type == SqlType::Double || (type == SqlType::Untyped && !isString && lowercase(value.token.text).contains('e'));
  const double typed = std::strtod(value.token.text.c_str(), nullptr);
  if (columnType == SqlType::Exact && (isDouble || type == SqlType::Float)) {
    const int columnScale = predicate.column->meaning() == Logical::Decimal ? predicate.column->logical.scale : 0;
    const int scale = std::max(columnScale, scaleOf(value.token.text));
    const bool isOutOfRange = literal.side != 0 && scale == columnScale;
    double units = std::fabs(typed);
    for (int digit = 0; digit < std::min(scale, 999); ++digit) units *= 10;
    if (!isOutOfRange && units >= (isDouble ? 0x1p52 : 0x1p23)) {
      return "exactly. DuckDB and Spark compare in floating point, where nearby numbers may be equal";
    }
  }
  if ((columnType == SqlType::Float && isDouble) || (columnType == SqlType::Double && type == SqlType::Float)) {
    if (static_cast<float>(typed) != typed) return "at the column's precision. DuckDB keeps the value's own";
  }
  return "";
}

}  // namespace

bool startsWithValue(TokenStream& tokens) {
  const size_t start = tokens.position;
  if (takePrefixed(tokens)) {
    tokens.position = start;
    return true;
  }
  // A column may be named like a number, as in `2024 = 5`.
  return startsCast(tokens) ||
         (looksLikeValue(tokens.peek()) &&
          (tokens.peek(1).is("::") || (tokens.peek(1).isComparison() && !looksLikeValue(tokens.peek(2)))));
}

TypedValue readTypedValue(TokenStream& tokens) {
  TypedValue value;
  if (startsCast(tokens)) {
    tokens.position += 2;
    value.token = readPlainValue(tokens);
    if (!tokens.take("as")) tokens.expected("AS");
    value.cast = requireType(tokens);
    if (!tokens.take(")")) tokens.expected("a closing bracket");
  } else if (std::optional<TypedValue> prefixed = takePrefixed(tokens)) {
    value = *std::move(prefixed);
  } else {
    value.token = readPlainValue(tokens);
    if (tokens.take("::")) value.cast = requireType(tokens);
  }
  const Token& after = tokens.peek();
  if (after.kind == Token::Kind::Bare && after.operatorAt() == 0) after.refuse(after.unsupportedOperator());
  return value;
}

std::optional<Literal> literalFor(const Predicate& predicate, const TypedValue& value,
                                  std::vector<std::string>& warnings) {
  const Token& token = value.token;
  if (token.is("null")) {
    warnOnce(warnings, "A comparison with NULL is never true; IS NULL finds nulls.");
    return std::nullopt;
  }
  if (token.kind == Token::Kind::Name || (predicate.order == Order::Lexical && !looksLikeValue(token))) {
    token.refuse(format("a value goes in single quotes, as in {}; two columns cannot be compared", token.shown()));
  }
  const SchemaNode& column = *predicate.column;
  const SqlType columnType = sqlTypeOf(predicate);
  // A sign may begin a number or its exponent.
  for (size_t at = 1; isNumeric(columnType) && token.kind == Token::Kind::Bare && at < token.text.size(); ++at) {
    const bool isExponent = (token.text[at - 1] | 0x20) == 'e' && looksLikeValue(token);
    if (token.operatorAt(at) == at && !isExponent) token.refuse(token.unsupportedOperator(at));
  }
  checkCast(column, columnType, value);
  const Literal literal = value.cast.type == SqlType::Date && hasDate(columnType)
                              ? readTemporalLiteral(column, token, TimeOfDay::Dropped)
                              : readLiteral(column, predicate.order, token);
  // The value is left out, so that a long IN list gives one warning.
  if (const std::string_view difference = differenceFromSql(predicate, value, literal); !difference.empty()) {
    warnOnce(warnings, format("{} is {}, and the value is compared with it {}.", shortened(column.dottedName(), 100),
                              typeName(column), difference));
  }
  return literal;
}

}  // namespace underlay
