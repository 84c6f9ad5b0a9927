#pragma once

#include <span>
#include <utility>

#include "bytes/code.hpp"
#include "json/forms.hpp"

// A table for each C++ type, made by the compiler from the type's own declaration. One reader and one writer walk these
// tables, so a struct costs the module a few words of data and not a parser of its own.
namespace underlay::json {

struct Type;

struct Field {
  /// Null for a variant's alternative.
  const char* key;
  const Type* type;
};

struct Type {
  enum class Kind : uint8_t {
    Boolean,
    Unsigned,
    Signed,
    Double,
    Text,
    /// A string_view, which can only be written.
    View,
    Raw,
    Word,
    TextMap,
    Nullable,
    Omittable,
    List,
    Variant,
    Struct,
    Inline,
  };

  Kind kind;
  /// The bytes of an integer, or how many fields or words there are.
  uint8_t size = 0;
  /// Of a Struct or a Variant. An optional, a List or an Inline has one, for what it holds.
  const Field* fields = nullptr;
  const char* const* words = nullptr;
  /// How many values an optional or a List holds, or which alternative a Variant does.
  size_t (*state)(const void* value) = nullptr;
  /// A member, element or alternative, which is made if it is not there yet. Null past the end of a std::array.
  void* (*at)(void* value, size_t index) = nullptr;
};

template <class T>
struct Described;

template <class T>
inline constexpr const Type* kTypeOf = &Described<T>::kType;

namespace detail {

// C++26 lets a structured binding take a pack, and Clang has that in C++23 too.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"

template <class... Members>
struct List {};

/// A T that is never made: only the addresses of its members are used, for their names.
template <class T>
union Specimen {
  constexpr Specimen() : none() {}
  constexpr ~Specimen() {}

  char none;
  T value;
};

template <class T>
inline constexpr Specimen<T> kSpecimen;

template <class T>
auto membersOf(T& value) {
  auto& [... members] = value;
  return List<decltype(members)...>{};
}

template <class T, size_t kIndex>
consteval auto addressOfMember() {
  const auto& [... members] = kSpecimen<T>.value;
  return &members...[kIndex];
}

template <class T>
void* memberAt(void* value, size_t index) {
  auto& [... members] = *static_cast<T*>(value);
  void* const addresses[]{&members..., nullptr};
  return addresses[index];
}

#pragma clang diagnostic pop

/// The signature ends in "[kAddress = &kSpecimen.value.name]".
template <auto kAddress>
consteval std::string_view nameOfMember() {
  constexpr std::string_view kSignature = __PRETTY_FUNCTION__;
  return kSignature.substr(0, kSignature.size() - 1).substr(kSignature.rfind('.') + 1);
}

/// A copy of the name, so that the whole signature stays out of the module.
template <class T, size_t kIndex>
inline constexpr auto kKey = [] {
  constexpr std::string_view kName = nameOfMember<addressOfMember<T, kIndex>()>();
  std::array<char, kName.size() + 1> key{};
  std::ranges::copy(kName, key.begin());
  return key;
}();

template <class T, class... Members>
consteval auto keysOf(List<Members...> /*members*/) {
  return []<size_t... kIndexes>(std::index_sequence<kIndexes...>) {
    return std::array<const char*, sizeof...(Members)>{kKey<T, kIndexes>.data()...};
  }(std::index_sequence_for<Members...>());
}

template <class T, class... Members>
consteval auto fieldsOf(List<Members...> members) {
  const auto keys = keysOf<T>(members);
  [[maybe_unused]] size_t next = 0;
  return std::array<Field, sizeof...(Members)>{Field{keys[next++], kTypeOf<Members>}...};
}

template <class... Held>
inline constexpr Field kHeld[]{{nullptr, kTypeOf<Held>}...};

template <Type::Kind kKind, class T = uint8_t>
struct Scalar {
  static constexpr Type kType{.kind = kKind, .size = sizeof(T)};
};

template <Type::Kind kKind, class T>
struct Optional {
  static constexpr Type kType{
      .kind = kKind,
      .fields = kHeld<T>,
      .state = [](const void* value) -> size_t { return static_cast<const std::optional<T>*>(value)->has_value(); },
      .at = [](void* value, size_t) -> void* {
        auto& optional = *static_cast<std::optional<T>*>(value);
        return optional ? &*optional : &optional.emplace();
      }};
};

}  // namespace detail

/// Any struct without a base class or a constructor. Its members' names are its keys.
template <class T>
struct Described {
  static constexpr auto kFields = detail::fieldsOf<T>(decltype(detail::membersOf(std::declval<T&>())){});
  static constexpr Type kType{
      .kind = Type::Kind::Struct, .size = kFields.size(), .fields = kFields.data(), .at = detail::memberAt<T>};
};

template <class T>
consteval auto keysOf() {
  return detail::keysOf<T>(decltype(detail::membersOf(std::declval<T&>())){});
}

template <>
struct Described<bool> : detail::Scalar<Type::Kind::Boolean> {};
template <>
struct Described<int64_t> : detail::Scalar<Type::Kind::Signed> {};
template <>
struct Described<double> : detail::Scalar<Type::Kind::Double> {};
template <>
struct Described<std::string> : detail::Scalar<Type::Kind::Text> {};
template <>
struct Described<std::string_view> : detail::Scalar<Type::Kind::View> {};
template <>
struct Described<Raw> : detail::Scalar<Type::Kind::Raw> {};
template <>
struct Described<std::map<std::string, std::string>> : detail::Scalar<Type::Kind::TextMap> {};
template <class T>
  requires std::is_unsigned_v<T> || std::is_enum_v<T> || std::is_same_v<T, Code>
struct Described<T> : detail::Scalar<Type::Kind::Unsigned, T> {};
template <class T>
struct Described<std::optional<T>> : detail::Optional<Type::Kind::Nullable, T> {};
template <class T>
struct Described<Omittable<T>> : detail::Optional<Type::Kind::Omittable, T> {};

template <Literal... kTexts>
struct Described<Word<kTexts...>> {
  static constexpr Type kType{
      .kind = Type::Kind::Word, .size = sizeof...(kTexts), .words = Word<kTexts...>::kWords.data()};
};

template <class T>
struct Described<Inline<T>> {
  static constexpr Type kType{.kind = Type::Kind::Inline, .fields = detail::kHeld<T>};
};

template <class T>
struct Described<std::vector<T>> {
  static constexpr Type kType{
      .kind = Type::Kind::List,
      .fields = detail::kHeld<T>,
      .state = [](const void* value) { return static_cast<const std::vector<T>*>(value)->size(); },
      .at = [](void* value, size_t index) -> void* {
        auto& list = *static_cast<std::vector<T>*>(value);
        if (index == list.size()) list.push_back(T{});
        return &list[index];
      }};
};

template <class T, size_t kSize>
struct Described<std::array<T, kSize>> {
  static constexpr Type kType{.kind = Type::Kind::List,
                              .fields = detail::kHeld<T>,
                              .state = [](const void*) { return kSize; },
                              .at = [](void* value, size_t index) -> void* {
                                return index < kSize ? &(*static_cast<std::array<T, kSize>*>(value))[index] : nullptr;
                              }};
};

template <class First, class Second>
struct Described<std::variant<First, Second>> {
  using Either = std::variant<First, Second>;
  static constexpr Type kType{.kind = Type::Kind::Variant,
                              .size = 2,
                              .fields = detail::kHeld<First, Second>,
                              .state = [](const void* value) { return static_cast<const Either*>(value)->index(); },
                              .at = [](void* value, size_t index) -> void* {
                                auto& either = *static_cast<Either*>(value);
                                if (index == 1 && either.index() == 0) either.template emplace<1>();
                                return index == 0 ? static_cast<void*>(std::get_if<0>(&either))
                                                  : std::get_if<1>(&either);
                              }};
};

}  // namespace underlay::json
