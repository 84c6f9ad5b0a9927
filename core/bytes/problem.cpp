#include "bytes/problem.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

std::string rendered(const Argument& argument, std::string_view style) {
  if (argument.form == Argument::Form::Negative) {
    const auto number = static_cast<int64_t>(argument.number);
    return style.size() <= 1 ? format("{}", number) : format("{} {}s", number, style);
  }
  if (argument.form != Argument::Form::Unsigned) return std::string(argument.shown);
  if (style.empty()) return format("{}", argument.number);
  if (style == ",") return grouped(argument.number);
  if (style == "x") return format("{:08x}", argument.number);
  const size_t bar = style.find('|');
  return plural(argument.number, style.substr(0, bar), bar == std::string_view::npos ? "" : style.substr(bar + 1));
}

ComparedValue comparedValueOf(const Argument& argument) {
  constexpr uint64_t kMaxExactInDouble = (1ULL << 53) - 1;
  if (argument.form == Argument::Form::Absent) return {};
  if (argument.form == Argument::Form::Text) return {.text = std::string(argument.text)};
  const uint64_t magnitude = argument.form == Argument::Form::Negative ? 0 - argument.number : argument.number;
  return {.text = rendered(argument, ""), .isNumber = magnitude <= kMaxExactInDouble};
}

}  // namespace

Problem::Problem(std::string sentence) : message(std::move(sentence)) {}
Problem::Problem(const char* sentence) : message(sentence) {}

Problem renderComparison(const char* measure, std::string_view sentence, std::initializer_list<Argument> arguments) {
  const Argument& expected = arguments.begin()[0];
  const Argument& actual = arguments.begin()[1];
  const Argument* other = arguments.begin() + 2;
  Problem problem("");
  problem.discrepancy = {measure, comparedValueOf(expected), comparedValueOf(actual)};
  for (size_t open = sentence.find('{'); open != std::string_view::npos; open = sentence.find('{')) {
    const std::string_view place = sentence.substr(open + 1, sentence.find('}', open) - open - 1);
    const std::string_view name = place.substr(0, place.find(':'));
    const Argument& named = name == "expected" ? expected : actual;
    problem.message += sentence.substr(0, open);
    problem.message += rendered(name.empty() ? *other++ : named, place.substr(std::min(name.size() + 1, place.size())));
    sentence.remove_prefix(open + place.size() + 2);
  }
  problem.message += sentence;
  return problem;
}

Problem prefixed(std::string_view prefix, Problem problem) {
  problem.message.insert(0, prefix);
  return problem;
}

}  // namespace underlay
