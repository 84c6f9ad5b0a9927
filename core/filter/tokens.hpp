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
  /// Throws the misuse "bad-condition", pointing at the token.
  [[noreturn]] void refuse(std::string message) const;
  /// In quotes and cut short, for a message.
  std::string shown() const;
};

/// The last one is End. The quotes, dashes and spaces that documents and chats substitute are read as plain ones.
std::vector<Token> tokenize(std::string_view typed);

}  // namespace underlay
