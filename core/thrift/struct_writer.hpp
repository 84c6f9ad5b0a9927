#pragma once

#include <optional>
#include <string>

#include "thrift/compact.hpp"

// Just enough of writing for a new footer. Fields are named by their keys: see keyOf.
namespace underlay::thrift {

void appendInteger(std::string& out, int64_t value);
void appendBinary(std::string& out, std::string_view value);
void appendListHeader(std::string& out, Wire element, size_t size);

/// The encoded value of a struct's field; nothing if it is absent, or the struct is malformed before its end.
std::optional<Bytes> encodedField(Bytes encodedStruct, int32_t key);

/// Appends one struct's fields. Booleans are only ever copied as parts of other values.
class StructWriter {
 public:
  explicit StructWriter(std::string& out) : out_(out) {}

  /// Writes a field's header, and gives the text to append its value to.
  std::string& field(int32_t key) [[clang::lifetimebound]];
  void integer(int32_t key, int64_t value) { appendInteger(field(key), value); }
  /// Repeats a field of another struct, if that has it.
  void copy(int32_t key, Bytes encodedStruct);
  void end() { out_ += '\0'; }

 private:
  std::string& out_;
  int32_t previousId_ = 0;
};

}  // namespace underlay::thrift
