#pragma once

#include <span>

#include "bytes/code.hpp"

namespace underlay::check {

enum class Severity : uint8_t { Error, Warning, Note };

/// What breaking a rule spoils, which decides what `recover` may keep.
enum class Spoils : uint8_t { Nothing, Statistics, Values };

/// A code and, if `check` can report it, the rule that it stands for.
struct Rule {
  std::string_view code;
  FaultKind kind;
  Severity severity = Severity::Error;
  Spoils spoils = Spoils::Nothing;
  std::string_view text = {};
};

/// docs/findings.md lists the rows that have a text.
std::span<const Rule> codeTable();
/// A code without a rule of its own gets that of "damaged".
const Rule& ruleOf(Code code);
std::string_view nameOf(Severity severity);

}  // namespace underlay::check
