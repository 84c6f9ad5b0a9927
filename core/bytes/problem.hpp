#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>

namespace underlay {

/// One side of a comparison: absent, a count's digits, or a value's text.
struct ComparedValue {
  std::optional<std::string> text = {};
  /// Whether it is a count that a double holds exactly, and so may be a number in JSON.
  bool isNumber = false;
};

/// The two things that disagree, as data. docs/findings.md says what they are for each code.
struct Discrepancy {
  /// Such as "rows", "crc32" or "max". Empty if nothing was compared.
  std::string measure = {};
  /// What the metadata or the format says.
  ComparedValue expected = {};
  ComparedValue actual = {};
};

/// What is wrong: a sentence, and the comparison that it tells of, if any.
struct Problem {
  Problem(std::string sentence);
  Problem(const char* sentence);

  std::string message;
  Discrepancy discrepancy;
};

/// A number or a text for `compared`. It refers to the text, so it is for parameters alone.
struct Argument {
  Argument(std::nullopt_t) {}
  Argument(std::unsigned_integral auto count) : number(count), form(Form::Unsigned) {}
  Argument(std::signed_integral auto count) : number(count), form(count < 0 ? Form::Negative : Form::Unsigned) {}
  Argument(const std::convertible_to<std::string_view> auto& text [[clang::lifetimebound]]) : Argument(text, text) {}
  /// For a text that a sentence quotes or shortens.
  Argument(std::string_view text, std::string_view shown) : text(text), shown(shown), form(Form::Text) {}

  enum class Form : uint8_t { Absent, Unsigned, Negative, Text };
  uint64_t number = 0;
  std::string_view text;
  std::string_view shown;
  Form form = Form::Absent;
};

/// Never defined. A compile error that names it means that a sentence has an unknown name, or too many or few `{}`.
void sentenceDoesNotFitItsArguments();

/// A sentence with places for `{expected}`, `{actual}` and, in order as `{}`, `kOthers` more arguments. After a colon,
/// "," groups a number's digits, "x" gives eight hex digits, and a noun ("row", "entry|entries") is counted.
template <size_t kOthers>
struct Sentence {
  consteval Sentence(const char* pattern) : text(pattern) {
    size_t others = 0;
    for (size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
      const std::string_view name = text.substr(at + 1, text.find_first_of(":}", at) - at - 1);
      if (name.empty()) ++others;
      if (!name.empty() && name != "expected" && name != "actual") sentenceDoesNotFitItsArguments();
    }
    if (others != kOthers) sentenceDoesNotFitItsArguments();
  }

  std::string_view text;
};

/// `arguments` are the expected value, the actual one, and the others.
Problem renderComparison(const char* measure, std::string_view sentence, std::initializer_list<Argument> arguments);

/// Makes the data and the sentence from the same arguments, so that they cannot differ:
/// `compared("rows", 3, 2, "its header says {expected:row}, but it has {actual:,}")`.
template <class... Others>
Problem compared(const char* measure, const Argument& expected, const Argument& actual,
                 Sentence<sizeof...(Others)> sentence, const Others&... others) {
  return renderComparison(measure, sentence.text, {expected, actual, others...});
}

/// The problem, with `prefix` before its sentence.
Problem prefixed(std::string_view prefix, Problem problem);

}  // namespace underlay
