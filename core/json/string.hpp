#pragma once

#include "json/appender.hpp"

namespace underlay {

/// With its quotes; ill-formed UTF-8 becomes U+FFFD, and control characters are escaped.
void appendJsonString(Appender& out, Bytes bytes);
void appendJsonString(std::string& out, Bytes bytes);

}  // namespace underlay
