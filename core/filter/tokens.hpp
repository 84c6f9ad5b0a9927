#pragma once

#include <string>
#include <vector>

#include "bytes/span.hpp"

namespace underlay {

/// One word of a condition.
struct Token {
  enum class Kind : uint8_t {
    /// A keyword, a name or a number.
    Bare,
    /// In double quotes or backticks.
    Name,
    /// In single quotes.
    Text,
    /// x'ff00'
    Hex,
    Symbol,
    End,
  };

  Kind kind = Kind::End;
  /// Without its quotes. A symbol has its usual spelling.
  std::string text;
  /// In the bytes that were typed.
  Span span;

  /// Whether it is this symbol, or this lower-case keyword in any case.
  bool is(std::string_view word) const;
  /// Whether it is one of = != < <= > >=.
  bool isComparison() const;
  /// Where its text has a character that SQL takes for an operator, or npos.
  size_t operatorAt(size_t from = 0) const { return text.find_first_of("+-*/%^&|~![:", from); }
  /// Messages that name its first operator, and that name it as a function.
  std::string unsupportedOperator(size_t from = 0) const;
  std::string unsupportedFunction() const;
  /// Throws the misuse "bad-condition", pointing at the token.
  [[noreturn]] void refuse(std::string message) const;
  [[noreturn]] void refuseInPlaceOf(std::string_view expected) const;
  /// In quotes and cut short, for a message.
  std::string shown() const;
};

/// The tokens of a condition, and the parser's place among them. The quotes, dashes and spaces that documents and chats
/// substitute are read as plain ones.
class TokenStream {
 public:
  explicit TokenStream(std::string_view typed);

  /// Past the last token, each is End.
  const Token& peek(size_t ahead = 0) const [[clang::lifetimebound]] {
    return tokens_[std::min(position + ahead, tokens_.size() - 1)];
  }
  const Token& next() [[clang::lifetimebound]];
  const Token& previous() const [[clang::lifetimebound]] { return tokens_[std::min(position, tokens_.size()) - 1]; }
  /// Passes the next token if it is this word.
  bool take(std::string_view word);
  [[noreturn]] void expected(std::string_view what) const { peek().refuseInPlaceOf(what); }

  size_t position = 0;

 private:
  std::vector<Token> tokens_;
};

}  // namespace underlay
