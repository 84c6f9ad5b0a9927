#include "format/writer.hpp"

#include <charconv>

#include "text/format.hpp"

namespace underlay {

Writer::Writer(std::string_view createdBy) {
  constexpr std::string_view kMarker = " version ";
  const size_t marker = createdBy.find(kMarker);
  name_ = lowercase(createdBy.substr(0, std::min(marker, createdBy.find(" ("))));
  if (marker == std::string_view::npos) return;
  std::string_view rest = createdBy.substr(marker + kMarker.size());
  if (rest.starts_with('v')) rest.remove_prefix(1);
  Version version{};
  for (int& number : version) {
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (error != std::errc()) break;
    version_ = version;
    rest.remove_prefix(static_cast<size_t>(end - rest.data()));
    if (!rest.starts_with('.')) break;
    rest.remove_prefix(1);
  }
}

}  // namespace underlay
