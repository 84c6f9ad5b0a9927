#include "filter/tokens.hpp"

#include "bytes/fault.hpp"
#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

struct Spelling {
  std::string_view typed;
  std::string_view meant;
};

/// Longer spellings come first. A space means nothing.
constexpr Spelling kSeparators[] = {
    {"::", "::"},     {"&&", "and"},    {"||", "or"},   {"=>", ">="},   {"=<", "<="},   {"<=", "<="},
    {">=", ">="},     {"<>", "!="},     {"!=", "!="},   {"==", "="},    {"=", "="},     {"<", "<"},
    {">", ">"},       {"(", "("},       {")", ")"},     {",", ","},     {";", ";"},     {"\u2264", "<="},
    {"\u2265", ">="}, {"\u2260", "!="}, {" ", ""},      {"\t", ""},     {"\r", ""},     {"\n", ""},
    {"\u00a0", ""},   {"\u2009", ""},   {"\u202f", ""}, {"\u200b", ""}, {"\ufeff", ""},
};
/// Each with its closing quote.
constexpr Spelling kTextQuotes[] = {{"'", "'"}, {"\u2018", "\u2019"}, {"\u2019", "\u2019"}};
constexpr Spelling kNameQuotes[] = {{"\"", "\""}, {"`", "`"}, {"\u201c", "\u201d"}};
constexpr Spelling kDashes[] = {{"\u2212", "-"}, {"\u2013", "-"}};

const Spelling* startOf(std::string_view rest, std::span<const Spelling> spellings) {
  const auto found =
      std::ranges::find_if(spellings, [&](const Spelling& each) { return rest.starts_with(each.typed); });
  return found == spellings.end() ? nullptr : &*found;
}

Token readQuoted(std::string_view typed, size_t start, const Spelling& quotes, Token::Kind kind) {
  Token token{kind, "", {start, typed.size()}};
  for (size_t at = start + quotes.typed.size();;) {
    const size_t closing = typed.find(quotes.meant, at);
    if (closing == std::string_view::npos) token.refuse("this quote is never closed");
    token.text += typed.substr(at, closing - at);
    at = closing + quotes.meant.size();
    if (!typed.substr(at).starts_with(quotes.meant)) {
      token.span.end = at;
      return token;
    }
    token.text += quotes.meant;
    at += quotes.meant.size();
  }
}

Token readToken(std::string_view typed, size_t start) {
  std::string_view rest = typed.substr(start);
  if (const Spelling* symbol = startOf(rest, kSeparators)) {
    return {Token::Kind::Symbol, std::string(symbol->meant), {start, start + symbol->typed.size()}};
  }
  if (const Spelling* quotes = startOf(rest, kTextQuotes)) return readQuoted(typed, start, *quotes, Token::Kind::Text);
  if (const Spelling* quotes = startOf(rest, kNameQuotes)) return readQuoted(typed, start, *quotes, Token::Kind::Name);
  Token token{Token::Kind::Bare, "", {}};
  while (!rest.empty() && !startOf(rest, kSeparators) && !startOf(rest, kTextQuotes) && !startOf(rest, kNameQuotes)) {
    const Spelling* dash = startOf(rest, kDashes);
    token.text += dash != nullptr ? '-' : rest[0];
    rest.remove_prefix(dash != nullptr ? dash->typed.size() : 1);
  }
  token.span = {start, typed.size() - rest.size()};
  if (const Spelling* quotes = startOf(rest, kTextQuotes); quotes != nullptr && token.is("x")) {
    token = readQuoted(typed, start + 1, *quotes, Token::Kind::Hex);
    token.span.start = start;
  }
  return token;
}

}  // namespace

bool Token::is(std::string_view word) const {
  return (kind == Kind::Bare || kind == Kind::Symbol) && text.size() == word.size() && lowercase(text) == word;
}

bool Token::isComparison() const { return kind == Kind::Symbol && std::string_view("=!<>").contains(text[0]); }

std::string Token::unsupportedOperator(size_t from) const {
  if (is("::")) return "a cast of a column is not supported: write the value in the column's type";
  const std::string sign = text.substr(operatorAt(from), 1);
  if (sign == "!") return "the operator ! is not supported: write NOT";
  return format("{} is not supported: a condition compares a column with a value",
                std::string_view("+-*/%^").contains(sign) ? format("arithmetic ({})", sign) : "the operator " + sign);
}

std::string Token::unsupportedFunction() const {
  return format("the function {}() is not supported: a condition compares a column with a value",
                shortened(utf8(asBytes(text)), 60));
}

void Token::refuse(std::string message) const { throwMisuse("bad-condition", std::move(message), span); }

void Token::refuseInPlaceOf(std::string_view expected) const {
  refuse(format("expected {}, but found {}", expected, shown()));
}

std::string Token::shown() const {
  return kind == Kind::End ? "the end" : "'" + shortened(utf8(asBytes(text)), 60) + "'";
}

TokenStream::TokenStream(std::string_view typed) {
  for (size_t at = 0; at < typed.size();) {
    Token token = readToken(typed, at);
    at = static_cast<size_t>(token.span.end);
    if (token.kind != Token::Kind::Symbol || !token.text.empty()) tokens_.push_back(std::move(token));
  }
  tokens_.push_back({Token::Kind::End, "", {typed.size(), typed.size()}});
}

const Token& TokenStream::next() {
  ++position;
  return previous();
}

bool TokenStream::take(std::string_view word) {
  if (!peek().is(word)) return false;
  ++position;
  return true;
}

}  // namespace underlay
