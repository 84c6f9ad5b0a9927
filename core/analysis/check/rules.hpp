#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace underlay::check {

enum class Severity : uint8_t { Error, Warning, Note };

/// What breaking a rule spoils, which decides what `recover` may keep.
enum class Spoils : uint8_t { Nothing, Statistics, Values };

struct Rule {
  std::string_view code;
  Severity severity;
  Spoils spoils;
  std::string_view text;
};

/// docs/findings.md lists the same.
std::span<const Rule> rules();
/// A code that the table lacks gets the rule of "damaged".
const Rule& ruleOf(std::string_view code);
std::string_view nameOf(Severity severity);

}  // namespace underlay::check
