#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"

// Variant's binary encoding, without shredding. Faults: "bad-variant", "unsupported-variant", "over-limit".
// The templates are defined for NullObserver and Recorder.
namespace underlay {

struct VariantMetadata {
  /// They point into the metadata's bytes.
  std::vector<std::string_view> keys;
};

template <class Observer>
VariantMetadata readVariantMetadata(Cursor bytes, Observer& observer);

/// Appends the value as JSON. Without `metadata`, which suits explaining alone, keys show as their ids.
template <class Observer>
void writeVariantJson(Cursor value, const VariantMetadata* metadata, std::string& out, Observer& observer);

/// An object's keys and encoded values, in the order that it lists them; nothing for any other value.
std::optional<std::vector<std::pair<std::string_view, Bytes>>> variantFields(Cursor value,
                                                                             const VariantMetadata& metadata);

}  // namespace underlay
