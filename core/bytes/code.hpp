#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace underlay {

enum class FaultKind : uint8_t {
  Source,       ///< the bytes could not be had
  Damaged,      ///< the bytes break the format
  Unsupported,  ///< valid, but needs a key, a codec or more than a limit
  Misuse,       ///< the request is wrong
  Internal,     ///< a bug in Underlay; see throwInternal
};

struct CodeName {
  std::string_view name;
  FaultKind kind;
};

/// For the compiler alone. CMake makes the list from code_table.cpp.
inline constexpr CodeName kCodeNames[] = {
#include "code_names.inc"
};
static_assert(std::size(kCodeNames) <= UINT8_MAX);

/// Never defined. A compile error that names it means that a code needs a row in bytes/code_table.cpp.
void codeIsNotInTheTable();

/// The stable name of a fault or finding, as a row of the table in code_table.cpp.
class Code {
 public:
  Code() = default;
  consteval Code(const char* name) {
    while (kCodeNames[index_].name != name) {
      if (++index_ == std::size(kCodeNames)) codeIsNotInTheTable();
    }
  }

  bool operator==(const Code&) const = default;
  constexpr uint8_t index() const { return index_; }
  std::string_view name() const;
  FaultKind kind() const;

 private:
  uint8_t index_ = 0;
};

/// A code that compiles only if the table gives it this kind.
template <FaultKind kKind>
struct CodeOfKind : Code {
  consteval CodeOfKind(Code code) : Code(code) {
    if (kCodeNames[index()].kind != kKind) codeIsNotInTheTable();
  }
  consteval CodeOfKind(const char* name) : CodeOfKind(Code(name)) {}
};

}  // namespace underlay
