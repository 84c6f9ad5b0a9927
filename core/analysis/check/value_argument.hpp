#pragma once

#include "values/value_text.hpp"

namespace underlay::check {

/// A column's value, as an argument of `compared`: quoted and short in the sentence, and far longer in the data.
class ValueArgument {
 public:
  ValueArgument(const SchemaNode& column, Bytes value)
      : text_(displayValue(column, value, kLongest)), quoted_(quotedValue(column, value)) {}
  operator Argument() const [[clang::lifetimebound]] { return {text_, quoted_}; }

 private:
  static constexpr size_t kLongest = 4096;
  std::string text_;
  std::string quoted_;
};

}  // namespace underlay::check
