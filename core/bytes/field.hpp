#pragma once

#include <bit>

#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"

// Read one field and tell the observer of it.
namespace underlay {

template <class Observer>
void noteNumber(Observer& observer, const char* name, Span span, int64_t number, const char* meaning) {
  observer.note({.name = name, .shape = Shape::Number, .span = span, .number = number, .meaning = meaning});
}

template <class Observer>
void noteReal(Observer& observer, const char* name, Span span, double real, const char* meaning) {
  observer.note(
      {.name = name, .shape = Shape::Real, .span = span, .number = std::bit_cast<int64_t>(real), .meaning = meaning});
}

/// A little-endian integer.
template <class T, class Observer>
T readField(Cursor& cursor, Observer& observer, const char* name, const char* meaning) {
  const uint64_t start = cursor.position();
  const T value = cursor.fixed<T>();
  noteNumber(observer, name, cursor.since(start), static_cast<int64_t>(value), meaning);
  return value;
}

/// Bytes with no finer structure; none make no part.
template <class Observer>
Bytes readOpaque(Cursor& cursor, uint64_t count, Observer& observer, const char* name, const char* meaning) {
  const uint64_t start = cursor.position();
  const Bytes bytes = cursor.take(count);
  if (count > 0) observer.note({.name = name, .span = cursor.since(start), .meaning = meaning});
  return bytes;
}

}  // namespace underlay
