#pragma once

#include <nlohmann/json.hpp>

#include "json/json.hpp"

// The tests read the core's JSON with another parser than the one whose tables wrote it.
namespace underlay {

using Json = nlohmann::ordered_json;

/// Ill-formed UTF-8 becomes U+FFFD.
inline std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class T>
Json asJson(const T& value) {
  return Json::parse(json::write(value));
}

}  // namespace underlay
