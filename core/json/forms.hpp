#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Types for the members of a struct that is read or written as JSON, where the standard library has none that fits.
// A std::optional is its value or null, a std::vector an array, and a std::variant any one of its alternatives.
namespace underlay::json {

/// A member whose key is left out when it has no value.
template <class T>
struct Omittable : std::optional<T> {
  using std::optional<T>::optional;
  Omittable(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

/// A struct whose keys stand among those of the struct that holds it.
template <class T>
struct Inline : T {
  Inline() = default;
  Inline(T value) : T(std::move(value)) {}
};

/// Text that is JSON already.
struct Raw {
  std::string text;
};

template <size_t kSize>
struct Literal {
  char characters[kSize];
  consteval Literal(const char (&text)[kSize]) { std::copy_n(text, kSize, characters); }
};

/// One of a few strings.
template <Literal... kTexts>
struct Word {
  static constexpr std::array<const char*, sizeof...(kTexts)> kWords{kTexts.characters...};

  Word() = default;
  /// A word that is not in the list does not compile.
  consteval Word(const char* word) {
    while (std::string_view(kWords.at(index)) != word) ++index;
  }
  /// From an enum whose members are in the order of the words.
  template <class Enum>
    requires std::is_enum_v<Enum>
  Word(Enum member) : index(static_cast<uint8_t>(member)) {}

  bool operator==(const Word&) const = default;
  std::string_view text() const { return kWords[index]; }

  uint8_t index = 0;
};

}  // namespace underlay::json
