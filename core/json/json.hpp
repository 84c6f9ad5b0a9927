#pragma once

#include "json/type.hpp"

namespace underlay::json {

void appendValue(std::string& out, const void* value, const Type& type);
/// Throws the misuse "bad-request" for a key that is unknown or missing, and for a value of the wrong type or range.
/// A boolean or an optional may be left out.
void readValue(std::string_view text, void* value, const Type& type);

/// Keys keep the order of the members, since people read `--json` too.
template <class T>
void append(std::string& out, const T& value) {
  appendValue(out, &value, *kTypeOf<T>);
}

template <class T>
std::string write(const T& value) {
  std::string out;
  append(out, value);
  return out;
}

template <class T>
T read(std::string_view text) {
  T value{};
  readValue(text, &value, *kTypeOf<T>);
  return value;
}

}  // namespace underlay::json
