#pragma once

#include <nlohmann/json.hpp>

#include "job/work.hpp"

namespace underlay {

/// Keys keep their order, since people read `--json` too. An empty optional becomes null.
using Json = nlohmann::ordered_json;

// NOLINTBEGIN(readability-identifier-naming): the library looks these up by name.
void to_json(Json& json, const Span& span);
void to_json(Json& json, const Fault& fault);
// NOLINTEND(readability-identifier-naming)

std::string_view nameOf(Phase phase);

/// A key and its value, for object(). It only points at them, so it must not outlive its expression.
class Member {
 public:
  template <class T>
  Member(const char* key, const T& value)
      : key_(key), value_(&value), convert_([](const void* from) { return Json(*static_cast<const T*>(from)); }) {}
  Member(const char* key, const char* value);
  Member(const char* key, Json&& value);

 private:
  friend Json object(std::initializer_list<Member> members);

  const char* key_;
  const void* value_;
  Json (*convert_)(const void*);
};

/// The library's own braces build and destroy three values a member, which compiles to several times the code.
Json object(std::initializer_list<Member> members);

/// Ill-formed UTF-8 becomes U+FFFD.
std::string dump(const Json& json);
/// Adds one of the JSON Lines that a streaming operation hands over.
void writeLine(Work& work, const Json& line);

/// The core calls the file's own space "", and JSON calls it "file".
inline std::string spaceToJson(const std::string& space) { return space.empty() ? "file" : space; }
inline std::string spaceFromJson(const std::string& space) { return space == "file" ? "" : space; }

/// A parameter that may be absent or null.
template <class T>
std::optional<T> optionalParam(const Json& params, const char* name) {
  const auto found = params.find(name);
  return found == params.end() || found->is_null() ? std::nullopt : std::optional<T>(found->get<T>());
}

/// A count, ordinal or offset. Throws the misuse "bad-request" unless it is a whole number below `limit`.
uint64_t countParam(const Json& params, const char* name, uint64_t limit = UINT64_MAX);
/// The items `from` to `from + count`, clipped to a list of `total` items.
Span windowParam(const Json& params, uint64_t total = UINT64_MAX);

}  // namespace underlay
